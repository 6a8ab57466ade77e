import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { onTestFinished } from 'vitest';
import { getServerUser, parseSocketUrl, runOnPostgres } from './postgres.ts';
import { waitUntil } from './store-fixture.ts';

/** Starts PgBouncer in transaction mode, with three server connections, and returns its URL. */
export async function startPgBouncer(serverUrl: string): Promise<string> {
  const { database, directory } = parseSocketUrl(serverUrl);
  const configPath = join(directory, 'pgbouncer.ini');
  const settings = [
    '[databases]',
    `${database} = host=${directory} port=5432 user=gate`,
    '[pgbouncer]',
    `unix_socket_dir = ${directory}`,
    'listen_port = 6432',
    'auth_type = any',
    'pool_mode = transaction',
    'default_pool_size = 3',
    'server_round_robin = 1',
  ];
  writeFileSync(configPath, `${settings.join('\n')}\n`);
  const child = spawn(process.env.GATE_TEST_PGBOUNCER ?? 'pgbouncer', ['-q', configPath], {
    ...getServerUser(),
    cwd: directory,
    env: { PATH: [process.env.PATH, '/usr/sbin'].join(delimiter) },
    stdio: ['ignore', 'ignore', 'inherit'],
  });
  await once(child, 'spawn').catch((cause: unknown) => {
    throw new Error('Install PgBouncer, or give its path in GATE_TEST_PGBOUNCER.', { cause });
  });
  const exited = once(child, 'exit');
  onTestFinished(async () => {
    child.kill('SIGKILL');
    await exited;
  });
  const url = serverUrl.replace('port=5432', 'port=6432');
  await waitUntil(() => runOnPostgres(url, 'select 1'));
  return url;
}
