import { readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { withTempDirectory } from '../../scripts/release/project.ts';
import { runCommand } from '../../scripts/release/run.ts';
import { packages, ROOT } from '../../scripts/release/workspace.ts';
import { runGit } from './git.ts';

const runRelease = (directory) =>
  runCommand(directory, 'node', join(ROOT, 'scripts/release-git.ts'));
const listBranches = (directory) => runGit(directory, 'for-each-ref', 'refs/heads/dist');

test('a release adds one branch a package, leaves the checkout alone, and repeats as a no-op', () =>
  withTempDirectory(async (directory) => {
    await runGit(directory, 'init');
    writeFileSync(join(directory, '.gitignore'), 'dist/\n');
    await runGit(directory, 'add', '.gitignore');
    await runRelease(directory);

    const first = await listBranches(directory);
    expect(first.match(/(?<=dist\/).+/g)).toEqual(packages.map(({ id }) => id));
    expect(await runGit(directory, 'ls-tree', '-r', 'dist/gate-core')).toContain('dist/index.cjs');
    expect(await runGit(directory, 'status', '--short')).toBe('A  .gitignore');
    expect(readdirSync(directory)).toEqual(['.git', '.gitignore']);
    await runRelease(directory);
    expect(await listBranches(directory)).toBe(first);
  }));

test('a release from a fresh clone builds on the one before', () =>
  withTempDirectory(async (directory) => {
    const [origin, clone] = [join(directory, 'origin'), join(directory, 'clone')];
    await runGit(directory, 'init', '--initial-branch=main', origin);
    await runGit(origin, 'commit', '--allow-empty', '-m', 'An earlier release');
    await runGit(origin, 'branch', 'dist/gate-core');
    await runGit(directory, 'clone', origin, clone);
    await runRelease(clone);
    expect(await runGit(clone, 'log', '--format=%s', 'dist/gate-core')).toMatch(
      /^Release .*gate-core.*\nAn earlier release$/,
    );
  }));
