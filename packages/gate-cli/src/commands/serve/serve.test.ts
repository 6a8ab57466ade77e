import { execFile } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { openStore } from '@guarded-agents/gate-store';
import { expect, it, onTestFinished, vi } from 'vitest';
import { createProject } from '../../test-support/run-gate.ts';

const ROOT = join(import.meta.dirname, '../../../../..');
const EXAMPLE = join(ROOT, 'apps/examples/python');
const ENV = { GATE_SERVE_TOKEN: 'a-token-for-tests', PYTHONDONTWRITEBYTECODE: '1' };
const WAIT = { timeout: 50_000, interval: 20 };

async function startService(project, policyPath) {
  const service = project.start('serve', '--policy', policyPath, '--port', '0');
  const url = await vi.waitUntil(() => /^(http:\S+)\n/.exec(service.printed.stdout)?.[1], WAIT);
  return { ...service, url };
}

const runPython = (url, args = ['agent.py']) =>
  promisify(execFile)(process.env.GATE_TEST_PYTHON ?? 'python3', args, {
    cwd: EXAMPLE,
    env: { ...process.env, ...ENV, GATE_URL: url },
  });

async function waitForRequest(project) {
  const store = await openStore(project.path('.gate/gate.db'));
  onTestFinished(() => store.close());
  const query = { tenantId: 'default', status: 'pending' };
  return vi.waitUntil(async () => (await store.findRequests(query))[0], WAIT);
}

it('does not start without a token', async () => {
  const project = createProject({}, { GATE_SERVE_TOKEN: undefined });
  const { status, stderr } = await project.gate('serve', '--policy', join(EXAMPLE, 'policy.yaml'));
  expect([status, stderr]).toEqual([2, expect.stringContaining('GATE_SERVE_TOKEN is not set')]);
});

it('guards the Python example, which fails closed once the service has stopped', async () => {
  const project = createProject({}, ENV);
  const service = await startService(project, join(EXAMPLE, 'policy.yaml'));
  const running = runPython(service.url);
  const { id, toolArgs } = await waitForRequest(project);
  expect(toolArgs).toEqual({ to: 'eve@outside.test', subject: 'Invoice' });
  await project.gate('approvals', 'reject', id);
  expect((await running).stdout).toMatch(/^sent to bob@example\.com\nGATE refused [^\n]*\n$/);

  service.child.kill('SIGTERM');
  await service.done;
  await expect(runPython(service.url)).rejects.toMatchObject({
    stdout: '',
    stderr: expect.stringContaining('GATE could not answer'),
  });
  expect((await project.gate('audit', 'verify')).status).toBe(0);
});

it.each([
  [{ to: 'bob@example.com', subject: 'Copy' }, 'sent to bob@example.com'],
  [{ to: 'bob@example.com' }, 'GATE refused'],
])('runs the Python tool only with a complete edit: %j', async (toolArgs, expectedLine) => {
  const project = createProject({}, ENV);
  const service = await startService(project, join(EXAMPLE, 'policy.yaml'));
  const running = runPython(service.url);
  const { id } = await waitForRequest(project);
  await project.gate('approvals', 'approve', id, '--args', JSON.stringify(toolArgs));
  expect((await running).stdout.trim().split('\n')).toEqual([
    'sent to bob@example.com',
    expect.stringContaining(expectedLine),
  ]);
});

it('tells the model of an edit when the Python tool raises an error', async () => {
  const policy = {
    agentProfile: { agentId: 'support', allowedTools: ['pay'] },
    tools: { pay: { effect: 'read', askWhen: 'always' } },
  };
  const program = `
from gate_client import guard, start_run

@guard
def pay(amount):
    raise TimeoutError("No receipt.")

start_run("Pay.", conversationId="chat-1")
try:
    pay(900)
except Exception as error:
    print(error)
`;
  const project = createProject({ 'policy.json': policy }, ENV);
  const running = runPython((await startService(project, 'policy.json')).url, ['-c', program]);
  const { id } = await waitForRequest(project);
  await project.gate('approvals', 'approve', id, '--args', '{"amount":50}');
  expect((await running).stdout).toMatch(/^GATE: an approver edited .*"amount":50}\nNo receipt/);
});

it('checks all arguments and error text of a Python tool, and names the cause of a failure', async () => {
  const policy = {
    agentProfile: { agentId: 'support', allowedTools: ['*'] },
    tools: {
      connect: { effect: 'read', contract: { secrets: {} } },
      get_date: { effect: 'read' },
      get_mean: { effect: 'read' },
      send_mail: { effect: 'read', rules: [{ when: 'has(args.to)', decision: 'block' }] },
    },
  };
  const program = `
import datetime
from gate_client import guard, start_run

@guard
def connect():
    raise OSError(2, "No such file", "postgres://app:s3cr3tPassw0rd@db/app")

@guard
def send_mail(**fields):
    return "sent"

@guard
def get_date():
    return datetime.date(2027, 1, 9)

@guard
def get_mean(scale):
    return [float("nan")]

async def fetch_page():
    return "page"

start_run("Go.", conversationId="chat-1")
for action in (
    connect,
    lambda: send_mail(to="bob@example.com"),
    get_date,
    lambda: get_mean(1),
    lambda: get_mean(float("inf")),
    lambda: guard(fetch_page),
    lambda: start_run("Go.", conversation_id="chat-1"),
):
    try:
        print(action())
    except Exception as error:
        print(type(error).__name__, error)
`;
  const service = await startService(createProject({ 'policy.json': policy }, ENV), 'policy.json');
  const { stdout } = await runPython(service.url, ['-c', program]);
  expect(stdout).not.toContain('s3cr3t');
  expect(stdout.trim().split('\n')).toEqual([
    expect.stringMatching(/^Refused GATE /),
    expect.stringMatching(/^Refused GATE refused the call to "send_mail"/),
    expect.stringMatching(/^Refused .*date is not JSON serializable/),
    '[nan]',
    expect.stringMatching(/^Refused .*not JSON compliant/),
    expect.stringMatching(/^TypeError .*fetch_page/),
    expect.stringMatching(/^Refused .*run\.conversationId/),
  ]);
});

it('shows the Python example in the docs', () => {
  const page = readFileSync(join(ROOT, 'docs/http-service.md'), 'utf8');
  expect(page).toContain(readFileSync(join(EXAMPLE, 'agent.py'), 'utf8'));
});

it('holds budgets, `after` and single use across two processes on one store', async () => {
  const policy = {
    agentProfile: { agentId: 'support', allowedTools: ['*'], resourceBudget: { maxSteps: 5 } },
    tools: { verify: { effect: 'read' }, close: { effect: 'read', after: ['verify'] } },
  };
  const project = createProject({ 'policy.json': policy }, ENV);
  const services = [];
  for (const _index of [0, 1]) services.push(await startService(project, 'policy.json'));
  let requestCount = 0;
  const post = async (route, body) => {
    const headers = { Authorization: `Bearer ${ENV.GATE_SERVE_TOKEN}` };
    const init = { method: 'POST', headers, body: JSON.stringify(body) };
    return (await fetch(`${services[requestCount++ % 2].url}/v1/${route}`, init)).json();
  };
  const authorize = (toolName, toolArgs = {}) =>
    post('authorize', { run: { conversationId: 'chat-1' }, toolName, toolArgs });
  const countAllowed = async (answers) =>
    (await Promise.all(answers)).filter(({ decision }) => decision === 'allow').length;

  expect((await authorize('close')).findings).toMatchObject([{ rule: 'after' }]);
  const { executionId } = await authorize('verify');
  expect(
    await countAllowed([1, 2].map(() => post('complete', { executionId, result: 'ok' }))),
  ).toBe(1);
  expect(
    await countAllowed(Array.from({ length: 12 }, (_, id) => authorize('close', { id }))),
  ).toBe(4);
});
