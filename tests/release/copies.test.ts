import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { withTempDirectory, installPackages } from '../../scripts/release/project.ts';
import { runCommand } from '../../scripts/release/run.ts';

test('two installed copies, each as ESM and CJS, agree on errors, guards and versions', () =>
  withTempDirectory(async (directory) => {
    await installPackages(directory, ['@guarded-agents/gate-enforcement']);
    const scope = 'node_modules/@guarded-agents';
    cpSync(join(directory, scope), join(directory, 'second', scope), { recursive: true });
    cpSync(join(import.meta.dirname, 'copies'), directory, { recursive: true });
    cpSync(join(directory, 'load.mjs'), join(directory, 'second/load.mjs'));
    expect(await runCommand(directory, 'node', 'check.mjs')).toBe('12 pairs agree');
  }));
