import { execFile } from 'node:child_process';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { expect, it } from 'vitest';

const script = join(import.meta.dirname, 'test-support/queue-process.ts');

it.each([
  ['a waiting call keeps its process alive', 'wait', 'expired'],
  ['an open request and a listener do not', 'leave', 'pending'],
])('%s', async (_name, argument, status) => {
  const { stdout } = await promisify(execFile)(
    process.execPath,
    ['--conditions=gate-source', script, argument],
    { timeout: 50_000 },
  );
  expect(stdout).toBe(status);
});
