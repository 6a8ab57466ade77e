import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { createTestAgent } from '../test-support/test-agent.ts';
import { startTestConsole } from '../test-support/test-console.ts';

async function startOverview(agentOptions) {
  const server = await startTestConsole({ agent: agentOptions });
  const client = await server.createApproverClient();
  return { ...server, client, getOverview: async () => (await client('overview')).body };
}

const createBarrier = (max, per = 'tenant') => ({
  sum: 'issue_refund.amount',
  max,
  per,
  window: '1d',
});

test('a shadow finding counts once, whether another rule’s request is approved or rejected', async () => {
  const tools = {
    read_ticket: { effect: 'read' },
    send_email: { effect: 'send', targets: ['to'], askWhen: 'always' },
  };
  const { agent, getOverview } = await startOverview({
    mode: { flow: 'shadow' },
    tools,
    barriers: {},
  });
  for (const verb of ['approve', 'reject', 'reject'])
    await agent.queue[verb]((await agent.sendTicketEmail('eve@outside.test')).id, 'controller');
  await agent.resume();
  expect((await getOverview()).rules).toMatchObject([
    {
      rule: 'contracts/askWhen',
      asked: { count: 3 },
      approved: { count: 1 },
      rejected: { count: 2 },
    },
    { rule: 'flow/target', wouldAsk: { count: 3 }, asked: { count: 0 } },
  ]);
});

test.each([
  ['shadow', 0.004],
  [{ privilege: 'shadow' }, 0.002],
])('with the mode %j, a barrier counts only what enforcement would', async (mode, used) => {
  const barriers = { refunds: createBarrier(0.005) };
  const { agent, getOverview } = await startOverview({ mode, barriers });
  for (const amount of used === 0.004 ? [0.003, 0.003, 0.001] : [0.002, 0.004])
    await agent.requestRefund(amount);
  expect(agent.executedCalls).toHaveLength(mode === 'shadow' ? 3 : 1);
  const [{ totals }] = (await getOverview()).barriers;
  expect(totals).toMatchObject([{ used, remaining: used === 0.004 ? 0.001 : 0.003 }]);
});

test('users’ totals hide no tenant’s total, and a lowered max shows before any call', async () => {
  const barriers = { all: createBarrier(2000), each: createBarrier(100, 'user') };
  const { agent, agentStore, client, getOverview } = await startOverview({ barriers });
  for (let user = 0; user < 19; user++) await agent.requestRefund(100, { userId: `user-${user}` });
  const [each, all] = (await getOverview()).barriers;
  expect(each.totals.length + each.omittedCount).toBe(19);
  expect(all).toMatchObject({ max: 2000, totals: [{ used: 1900, remaining: 100 }] });
  const { body } = await client(`records?${new URLSearchParams(all.totals[0].query)}`);
  expect(body.total).toBe(19);

  await createTestAgent(agentStore, { barriers: { all: createBarrier(1000) } }).close();
  expect((await getOverview()).barriers).toMatchObject([{ max: 1000, totals: [{ remaining: 0 }] }]);
});

test('pruned records leave the figures, and the response says from when they count', async () => {
  const { agent, getOverview } = await startOverview();
  await agent.requestRefund(1);
  expect(await getOverview()).toMatchObject({ totals: { allow: { count: 1 } } });
  await sleep(5);
  const before = new Date();
  await sleep(5);
  await agent.requestRefund(2);
  await agent.audit.checkpoint();
  expect((await agent.audit.prune({ before })).deleted).toBe(2);
  const { totals, prunedBefore } = await getOverview();
  expect(totals.allow.count).toBe(1);
  expect(prunedBefore).toBeGreaterThan(before.getTime());
});

test('the suggested line ends the question, and only an exact, never rejected value gets one', async () => {
  const { agent, agentStore, getOverview } = await startOverview();
  const approvals = ['approve', 'approve', 'approve'];
  for (const [to, verbs] of [
    ['billing@partner.test', approvals],
    ['*@partner.test', approvals],
    ['twice@partner.test', approvals.slice(1)],
    ['disputed@partner.test', [...approvals, 'reject']],
  ])
    for (const verb of verbs)
      await agent.queue[verb]((await agent.sendTicketEmail(to)).id, 'controller');
  const { suggestions } = await getOverview();
  expect(suggestions).toMatchObject([{ value: 'billing@partner.test', approvalCount: 3 }]);

  const tuned = createTestAgent(agentStore, parse(suggestions[0].policyLine));
  for (const to of ['billing@partner.test', 'eve@outside.test']) await tuned.sendTicketEmail(to);
  expect(tuned.executedCalls.flatMap(({ toolArgs }) => toolArgs.to ?? [])).toEqual([
    'billing@partner.test',
  ]);
});

test('a call that a grant covers is not counted as approved, and neither it nor a self-approval is suggested', async () => {
  const { agent, agentStore, file, getOverview } = await startOverview();
  const requests = [];
  for (let run = 0; run < 3; run++) {
    requests.push(await agent.sendTicketEmail('granted@outside.test'));
    const { id, userId } = await agent.sendTicketEmail('own@outside.test');
    await agent.queue.approve(id, userId);
  }
  await agent.queue.approve(requests[0].id, 'controller', undefined, { remember: 'tenant' });
  expect(await getOverview()).toMatchObject({
    totals: { approved: { count: 4 }, approvedByGrant: { count: 2 } },
    rules: [{ asked: { count: 6 }, approved: { count: 4 } }],
    suggestions: [],
  });

  await agentStore.erase({ tenantId: 'default', userId: 'customer-17' });
  const restarted = await (await startTestConsole({ storeUrl: file })).createApproverClient();
  expect((await restarted('overview')).body.totals.approved.count).toBe(4);
});

test('a target that the first approver of a quorum replaced is not suggested', async () => {
  const tools = {
    read_ticket: { effect: 'read' },
    send_email: { effect: 'send', targets: ['to'], approvers: { quorum: 2 } },
  };
  const { agent, getOverview } = await startOverview({ tools, barriers: {} });
  const toolArgs = { to: 'billing@partner.test', body: 'Thanks.' };
  for (let run = 0; run < 3; run++) {
    const { id } = await agent.sendTicketEmail('eve@outside.test');
    await agent.queue.approve(id, 'controller', undefined, { toolArgs });
    await agent.queue.approve(id, 'finance-lead');
  }
  expect(await getOverview()).toMatchObject({
    totals: { approved: { count: 3 } },
    suggestions: [],
  });
});

test('a rejection before the selected period prevents a suggestion', async () => {
  const { agent, client } = await startOverview();
  await agent.queue.reject((await agent.sendTicketEmail('eve@outside.test')).id, 'controller');
  await sleep(5);
  const since = Date.now();
  for (let run = 0; run < 3; run++)
    await agent.queue.approve((await agent.sendTicketEmail('eve@outside.test')).id, 'controller');
  expect((await client(`overview?since=${since}`)).body).toMatchObject({
    totals: { approved: { count: 3 }, rejected: { count: 0 } },
    suggestions: [],
  });
});

test('the index keeps no rule of a pruned escalation', async () => {
  const { agent, getOverview } = await startOverview();
  const { id } = await agent.requestRefund(101);
  expect((await getOverview()).rules).toHaveLength(1);
  await sleep(5);
  const before = new Date();
  await sleep(5);
  await agent.requestRefund(2);
  await agent.audit.checkpoint();
  expect((await agent.audit.prune({ before })).deleted).toBe(1);
  await agent.queue.approve(id, 'controller');
  expect(await getOverview()).toMatchObject({ totals: { approved: { count: 1 } }, rules: [] });
});
