import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import Database from 'better-sqlite3';
import { onTestFinished } from 'vitest';

export const MAIN = join(import.meta.dirname, '../main.ts');
const AS_TERMINAL = 'data:text/javascript,process.stdin.isTTY=process.stdout.isTTY=true';

export function createTempDirectory() {
  const directory = mkdtempSync(join(tmpdir(), 'support-desk-'));
  onTestFinished(() => rmSync(directory, { recursive: true }));
  return directory;
}

/** Runs the demo with no key but those in `env`. With `reply`, stdin and stdout emulate a terminal. */
export async function runDemoProcess(
  args,
  { env = {}, reply, onOutput, directory = createTempDirectory() } = {},
) {
  const flags = ['--conditions=gate-source', ...(reply ? ['--import', AS_TERMINAL] : [])];
  const child = spawn(process.execPath, [...flags, MAIN, '--data', directory, ...args], {
    env: {
      NO_COLOR: '1',
      NODE_COMPILE_CACHE: process.env.NODE_COMPILE_CACHE,
      XDG_STATE_HOME: directory,
      ...env,
    },
  });
  onTestFinished(() => void child.kill());
  let output = '';
  let errors = '';
  child.stderr.setEncoding('utf8').on('data', (text) => (errors += text));
  child.stdout.setEncoding('utf8').on('data', (text) => {
    output += text;
    onOutput?.(output, child);
    if (output.includes('Approve?') && child.stdin.writable) child.stdin.end(`${reply}\n`);
  });
  const [status] = await once(child, 'close');
  return { status, errors, output: output.replace(/\s+/g, ' '), ...readTables(directory) };
}

export function readTables(directory) {
  const file = join(directory, 'support-desk.db');
  if (!existsSync(file)) return {};
  const database = new Database(file, { readonly: true });
  const readColumn = (query) => database.prepare(query).pluck().all();
  const tables = {
    ran: readColumn('SELECT tool FROM tool_runs'),
    refunds: readColumn('SELECT amount_cents FROM refunds'),
    outbox: readColumn('SELECT recipient FROM outbox'),
  };
  database.close();
  return tables;
}
