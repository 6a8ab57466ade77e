import { execFileSync } from 'node:child_process';
import { Client, StreamableHTTPClientTransport } from '@modelcontextprotocol/client';
import { expect, it } from 'vitest';
import {
  connectClient,
  FAULTY_SERVER,
  GATE,
  getResultText,
  waitUntil,
} from '../../test-support/mcp-client.ts';
import { createProject } from '../../test-support/run-gate.ts';
import { formatApproveCommand } from './approve-command.ts';

const FILES = {
  'policy.json': {
    agentProfile: { agentId: 'desk', allowedTools: ['*'] },
    tools: { '*': { effect: 'read' } },
  },
};
const MCP = ['mcp', '--policy', 'policy.json'];

/** Starts the proxy, makes one call, and gives every line of its standard output. */
async function callOnce(started, name) {
  const hello = {
    protocolVersion: '2025-06-18',
    capabilities: {},
    clientInfo: { name: 'test', version: '1' },
  };
  for (const message of [
    { id: 1, method: 'initialize', params: hello },
    { method: 'notifications/initialized' },
    { id: 2, method: 'tools/call', params: { name } },
  ])
    started.child.stdin.write(`${JSON.stringify({ jsonrpc: '2.0', ...message })}\r\n`);
  await waitUntil(() => expect(started.printed.stdout).toMatch(/"id":2.*\n/));
  return started.printed.stdout
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
}

// In a container, nothing may collect a dead process that has lost its parent.
function isRunning(pid) {
  try {
    return !execFileSync('ps', ['-o', 'stat=', '-p', String(pid)], { encoding: 'utf8' })
      .trim()
      .startsWith('Z');
  } catch (error) {
    if (error.status !== 1) throw error;
    return false;
  }
}

it.each(['its input closes', 'SIGTERM', 'SIGHUP', 'SIGKILL'])(
  'leaves no process behind after %s',
  async (end) => {
    const started = createProject(FILES).start(...MCP, '--', ...FAULTY_SERVER, 'stubborn');
    const pids = JSON.parse(getResultText((await callOnce(started, 'pids'))[1].result));
    expect(pids.map(isRunning)).toEqual([true, true]);
    if (end.startsWith('SIG')) started.child.kill(end);
    else started.child.stdin.end();
    const { status } = await started.done;
    await waitUntil(() => expect(pids.map(isRunning)).toEqual([false, false]));
    expect(status).toBe(['SIGHUP', 'SIGKILL'].includes(end) ? null : 0);
  },
);

it('prints only protocol messages, whatever a server or a plug-in prints', async () => {
  const plugin = `console.log('Loaded.');
    export default { name: 'noisy', apiVersion: 1, configSchema: { '~standard': { version: 1, vendor: 'test', validate: (value) => ({ value }) } }, create: () => ({}) };`;
  const started = createProject({ ...FILES, 'noisy.mjs': plugin }).start(
    ...MCP,
    '--plugin',
    'noisy.mjs',
    '--',
    ...FAULTY_SERVER,
  );
  expect(await callOnce(started, 'babble')).toMatchObject([
    { id: 1, result: { protocolVersion: '2025-06-18' } },
    { id: 2, result: {} },
  ]);
  started.child.stdin.end('{"not":"MCP"}\n');
  expect((await started.done).stderr).toMatch(
    /Loaded\.[^]*printed something that is not MCP[^]*The client: printed something/,
  );
});

it('runs no call with an integer that it would round', async () => {
  const started = createProject(FILES).start(...MCP, '--', ...FAULTY_SERVER);
  await callOnce(started, 'work');
  started.child.stdin.write(
    '{"jsonrpc":"2.0","id":3,"method":"tools/call","params":{"name":"work","arguments":{"id":9007199254740993}}}\n',
  );
  await waitUntil(() => expect(started.printed.stdout).toMatch(/"id":3.*\n/));
  expect(started.printed.stdout).toMatch(/"id":3,"error".*9007199254740993 exactly/);
  started.child.stdin.end();
  expect((await started.done).stdout).not.toContain('"id":3,"result"');
});

it("gives a server the client's variables, but not GATE's own", async () => {
  const testProject = createProject(FILES);
  const ownVariables = {
    GATE_STORE: testProject.path('own.db'),
    GATE_DATA_KEY: 'ab'.repeat(32),
    GATE_JUDGE_API_KEY: 'judge-key',
    GATE_SERVE_TOKEN: 'serve-token',
    GATE_OIDC_CLIENT_SECRET: 'client-secret',
  };
  const { call } = await connectClient(testProject, [...GATE, ...MCP, '--', ...FAULTY_SERVER], {
    env: { API_KEY: 'given', ...ownVariables },
  });
  expect(getResultText(await call('variable', { name: 'API_KEY' }))).toBe('given');
  for (const name of Object.keys(ownVariables))
    expect(getResultText(await call('variable', { name }))).toBe('unset');
});

it('serves HTTP with a token, and guards an HTTP server', async () => {
  const testProject = createProject(FILES);
  const started = testProject.start(...MCP, '--port', '0', '--', ...FAULTY_SERVER);
  const [, url, token] = await waitUntil(
    () => /Serving (\S+) .*Bearer ([\w-]+)/.exec(started.printed.stderr) ?? expect.fail(),
  );
  await expect(
    new Client({ name: 'test', version: '1' }).connect(
      new StreamableHTTPClientTransport(new URL(url)),
    ),
  ).rejects.toThrow();

  const header = ['--header', 'Authorization: Bearer ${TOKEN}'];
  const { call } = await connectClient(testProject, [...GATE, ...MCP, '--url', url, ...header], {
    env: { TOKEN: token },
  });
  const [pid] = JSON.parse(getResultText(await call('pids')));
  started.child.kill('SIGTERM');
  expect(await started.done).toMatchObject({ status: 0, stdout: '' });
  expect(isRunning(pid)).toBe(false);
});

it.each([
  [MCP, 'Give one of -- COMMAND, --url and --config.'],
  [[...MCP, 'server'], 'A command follows "--".'],
  [[...MCP, '--idle', '5m', '--', 'server'], '--idle takes a number of seconds'],
  [[...MCP, '--config', 'absent.json'], 'absent.json: It cannot be read'],
  [['init', 'tools.json'], 'Unexpected argument "tools.json"'],
  [['init', '--', ...FAULTY_SERVER, 'crash'], 'exited with status 3'],
])('refuses bad usage or input: %#', async (args, reason) => {
  expect(await createProject(FILES).gate(...args)).toEqual({
    status: 2,
    stdout: '',
    stderr: expect.stringContaining(reason),
  });
});

it('gives a command for each approver that the policy names', () => {
  const request = { id: '7', tenantId: 'default', approvers: [{ ids: ['ada', 'bob'] }] };
  expect(formatApproveCommand(request, '/srv/gate.db')).toBe(
    'gate approvals approve 7 --store /srv/gate.db --as ada, or: gate approvals approve 7 --store /srv/gate.db --as bob',
  );
});
