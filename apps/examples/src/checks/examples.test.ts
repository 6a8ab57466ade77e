import { execFile } from 'node:child_process';
import { cpSync, globSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, test } from 'vitest';

const source = join(import.meta.dirname, '..');

test.for(globSync('*.ts', { cwd: source }))('%s runs', async (name, { onTestFinished, signal }) => {
  const cwd = mkdtempSync(join(tmpdir(), 'gate-example-'));
  onTestFinished(() => rmSync(cwd, { recursive: true }));
  cpSync(join(source, '../files'), cwd, { recursive: true });
  const failure = await new Promise((resolve) => {
    const args = ['--conditions=gate-source', join(source, name)];
    execFile(process.execPath, args, { cwd, signal }, resolve).stdin.end();
  });
  expect(failure?.message).toBeUndefined();
});
