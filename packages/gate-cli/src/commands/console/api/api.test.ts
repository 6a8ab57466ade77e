import { expect, onTestFinished, test, vi } from 'vitest';
import { runSql } from '../../../test-support/stored-agent.ts';
import { createTestAgent } from '../test-support/test-agent.ts';
import { startTestConsole } from '../test-support/test-console.ts';

const getStatusAndCode = ({ status, body }) => [status, body.error];

test('the approver is the one who signed in, and an answer cannot be replayed', async () => {
  const { agent, createApproverClient } = await startTestConsole();
  const [{ id }, lead] = [await agent.requestWireTransfer(), await createApproverClient()];
  const path = `approvals/${id}/approve`;
  expect(getStatusAndCode(await lead(path, { approverId: 'controller' }))).toEqual([
    400,
    'bad-input',
  ]);
  expect(getStatusAndCode(await lead(`${path}?approverId=controller`, {}))).toEqual([
    400,
    'bad-input',
  ]);
  expect(getStatusAndCode(await (await createApproverClient('intern'))(path, {}))).toEqual([
    403,
    'not-an-approver',
  ]);

  const { body } = await lead(path, { note: 'Checked.' });
  expect(body).toMatchObject({ status: 'pending', quorum: [{ approvedBy: ['finance-lead'] }] });
  expect(Object.keys(body)).not.toContain('callKey');
  expect(getStatusAndCode(await lead(path, { note: 'Checked.' }))).toEqual([
    409,
    'already-answered',
  ]);
  await agent.resume();
  expect(agent.executedCalls).toEqual([]);

  const controller = await createApproverClient('controller');
  expect((await controller(path, {})).body.status).toBe('approved');
  await agent.resume();
  expect(getStatusAndCode(await controller(path, {}))).toEqual([409, 'already-resolved']);
  await agent.resume();
  expect(agent.executedCalls).toHaveLength(1);
});

test('an expired request is not listed, and takes no answer', async () => {
  const { agent, createApproverClient, agentStore } = await startTestConsole({
    agent: { expirySeconds: 600 },
  });
  const overdue = [
    await agent.requestRefund(101),
    await agent.requestRefund(102),
    await agent.requestRefund(103),
    await agent.requestRefund(104),
  ];
  vi.useFakeTimers({ toFake: ['Date'], now: Date.now() + 601_000, shouldAdvanceTime: true });
  onTestFinished(() => void vi.useRealTimers());
  const lead = await createApproverClient();
  expect((await lead('tenants')).body.tenants).toEqual([{ id: 'default', waiting: false }]);
  const open = await createTestAgent(agentStore).requestRefund();
  expect(getStatusAndCode(await lead(`approvals/${overdue[3].id}/approve`, {}))).toEqual([
    409,
    'already-resolved',
  ]);
  expect((await lead('approvals?limit=1')).body.requests.map(({ id }) => id)).toEqual([open.id]);
  await agent.resume();
  expect(agent.executedCalls).toEqual([]);
});

test('an approver neither sees nor answers anything of another tenant', async () => {
  const { agent, createApproverClient, url, createToken } = await startTestConsole();
  const headers = { Authorization: `Bearer ${await createToken('finance-lead', ['north'])}` };
  const events = (await fetch(`${url}/api/events`, { headers })).body.pipeThrough(
    new TextDecoderStream(),
  );
  const { id, runId } = await agent.requestRefund(240, { tenantId: 'south' });
  const north = await createApproverClient('finance-lead', ['north']);
  for (const path of [
    'approvals',
    `approvals/${id}`,
    'records',
    'records/names',
    'overview',
    'grants',
    'stops',
  ])
    expect(getStatusAndCode(await north(`${path}?tenant=south`))).toEqual([403, 'foreign-tenant']);
  for (const verb of ['approve', 'reject']) {
    expect((await north(`approvals/${id}/${verb}?tenant=south`, {})).status).toBe(403);
    expect((await north(`approvals/${id}/${verb}?tenant=north`, {})).status).toBe(404);
  }
  expect((await north(`records?run=${runId}`)).body.records).toEqual([]);
  expect((await north('tenants')).body.tenants).toEqual([{ id: 'north', waiting: false }]);
  expect((await agent.queue.forTenant('south').get(id)).answers).toEqual([]);

  await agent.requestRefund(240, { tenantId: 'north' });
  let received = '';
  for await (const text of events) if ((received += text).includes('north')) break;
  expect(received).not.toContain('south');
});

test('requests and records come in pages, each once, and records can be searched', async () => {
  const { agent, createApproverClient } = await startTestConsole();
  const ids = [];
  for (const amount of [101, 102, 103, 104, 105]) ids.push((await agent.requestRefund(amount)).id);
  await agent.runCalls(
    [
      ['lookup_order', {}],
      ['drop_table', {}],
    ],
    { userId: 'agent-4' },
  );
  const lead = await createApproverClient();
  const listAllPages = async (path, name, after = '') => {
    const { body } = await lead(`${path}${after && `&after=${after}`}`);
    return body.next ? [...body[name], ...(await listAllPages(path, name, body.next))] : body[name];
  };
  expect((await listAllPages('approvals?limit=2', 'requests')).map(({ id }) => id)).toEqual(ids);
  expect((await lead('approvals?limit=2')).body).toMatchObject({ waiting: 5, capped: false });
  const listToolNames = async (query) =>
    (await listAllPages(`records?limit=2&${query}`, 'records')).map(({ toolName }) => toolName);
  expect(await listToolNames('tool=issue_refund')).toHaveLength(5);
  expect(await listToolNames('decision=block')).toEqual(['drop_table']);
  expect(await listToolNames('user=agent-4&type=decision&order=oldest')).toEqual([
    'lookup_order',
    'drop_table',
  ]);
  expect(await listToolNames('until=1000')).toEqual([]);
  expect(await listToolNames(`since=${Date.now() + 1000}`)).toEqual([]);
});

test('bad input is refused with its cause', async () => {
  const { agent, createApproverClient } = await startTestConsole();
  const [{ id }, lead] = [await agent.requestRefund(), await createApproverClient()];
  for (const path of [
    'approvals?limit=0',
    'approvals?after=x',
    'records?tol=x',
    'records?since=now',
    'overview?since=1',
    'overview?splits=5,4',
  ])
    expect(getStatusAndCode(await lead(path)), path).toEqual([400, 'bad-input']);
  const rejectRequest = async (body) =>
    getStatusAndCode(await lead(`approvals/${id}/reject`, body));
  expect(await rejectRequest('{')).toEqual([400, 'bad-input']);
  expect(await rejectRequest({ note: 'x'.repeat(10_001) })).toEqual([400, 'invalid-answer']);
  expect(await rejectRequest({ note: 'x'.repeat(70_000) })).toEqual([413, 'too-large']);
  expect((await agent.queue.get(id)).status).toBe('pending');
});

test('the chain verifies, until a record is edited', async () => {
  const { agent, createApproverClient, file } = await startTestConsole();
  const lead = await createApproverClient();
  await lead(`approvals/${(await agent.requestRefund()).id}/approve`, {});
  await agent.audit.checkpoint();
  const verifyChain = async () => {
    await lead('chain', {});
    return vi.waitUntil(async () => {
      const { body } = await lead('chain');
      return body.reading === undefined && body.last.result;
    }, 30_000);
  };
  expect(await verifyChain()).toMatchObject({ intact: true, records: 2, signedThrough: 2 });
  await runSql(
    file,
    "update gate_records set body = replace(body, 'refund', 'lookup') where seq = 1",
  );
  expect(await verifyChain()).toMatchObject({
    intact: false,
    faults: [{ kind: 'edited', from: 1 }],
  });
});
