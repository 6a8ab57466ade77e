import { once } from 'node:events';
import {
  chmodSync,
  existsSync,
  linkSync,
  mkdirSync,
  readFileSync,
  rmSync,
  symlinkSync,
  utimesSync,
} from 'node:fs';
import { connect } from 'node:net';
import { setImmediate } from 'node:timers/promises';
import { expect, it, onTestFinished, vi } from 'vitest';
import { createHookProject, POLICY, READ } from '../../../test-support/hook-project.ts';
import { createProject } from '../../../test-support/run-gate.ts';
import { sendRequest } from '../daemon-client.ts';
import { readMessage, writeMessage } from '../daemon-protocol.ts';
import { EventServer } from './event-server.ts';

const CALL = { hook_event_name: 'PreToolUse', ...READ };
const PLUGIN = `
import { appendFileSync } from 'node:fs';
import './helper.mjs';
appendFileSync('starts.txt', process.pid + ' ' + process.env.PLUGIN_SETTING + '\\n');
const configSchema = { '~standard': { version: 1, vendor: 'test', validate: (value) => ({ value }) } };
export default { name: 'recorder', apiVersion: 1, configSchema, create: () => ({}) };`;

function createRecordingProject(helper = '') {
  const project = createHookProject({ 'plugin.mjs': PLUGIN, 'helper.mjs': helper });
  const sendCall = async (...args) =>
    (await project.runHook('codex', CALL, '--plugin', 'plugin.mjs', ...args)).output;
  const listStarts = () =>
    readFileSync(project.path('starts.txt'), 'utf8')
      .trim()
      .split('\n')
      .map((line) => line.split(' '));
  return { ...project, sendCall, listStarts };
}

/** A zombie counts as exited, since a container may have no process that reaps it. */
const hasExited = ({ shell }, pid) => /^(Z|$)/.test(shell(`ps -o stat= -p ${pid}`).stdout.trim());

it('shares one daemon between events, replaces a killed one, and stops it on request', async () => {
  const project = createRecordingProject();
  const { sendCall, listStarts, gate } = project;
  const outputs = await Promise.all([sendCall(), sendCall(), sendCall()]);
  expect([...outputs, await sendCall()].filter(Boolean)).toEqual([]);
  expect(listStarts()).toHaveLength(1);

  process.kill(Number(listStarts()[0][0]), 'SIGKILL');
  expect(await sendCall()).toBeUndefined();
  expect(listStarts()).toHaveLength(2);

  expect((await gate('hook', 'stop')).stdout).toBe('Stopped daemons: 1.\n');
  await vi.waitUntil(() => hasExited(project, listStarts()[1][0]), 30_000);
  expect((await gate('audit', 'verify', '--store', 'state/gate/hooks.db')).status).toBe(0);
});

it("applies a change of the policy, a plug-in's import or the store to the next event", async () => {
  const { sendCall, write, path } = createRecordingProject();
  await sendCall();
  rmSync(path('state/gate/hooks.db'));
  await sendCall();
  expect(existsSync(path('state/gate/hooks.db'))).toBe(true);

  write('policy.yaml', { agentProfile: { ...POLICY.agentProfile, allowedTools: ['write'] } });
  expect(JSON.stringify(await sendCall())).toContain('GATE refused');
  write('helper.mjs', 'throw new Error("edited helper")');
  expect(JSON.stringify(await sendCall())).toContain('edited helper');
});

it('keeps its daemon when a package manager hard-links a loaded module', async () => {
  const { sendCall, listStarts, path } = createRecordingProject();
  await sendCall();
  linkSync(path('helper.mjs'), path('linked.mjs'));
  expect(await sendCall()).toBeUndefined();
  expect(listStarts()).toHaveLength(1);
});

it("applies an edit that keeps a module's size and modification time", async () => {
  const { sendCall, write, path } = createRecordingProject('void    "edited"');
  utimesSync(path('helper.mjs'), 0, 0);
  expect(await sendCall()).toBeUndefined();
  write('helper.mjs', 'throw   "edited"');
  utimesSync(path('helper.mjs'), 0, 0);
  expect(JSON.stringify(await sendCall())).toContain('edited');
});

it("loads the new target of a symbolic link in a plug-in's path", async () => {
  const { runHook, write, path } = createRecordingProject();
  const sendCall = async () =>
    (await runHook('codex', CALL, '--plugin', 'current/plugin.mjs')).output;
  symlinkSync('.', path('current'));
  expect(await sendCall()).toBeUndefined();
  mkdirSync(path('next'));
  write('next/plugin.mjs', 'throw new Error("next release")');
  rmSync(path('current'));
  symlinkSync('next', path('current'));
  expect(JSON.stringify(await sendCall())).toContain('next release');
});

it("gives a plug-in the event's environment", () => {
  const { shell, write, listStarts } = createRecordingProject();
  write('event.json', { ...CALL, session_id: 's', cwd: '/' });
  for (const value of ['first', 'second'])
    shell(
      `PLUGIN_SETTING=${value} gate hook codex --policy policy.yaml --plugin plugin.mjs <event.json`,
    );
  expect(listStarts().map(([, value]) => value)).toEqual(['first', 'second']);
});

it('denies an event whose daemon is blocked, which then exits', async () => {
  const project = createRecordingProject(`
    import { writeFileSync } from 'node:fs';
    writeFileSync('starts.txt', String(process.pid));
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0);`);
  // The default timeout, since the daemon must load GATE and reach the plug-in within it.
  expect(JSON.stringify(await project.sendCall())).toContain('within 20 seconds');
  await vi.waitUntil(() => hasExited(project, project.listStarts()[0][0]), 30_000);
});

it('denies an event if other users can access the directory of the sockets', async () => {
  const { runHook, path } = createHookProject();
  mkdirSync(path('state/gate/hook-sockets'), { recursive: true });
  chmodSync(path('state/gate/hook-sockets'), 0o777);
  expect(JSON.stringify((await runHook('codex', CALL)).output)).toContain('have mode 700');
});

it('names the directory of the sockets if it cannot be created', async () => {
  const { runHook, write, path } = createHookProject();
  write('state', 'a file');
  expect((await runHook('codex', CALL)).output.hookSpecificOutput).toMatchObject({
    permissionDecision: 'deny',
    permissionDecisionReason: expect.stringContaining(
      `${path('state/gate/hook-sockets')} cannot be created or entered (ENOTDIR). Set XDG_STATE_HOME`,
    ),
  });
});

it('names the policy if its directory does not exist', () => {
  const { shell, write, path } = createHookProject();
  write('event.json', { ...CALL, session_id: 's', cwd: '/' });
  const { stdout } = shell('gate hook codex --policy missing/policy.yaml <event.json');
  expect(JSON.parse(stdout).hookSpecificOutput).toMatchObject({
    permissionDecision: 'deny',
    permissionDecisionReason: expect.stringContaining(
      `The directory of --policy ${path('missing/policy.yaml')} cannot be entered (ENOENT).`,
    ),
  });
});

async function startServer(idleTimeoutMs, socketPath = createProject().path('a.sock')) {
  const handleEvent = vi.fn(async () => ({}));
  const options = { idleTimeoutMs, isStale: () => false, loadHandler: async () => handleEvent };
  const server = new EventServer(socketPath, options);
  onTestFinished(() => server.stopAccepting());
  // The server starts to listen in a later tick.
  await setImmediate();
  return { server, socketPath, handleEvent };
}

it('ignores a client that has not created the challenge file', async () => {
  const { socketPath, handleEvent } = await startServer(Infinity);
  const socket = connect(socketPath);
  await readMessage(socket);
  writeMessage(socket, { clientName: 'codex', event: CALL, queueOnly: false });
  await once(socket, 'close');
  expect(handleEvent).not.toHaveBeenCalled();
});

it('closes when it is idle, and removes its socket', async () => {
  const { server, socketPath } = await startServer(0);
  expect(existsSync(socketPath)).toBe(true);
  await server.closed;
  expect(existsSync(socketPath)).toBe(false);
});

it("leaves a successor's socket in place when it stops", async () => {
  const { server, socketPath } = await startServer(Infinity);
  rmSync(socketPath);
  await startServer(Infinity, socketPath);
  server.stopAccepting();
  expect(existsSync(socketPath)).toBe(true);
});

it('leaves a socket in place that replaced the one which refused the connection', async () => {
  const { server, socketPath } = await startServer(Infinity);
  const refusingPath = `${socketPath}.old`;
  linkSync(socketPath, refusingPath);
  server.stopAccepting();
  const successor = await startServer(Infinity);

  const request = sendRequest(refusingPath, 'stop', new AbortController().signal);
  rmSync(refusingPath);
  linkSync(successor.socketPath, refusingPath);
  expect(await request).toBeUndefined();
  expect(existsSync(refusingPath)).toBe(true);
});
