import { renameSync, rmSync } from 'node:fs';
import { expect, it } from 'vitest';
import { connectClient, FAULTY_SERVER, GATE, waitUntil } from '../test-support/mcp-client.ts';
import { createProject } from '../test-support/run-gate.ts';

const createPolicy = (limit) => `agentProfile: { agentId: desk, allowedTools: ['*'] }
tools:
  lookup: { effect: read, trust: [total] }
  pay:
    effect: read
    rules:
      - decision: block
        when: "!history.exists(c, c.toolName == 'lookup' && args.amount <= c.result.total)"
      - decision: block
        when: >-
          !('admin' in run.context.roles) &&
          args.amount > ${limit}
`;

it('gate serve applies a changed file, keeps its policy for a bad one, and keeps history', async () => {
  const project = createProject(
    { 'policy.yaml': createPolicy(100) },
    { GATE_SERVE_TOKEN: 'a-token-for-tests' },
  );
  const { printed } = project.start('serve', '--policy', 'policy.yaml', '--port', '0');
  await waitUntil(() => expect(printed.stdout).toContain('\n'));
  const post = async (route, body) => {
    const headers = {
      authorization: 'Bearer a-token-for-tests',
      'content-type': 'application/json',
    };
    const request = { method: 'POST', headers, body: JSON.stringify(body) };
    return (await fetch(new URL(`/v1/${route}`, printed.stdout.trim()), request)).json();
  };
  const decideCall = async (toolName, toolArgs, roles = []) => {
    const run = { conversationId: 'chat', context: { roles } };
    const { decision, executionId } = await post('authorize', {
      run,
      callId: 'c',
      toolName,
      toolArgs,
    });
    if (executionId) await post('complete', { executionId, result: { total: 150 } });
    return decision;
  };
  const decidePayments = async () => [
    await decideCall('pay', { amount: 50 }),
    await decideCall('pay', { amount: 120 }),
    await decideCall('pay', { amount: 120 }, ['admin']),
    await decideCall('pay', { amount: 151 }, ['admin']),
  ];
  const waitForReport = async (pattern) => {
    await waitUntil(() => expect(printed.stderr).toMatch(pattern));
    printed.stderr = '';
  };
  await decideCall('lookup', {});
  expect(await decidePayments()).toEqual(['allow', 'block', 'allow', 'block']);

  project.write('next.yaml', createPolicy(130));
  renameSync(project.path('next.yaml'), project.path('policy.yaml'));
  await waitForReport(/Reloaded the policy/);
  expect(await decidePayments()).toEqual(['allow', 'allow', 'allow', 'block']);

  project.write('policy.yaml', createPolicy(130).slice(0, -2));
  await waitForReport(/stays in force[^]*middle of a line/);
  project.write('policy.yaml', createPolicy('limit'));
  await waitForReport(/policy\.yaml:12:25: .*Unknown variable: limit/);
  rmSync(project.path('policy.yaml'));
  await waitForReport(/ENOENT/);
  expect(await decidePayments()).toEqual(['allow', 'allow', 'allow', 'block']);
});

it('gate mcp gives --context to rules, and reloads without dropping its client', async () => {
  const createRolePolicy = (role) => ({
    agentProfile: { agentId: 'desk', allowedTools: ['*'], forbiddenTools: [`${role}_only`] },
    tools: {
      '*': {
        effect: 'read',
        rules: [{ when: `!('${role}' in run.context.roles)`, decision: 'block' }],
      },
    },
  });
  const project = createProject({ 'policy.json': createRolePolicy('admin') });
  const options = ['--policy', 'policy.json', '--context', '{"roles":["agent"]}'];
  const session = await connectClient(project, [
    ...GATE,
    'mcp',
    ...options,
    '--',
    ...FAULTY_SERVER,
  ]);
  expect((await session.call('pids')).isError).toBe(true);
  project.write('policy.json', createRolePolicy('agent'));
  await waitUntil(() => expect(session.stderr).toContain('Reloaded the policy'));
  expect((await session.call('pids')).isError).toBeFalsy();
  expect(session.notifications).toMatchObject([{ method: 'notifications/tools/list_changed' }]);
});
