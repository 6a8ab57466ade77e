import { fork } from 'node:child_process';
import { once } from 'node:events';
import { testEnvironment } from '../../../../scripts/test-environment.ts';
import type { Row, SuiteOptions } from './row.ts';

/** The rows of the suite in this file, or `undefined` if it failed. The suite prints its own error. */
export async function runSuite(file: URL, options: SuiteOptions): Promise<Row[] | undefined> {
  const child = fork(
    new URL('suite-process.ts', import.meta.url),
    [file.href, JSON.stringify(options)],
    {
      execArgv: ['--expose-gc'],
      env: { ...process.env, ...testEnvironment },
      // Whatever a suite prints goes to stderr, which keeps `--json` clean.
      stdio: ['ignore', 2, 2, 'ipc'],
      serialization: 'advanced',
    },
  );
  let rows: Row[] | undefined;
  child.on('message', (message) => (rows = message as Row[]));
  const [status] = await once(child, 'close');
  return status === 0 ? rows : undefined;
}
