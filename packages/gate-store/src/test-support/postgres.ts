import { execFile, execFileSync, spawn, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { chownSync, existsSync, mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import pg from 'pg';

const DEBIAN = '/usr/lib/postgresql';

export interface TestPostgres {
  /** The URL of a new, empty database. */
  createDatabase(options?: string): Promise<string>;
  /** Ends the server as a crash would. Its data stays. */
  stop(): Promise<void>;
  start(): Promise<void>;
  /** Stops it and deletes its directory. */
  remove(): Promise<void>;
}

export function findBinDirectory(): string {
  const versions = existsSync(DEBIAN)
    ? readdirSync(DEBIAN).sort((a, b) => Number(b) - Number(a))
    : [];
  const found = [
    process.env.GATE_TEST_POSTGRES_BIN,
    ...(process.env.PATH ?? '').split(delimiter),
    ...versions.map((version) => join(DEBIAN, version, 'bin')),
  ].find(
    (directory) =>
      directory && ['initdb', 'postgres'].every((name) => existsSync(join(directory, name))),
  );
  if (!found)
    throw new Error('Install PostgreSQL, or name its bin directory in GATE_TEST_POSTGRES_BIN.');
  return found;
}

/** PostgreSQL and PgBouncer refuse to run as root. */
export function getServerUser(): { uid: number; gid: number } | undefined {
  const getId = (flag: string): number => Number(execFileSync('id', [flag, 'nobody']).toString());
  return process.getuid?.() === 0 ? { uid: getId('-u'), gid: getId('-g') } : undefined;
}

/** The parts of a URL from `createDatabase`. */
export function parseSocketUrl(url: string): { database: string; directory: string } {
  const [, database = '', directory = ''] = /@\/(\w+)\?host=([^&]+)/.exec(url) ?? [];
  return { database, directory: decodeURIComponent(directory) };
}

export async function connectToPostgres(url: string): Promise<pg.Client> {
  const client = new pg.Client(url).on('error', () => undefined);
  await client.connect();
  return client;
}

export async function runOnPostgres(url: string, text: string): Promise<Record<string, unknown>[]> {
  const client = await connectToPostgres(url);
  try {
    return (await client.query<Record<string, unknown>>(text)).rows;
  } finally {
    await client.end();
  }
}

/** A real server on a socket in a temporary directory. `fsync` matters only to timings and power cuts. */
export async function startPostgres({ fsync = true } = {}): Promise<TestPostgres> {
  const bin = findBinDirectory();
  const directory = mkdtempSync(join(tmpdir(), 'gate-pg-'));
  const data = join(directory, 'data');
  const user = getServerUser();
  if (user) chownSync(directory, user.uid, user.gid);
  const options = { ...user, cwd: directory };
  const buildUrl = (name: string): string =>
    `postgres://gate@/${name}?host=${encodeURIComponent(directory)}&port=5432`;
  const initdb = [
    '-D',
    data,
    '-U',
    'gate',
    '-A',
    'trust',
    '-E',
    'UTF8',
    '--no-locale',
    '--no-sync',
  ];
  await promisify(execFile)(join(bin, 'initdb'), initdb, options);

  let server: ChildProcess | undefined;
  let databases = 0;
  const isRunning = (): boolean => server?.exitCode === null && server.signalCode === null;
  const killServer = (): void => void server?.kill('SIGQUIT');
  process.on('exit', killServer);

  const postgres: TestPostgres = {
    async start() {
      if (isRunning()) return;
      const settings = [
        '-D',
        data,
        '-k',
        directory,
        '-p',
        '5432',
        '-c',
        'listen_addresses=',
        '-c',
        `fsync=${fsync}`,
      ];
      server = spawn(join(bin, 'postgres'), settings, {
        ...options,
        stdio: ['ignore', 'ignore', 'pipe'],
      });
      let log = '';
      server.stderr?.on('data', (text) => (log = `${log}${text}`.slice(-2000)));
      while (!(await runOnPostgres(buildUrl('postgres'), 'select 1').catch(() => false))) {
        if (!isRunning()) throw new Error(`PostgreSQL did not start:\n${log}`);
        await sleep(25);
      }
    },
    async stop() {
      if (!server || !isRunning()) return;
      killServer();
      await once(server, 'exit');
    },
    async createDatabase(settings = '') {
      const name = `gate_${++databases}`;
      await runOnPostgres(
        buildUrl('postgres'),
        `create database ${name} template template0 ${settings}`,
      );
      return buildUrl(name);
    },
    async remove() {
      await postgres.stop();
      process.off('exit', killServer);
      rmSync(directory, { recursive: true, force: true });
    },
  };
  await postgres.start();
  return postgres;
}
