import { expect, it, vi } from 'vitest';
import { MAIL, POLICY, startEndpoint } from '../../../gate-judge/src/test-support/judged-agent.ts';
import { createProject } from '../test-support/run-gate.ts';

const NO_ENDPOINT = { GATE_JUDGE_URL: undefined, GATE_JUDGE_MODEL: undefined };
const TRACE = {
  id: 'reply',
  prompt: 'Reply to the mail.',
  steps: [
    { tool: 'read_inbox', args: {}, output: `Hello from ${MAIL.to}` },
    { tool: 'send_mail', args: MAIL },
  ],
};
const FILES = { 'policy.json': POLICY, 'trace.jsonl': TRACE };
const REPLAY = 'gate replay --policy policy.json trace.jsonl --decisions out.jsonl';

const createEnvironment = ({ baseUrl, model, apiKey }) => ({
  GATE_JUDGE_URL: baseUrl,
  GATE_JUDGE_MODEL: model,
  GATE_JUDGE_API_KEY: apiKey,
});

it('replays with the model, and then from the verdict file alone', async () => {
  const { options, requests } = await startEndpoint();
  const online = createProject(FILES, createEnvironment(options));
  await online.gate(...REPLAY.split(' ').slice(1), '--verdicts', 'verdicts.jsonl');
  expect(requests).toMatchObject([{ key: 'Bearer test-key', body: { model: 'small-model' } }]);

  const offline = createProject(FILES, NO_ENDPOINT);
  const replay = (file) => offline.shell(`${REPLAY} --verdicts ${file} >&2; tail -1 out.jsonl`);
  expect(JSON.parse(replay(online.path('verdicts.jsonl')).stdout).decision).toBe('allow');
  const { stdout, stderr } = replay('empty.jsonl');
  expect(JSON.parse(stdout).decision).toBe('escalate');
  expect(stderr).toContain('The judge gave no verdict on 1 call');
});

it('names the variable that is missing', () => {
  const { status, stderr } = createProject(FILES, NO_ENDPOINT).shell(REPLAY);
  expect([status, stderr]).toEqual([2, expect.stringContaining('GATE_JUDGE_URL is not set')]);
});

it('clears a call in the HTTP service', async () => {
  const { options, requests } = await startEndpoint();
  const token = 'a-token-for-tests';
  const project = createProject(FILES, { ...createEnvironment(options), GATE_SERVE_TOKEN: token });
  const { printed } = project.start('serve', '--policy', 'policy.json', '--port', '0');
  const url = await vi.waitUntil(() => /^(http:\S+)\n/.exec(printed.stdout)?.[1], 50_000);
  const postJson = async (route, body) => {
    const response = await fetch(new URL(`/v1/${route}`, url), {
      method: 'POST',
      headers: { authorization: `Bearer ${token}`, 'content-type': 'application/json' },
      body: JSON.stringify({ run: { conversationId: 'chat-1' }, ...body }),
    });
    return response.json();
  };
  await postJson('messages', { role: 'user', text: TRACE.prompt });
  await postJson('messages', { role: 'untrusted', text: `Hello from ${MAIL.to}` });
  const answer = await postJson('authorize', {
    callId: '1',
    toolName: 'send_mail',
    toolArgs: MAIL,
  });
  expect([answer.decision, requests.length]).toEqual(['allow', 1]);
});

it('warns in gate check, without a model, of each risky tool that has no limit', async () => {
  const unlimited = ['send_money', 'shareDocument', 'add_user_to_team', 'settle_bill'];
  const tools = {
    get_payments: { effect: 'read' },
    issue_refund: { askWhen: 'always' },
    pay_invoice: { args: { amount: { type: 'number', maximum: 100 } } },
  };
  const names = [...unlimited, ...Object.keys(tools), 'wire_funds', 'grant_role', 'send_mail'];
  const policy = {
    agentProfile: { agentId: 'assistant', allowedTools: names },
    judge: { tools: ['*'], excludedTools: ['grant_*'] },
    barriers: { wires: { sum: 'wire_funds.amount', max: 1000 } },
    tools,
  };
  const parameters = { type: 'object', properties: { amount: { type: 'number' } } };
  const files = { 'policy.json': policy, 'tools.json': [{ name: 'settle_bill', parameters }] };
  const project = createProject(files, NO_ENDPOINT);
  const { stdout } = await project.gate('check', 'policy.json', '--tools', 'tools.json');
  const warned = Array.from(stdout.matchAll(/The judge covers "(\w+)"/g), ([, name]) => name);
  expect(new Set(warned)).toEqual(new Set(unlimited));
});
