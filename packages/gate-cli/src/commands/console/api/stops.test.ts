import { expect, test } from 'vitest';
import { startTestConsole } from '../test-support/test-console.ts';

test('only an operator disables and enables, and only in their own tenants', async () => {
  const { agent, createApproverClient } = await startTestConsole();
  const stop = { agentId: 'support-desk', toolName: 'issue_refund' };
  const approver = await createApproverClient('controller', 'all');
  const north = await createApproverClient('north-operator', ['north'], 600_000, true);
  const root = await createApproverClient('root-operator', 'all', 600_000, true);
  const countRefunds = async () => {
    agent.executedCalls.length = 0;
    for (const tenantId of ['north', 'south']) await agent.requestRefund(1, { tenantId });
    return agent.executedCalls.length;
  };
  expect((await approver('stops/disable?tenant=north', stop)).body.error).toBe('not-an-operator');
  expect((await north('stops/disable?tenant=south', stop)).status).toBe(403);
  expect((await north('stops/disable', { ...stop, allTenants: true })).status).toBe(403);
  expect((await north('stops/disable', { agentId: '*' })).status).toBe(400);
  expect(await countRefunds()).toBe(2);

  await north('stops/disable', stop);
  expect((await approver('stops/enable?tenant=north', stop)).status).toBe(403);
  expect((await approver('stops?tenant=south')).body.stops).toEqual([]);
  expect(await countRefunds()).toBe(1);

  await root('stops/disable', { ...stop, allTenants: true });
  await north('stops/enable', stop);
  expect((await north('stops/enable', { ...stop, allTenants: true })).status).toBe(403);
  expect((await north('stops')).body.stops).toMatchObject([{ operatorId: 'root-operator' }]);
  expect(await countRefunds()).toBe(0);
});
