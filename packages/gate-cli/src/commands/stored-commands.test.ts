import { execFile } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { userInfo } from 'node:os';
import { promisify } from 'node:util';
import { afterAll, beforeAll, describe, expect, it, vi } from 'vitest';
import { startPostgres } from '../../../gate-store/src/test-support/postgres.ts';
import { createProject } from '../test-support/run-gate.ts';
import { runSql, createStoredAgent } from '../test-support/stored-agent.ts';

const HOSTILE = '\u001b]0;title\u0007\u009b2J\u202egnp.exe\nStatus: approved';
const DRIVES_TERMINAL = /[^\P{Cc}\n]|\u202e/u;

let postgres;
beforeAll(async () => void (postgres = await startPostgres()));
afterAll(() => postgres?.remove());

async function createFixture(kind = 'SQLite') {
  const url = kind === 'SQLite' ? undefined : await postgres.createDatabase();
  const project = createProject();
  const store = url ?? project.path('.gate/gate.db');
  vi.stubEnv('XDG_STATE_HOME', project.path('state'));
  const agent = await createStoredAgent(store);
  const runGate = (...args) => project.gate(...args, ...(url ? ['--store', url] : []));
  return { ...project, ...agent, url: store, gate: runGate, bare: project.gate };
}

describe.each(['SQLite', 'PostgreSQL'])('on %s', (kind) => {
  it('releases a waiting call once, and proves that afterwards', async () => {
    const { gate, bare, write, ask, ran, close } = await createFixture(kind);
    const { id, ended } = await ask('refund', { amount: 120 });
    expect(JSON.parse((await gate('approvals', 'list', '--json')).stdout)).toMatchObject([
      { id, toolName: 'refund', toolArgs: { amount: 120 } },
    ]);
    expect(ran).toEqual([]);
    expect(await gate('approvals', 'approve', id)).toMatchObject({ status: 0, stderr: '' });
    await ended;
    expect(ran).toEqual(['refund']);
    expect(await gate('approvals', 'reject', id, '--as', 'controller')).toMatchObject({
      status: 1,
      stderr: expect.stringContaining(`already approved by ${userInfo().username}`),
    });
    await close();

    expect(await gate('audit', 'verify')).toMatchObject({
      status: 0,
      stdout: 'The log is intact: 4 records, signed through record 4.\n',
    });
    write('log.jsonl', (await gate('audit', 'export')).stdout);
    expect((await bare('audit', 'verify', '--file', 'log.jsonl')).status).toBe(0);
  });

  it("keeps tenants apart, and erases one user's requests", async () => {
    const { gate, ask, store, ran } = await createFixture(kind);
    const { id, ended } = await ask('refund', {}, { tenantId: 'acme', userId: 'customer-17' });
    const other = await ask('refund', {}, { tenantId: 'acme', userId: 'customer-18' });
    expect((await gate('approvals', 'approve', id)).status).toBe(2);
    const erased = await gate('erase', '--tenant', 'acme', '--user', 'customer-17', '--json');
    expect(JSON.parse(erased.stdout).requests).toBe(1);
    expect(erased.stderr).toBe('');
    expect((await ended).message).toContain('cancelled');
    expect((await gate('audit', 'tail', '--decision', 'escalate')).stdout).toMatch(
      /acme\/support  refund  \(erased\)\n.*customer-18/,
    );
    expect(await store.findRequests({ tenantId: 'acme' })).toMatchObject([{ id: other.id }]);
    await gate('approvals', 'reject', other.id, '--tenant', 'acme', '-m', 'Too much');
    expect((await other.ended).message).toContain('Too much');
    expect(ran).toEqual([]);
  });
});

it('creates nothing when there is no database', async () => {
  const { gate, directory } = createProject();
  for (const args of ['approvals list', 'audit verify', 'erase --tenant t']) {
    const stderr = expect.stringContaining('gate.db');
    expect(await gate(...args.split(' '))).toMatchObject({ status: 2, stderr });
  }
  expect(readdirSync(directory)).toEqual([]);
});

it('counts towards a quorum, and only for the named approvers', async () => {
  const { gate, ask, ran } = await createFixture();
  const { id } = await ask('wire');
  expect(await gate('approvals', 'approve', id, '--as', 'c')).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('with --as'),
  });
  expect((await gate('approvals', 'approve', id, '--as', 'a')).stdout).toContain('1 more approval');
  expect(ran).toEqual([]);
});

it('prints hostile text as text, and no formula', async () => {
  const { gate, ask, call } = await createFixture();
  await expect(call('=1+1;@SUM(A1)', { note: HOSTILE })).rejects.toThrow();
  const { id } = await ask('refund', { note: HOSTILE }, { userId: HOSTILE, intent: HOSTILE });
  const printed = {};
  for (const args of [
    'approvals list',
    `approvals show ${id}`,
    'audit tail',
    'audit tail --json',
    'audit export --csv',
  ]) {
    const { stdout } = await gate(...args.split(' '));
    expect(stdout).toContain('gnp.exe');
    expect(stdout).not.toMatch(DRIVES_TERMINAL);
    expect(stdout).not.toMatch(/^Status: approved/m);
    printed[args] = stdout;
  }
  expect(JSON.parse(printed['audit tail --json'].split('\n')[0]).toolArgs.note).toBe(HOSTILE);
  expect(printed['audit export --csv']).toContain(",'=1+1;'@SUM(A1),");
});

it('names a fault, and prunes such a log only by force', async () => {
  const { gate, call, close, url } = await createFixture();
  await call('lookup', { id: 1 });
  await close();
  await runSql(url, `update gate_records set body = replace(body, '"allow"', '"block"')`);
  expect(await gate('audit', 'prune', '--before', '0s')).toMatchObject({
    status: 1,
    stdout: expect.stringMatching(/Record 1: edited[^]*Deleted 0 records/),
  });
  expect((await gate('audit', 'prune', '--before', '01/02/2027')).status).toBe(2);
  expect((await gate('audit', 'prune', '--before', '0s', '--force')).stdout).toContain('Deleted 2');
});

it('follows the log until Ctrl-C', async () => {
  const { start, call } = await createFixture();
  await call('lookup', { id: 'first' });
  const { child, printed, done } = start('audit', 'tail', '-f', '--decision', 'allow');
  const waitForOutput = (text) =>
    expect.poll(() => printed.stdout, { timeout: 30_000 }).toContain(text);
  await waitForOutput('first');
  await call('lookup', { id: 'second' });
  await waitForOutput('second');
  child.kill('SIGINT');
  expect(await done).toMatchObject({ status: 0, stderr: '' });
  expect(printed.stdout.trim().split('\n')).toHaveLength(2);
});

it('prints every record after a sequence number once, and refuses to skip pruned ones', async () => {
  const { gate, store } = await createFixture();
  await store.commit({ records: Array(1200).fill({ type: 'note', at: 1, tenantId: 't' }) });
  const tailAfter = (seq) => gate('audit', 'tail', '--json', '--after', seq);
  const lines = (await tailAfter('100')).stdout.trim().split('\n');
  expect(lines.map((line) => JSON.parse(line).seq)).toEqual(
    Array.from({ length: 1100 }, (_, index) => 101 + index),
  );
  expect(await tailAfter('1200')).toMatchObject({ status: 0, stdout: '' });
  const [{ seq, hash }] = await store.log.read({ after: 199, limit: 1 });
  await store.log.prune({ seq, hash });
  for (const [after, message] of [
    ['100', '101 to 200 were pruned'],
    ['1201', 'ends at record 1200'],
    ['x', 'received "x"'],
  ])
    expect(await tailAfter(after)).toMatchObject({
      status: 2,
      stdout: '',
      stderr: expect.stringContaining(message),
    });
});

it('stops a long export quietly when its reader leaves, and not as a success on Ctrl-C', async () => {
  const { start, store } = await createFixture();
  const record = { type: 'note', at: 1, tenantId: 't', text: 'x'.repeat(500) };
  await store.commit({ records: Array.from({ length: 5000 }, () => record) });
  const piped = start('audit', 'export');
  piped.child.stdout.once('data', () => piped.child.stdout.destroy());
  expect(await piped.done).toMatchObject({ status: 0, stderr: '' });
  const stopped = start('audit', 'export');
  stopped.child.stdout.once('data', () => stopped.child.kill('SIGINT'));
  expect(await stopped.done).toMatchObject({ status: 130, stderr: '' });
});

it('stops on Ctrl-C while it waits for standard input, with no verdict', async () => {
  const { child, done } = createProject().start('audit', 'verify', '--file', '-');
  // This is more than a pipe holds, so the command is reading once the write is over.
  await new Promise((resolve) => child.stdin.write(`${' '.repeat(1_000_000)}\n`, resolve));
  child.kill('SIGINT');
  expect(await done).toEqual({ status: 130, stdout: '', stderr: '' });
});

it.each(['SQLite', 'PostgreSQL'])(
  'signs the last record of processes that close nothing, and lets them exit, on %s',
  async (kind) => {
    const { gate, path } = createProject();
    const url = kind === 'SQLite' ? path('gate.db') : await postgres.createDatabase();
    const script = `
    import { AuditLog } from '@guarded-agents/gate-audit';
    import { openStore } from '@guarded-agents/gate-store';
    const store = await openStore(${JSON.stringify(url)});
    new AuditLog({ store });
    for (let at = 0; at < 20; at++) await store.commit({ records: [{ type: 'note', at, tenantId: 't' }] });`;
    const runCommand = () =>
      promisify(execFile)(
        process.execPath,
        ['--conditions=gate-source', '--input-type=module', '--eval', script],
        { cwd: import.meta.dirname, env: { ...process.env, XDG_STATE_HOME: path('state') } },
      );
    for (const { stderr } of await Promise.all([runCommand(), runCommand(), runCommand()]))
      expect(stderr).toBe('');
    expect(
      JSON.parse((await gate('audit', 'verify', '--json', '--store', url)).stdout),
    ).toMatchObject({
      intact: true,
      signedThrough: 60,
      unknownKeys: [],
    });
  },
);
