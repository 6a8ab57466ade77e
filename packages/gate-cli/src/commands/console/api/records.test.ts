import { expect, test, vi } from 'vitest';
import { runSql } from '../../../test-support/stored-agent.ts';
import { startTestConsole } from '../test-support/test-console.ts';

test('records are searched by agent, rule, approver, outcome and position', async () => {
  const { agent, createApproverClient } = await startTestConsole();
  await agent.queue.approve((await agent.requestRefund(101)).id, 'controller');
  await agent.resume();
  await agent.queue.reject((await agent.requestRefund(102, { userId: 'ann' })).id, 'finance-lead');
  await agent.runCalls([['drop_table', {}]], { userId: 'ann' });
  const client = await createApproverClient();
  const listSeqs = async (query, after = '') => {
    const { records, next } = (await client(`records?order=oldest&limit=1&${query}${after}`)).body;
    const rest = next ? await listSeqs(query, `&after=${next}`) : [];
    return [...records.map(({ seq }) => seq), ...rest];
  };
  for (const [query, expected] of Object.entries({
    'agent=support-desk': [1, 2, 3, 4, 5, 6, 7],
    'agent=other': [],
    'rule=contracts/askWhen': [1, 2, 5, 6],
    'rule=contracts/askWhen&user=ann': [5, 6],
    'effect=blocked&user=ann': [7],
    'approver=controller': [2],
    'outcome=succeeded': [4],
    'outcome=rejected': [6],
    'record=3': [3],
  }))
    expect(await listSeqs(query), query).toEqual(expected);
});

test('a damaged record keeps its position in a search and in a timeline', async () => {
  const { agent, createApproverClient, file, store } = await startTestConsole();
  const { runId } = await agent.requestInjectedEmail();
  // A read chains the committed records.
  expect((await store.log.head()).seq).toBe(5);
  await runSql(file, "update gate_records set body = 'x' where seq = 2");
  await runSql(
    file,
    `update gate_records set body = replace(body, '"decision":"allow"', '"decision":[]') where seq = 3`,
  );
  const client = await createApproverClient();
  for (const query of ['', `&run=${runId}`]) {
    const { records } = (await client(`records?order=oldest${query}`)).body;
    expect(records.map(({ damaged = false }) => damaged)).toEqual([
      false,
      true,
      true,
      false,
      false,
    ]);
  }
});

test('a record that was damaged before it was chained is marked, and counted as damaged', async () => {
  const { createApproverClient, file, store } = await startTestConsole();
  await runSql(
    file,
    "insert into gate_pending_records (tenant_id, user_id, increments, body) values ('default', '', '[]', 'x')",
  );
  await vi.waitUntil(async () => (await store.log.head()).seq === 1, { timeout: 10_000 });
  const client = await createApproverClient();
  expect((await client('overview')).body.totals.damaged.count).toBe(1);
  expect((await client('records?type=unreadable')).body.records).toMatchObject([
    { seq: 1, damaged: true },
  ]);
});

test('an erased record is marked, keeps its rule, and is no longer found by its user', async () => {
  const { agent, agentStore, createApproverClient } = await startTestConsole();
  await agent.runCalls([['drop_table', { name: 'Ann Lee' }]], { userId: 'ann' });
  const client = await createApproverClient();
  expect((await client('records?user=ann')).body.records).toHaveLength(1);
  await agentStore.erase({ tenantId: 'default', userId: 'ann' });
  const { records } = (await client('records?rule=privilege/allowedTools')).body;
  expect(records.map(({ erased, damaged }) => [erased, damaged])).toEqual([[true, undefined]]);
  expect((await client('records?limit=1')).body.records).toMatchObject([{ type: 'erasure' }]);
  expect(JSON.stringify(records)).not.toContain('Ann Lee');
  expect((await client('records?user=ann')).body.records).toEqual([]);
});

test('a tenant stays listed after 100 records of another', async () => {
  const { agent, createApproverClient } = await startTestConsole();
  await agent.requestRefund(1, { tenantId: 'quiet' });
  await agent.runCalls(Array.from({ length: 51 }, (_, index) => ['lookup_order', { index }]));
  const client = await createApproverClient('controller', 'all');
  await client('records');
  expect((await client('tenants')).body.tenants.map(({ id }) => id)).toEqual(['default', 'quiet']);
});
