import { afterAll, beforeAll, expect, test, vi } from 'vitest';
import { startPostgres } from '../../../../../gate-store/src/test-support/postgres.ts';
import { createProject } from '../../../test-support/run-gate.ts';
import { runSql } from '../../../test-support/stored-agent.ts';
import { startTestConsole } from '../test-support/test-console.ts';
import { SEGMENT_SIZE } from './index-segments.ts';

let postgres;
beforeAll(async () => void (postgres = await startPostgres({ fsync: false })));
afterAll(() => postgres.remove());

const SINCE = Date.now() - 60_000;
const listSegments = (store) => store.findDocuments({ namespace: 'console/index' });

function appendOutcomes(store, count) {
  const record = { type: 'outcome', at: SINCE, tenantId: 'default', outcome: 'failed' };
  return store.commit({ records: Array.from({ length: count }, () => record) });
}

/** Returns a function that gives a route's body, once the index is complete. */
async function createReader(server) {
  const client = await server.createApproverClient();
  return async function readBody(path) {
    const { body } = await client(path);
    return body.error === 'indexing' ? readBody(path) : body;
  };
}

/** Starts another console on the store of `server`, and counts the records that it reads in order. */
async function restartConsole(server, storeUrl = server.file) {
  const read = vi.spyOn(Object.getPrototypeOf(server.store.log), 'read');
  const restarted = await startTestConsole({ storeUrl });
  const readBody = await createReader(restarted);
  await readBody('records/names');
  const readCount = read.mock.settledResults
    .filter((_, call) => read.mock.contexts[call] === restarted.store.log)
    .flatMap(({ value }) => value ?? []).length;
  read.mockRestore();
  return { readBody, readCount };
}

test.each(['SQLite', 'PostgreSQL'])(
  'on %s a restart reads only the records after the last segment, and gives the same figures',
  async (database) => {
    const storeUrl = database === 'PostgreSQL' ? await postgres.createDatabase() : undefined;
    const server = await startTestConsole({ storeUrl, agent: { barriers: {} } });
    const { agent, agentStore } = server;
    const requests = [];
    for (let run = 0; run < 3; run++)
      requests.push(await agent.sendTicketEmail('billing@partner.test'));
    await agent.queue.approve(requests[0].id, 'controller');
    // The other two answers are in another segment than their escalations.
    await appendOutcomes(agentStore, SEGMENT_SIZE);
    for (const { id } of requests.slice(1)) await agent.queue.approve(id, 'controller');
    const paths = [`overview?since=${SINCE}`, 'records?rule=flow/target', 'records?outcome=failed'];
    const readFirst = await createReader(server);
    const expected = await Promise.all(paths.map((path) => readFirst(path)));
    expect(expected).toMatchObject([
      { rules: [{ approved: { count: 3 } }], suggestions: [{ approvalCount: 3 }] },
      { total: 6 },
      { total: SEGMENT_SIZE },
    ]);

    const { readBody, readCount } = await restartConsole(server, storeUrl);
    expect(readCount).toBeLessThan(50);
    expect(await Promise.all(paths.map((path) => readBody(path)))).toEqual(expected);
  },
);

test('a segment that was edited is rebuilt, and one with a pruned record is deleted', async () => {
  const server = await startTestConsole();
  const { agent, agentStore, file } = server;
  await appendOutcomes(agentStore, 1);
  await agentStore.log.head();
  await agent.requestRefund(1);
  await appendOutcomes(agentStore, SEGMENT_SIZE);
  const readFirst = await createReader(server);
  await readFirst('records/names');
  const [{ value }] = await listSegments(agentStore);
  await runSql(file, "update gate_documents set body = replace(body, 'failed', 'hidden')");
  const { readBody } = await restartConsole(server);
  expect((await readBody('records?outcome=failed')).total).toBe(SEGMENT_SIZE + 1);
  expect(await listSegments(agentStore)).toMatchObject([{ value }]);

  await agent.audit.prune({ before: new Date(SINCE + 1), force: true });
  expect((await readBody('records?outcome=failed')).total).toBe(SEGMENT_SIZE);
  expect(await listSegments(agentStore)).toEqual([]);
});

test('gate audit prune deletes the segments of the pruned records', async () => {
  const server = await startTestConsole();
  await appendOutcomes(server.agentStore, SEGMENT_SIZE);
  await restartConsole(server);
  expect(await listSegments(server.agentStore)).toHaveLength(1);
  const before = new Date(SINCE + 1).toISOString();
  await createProject().gate(
    'audit',
    'prune',
    '--force',
    '--before',
    before,
    '--store',
    server.file,
  );
  expect(await listSegments(server.agentStore)).toEqual([]);
});

test.each([
  ['edited', "update gate_records set body = replace(body, 'failed', 'hidden') where seq = 7"],
  ['deleted', 'delete from gate_records where seq = 7'],
])('a segment is not saved while one of its records is %s', async (_change, statement) => {
  const server = await startTestConsole();
  await server.close();
  await appendOutcomes(server.agentStore, SEGMENT_SIZE);
  await server.agentStore.log.head();
  await runSql(server.file, statement);
  const { readBody } = await restartConsole(server);
  expect((await readBody('records?outcome=failed')).total).toBe(SEGMENT_SIZE - 1);
  expect(await listSegments(server.agentStore)).toEqual([]);
});

test('a user who approved their own call is found as its approver until their erasure', async () => {
  const { agent, agentStore, ...server } = await startTestConsole();
  for (const userId of ['ann-lee', 'bob'])
    await agent.queue.approve((await agent.requestRefund(101, { userId })).id, userId);
  await agent.queue.reject((await agent.requestRefund(102, { userId: 'ann-lee' })).id, 'bob');
  await appendOutcomes(agentStore, SEGMENT_SIZE);
  const readBody = await createReader(server);
  const listSeqs = async (query) =>
    (await readBody(`records?${query}`)).records.map(({ seq }) => seq);
  expect(await listSeqs('approver=ann-lee')).toEqual([2]);
  expect(await listSeqs('approver=bob')).toEqual([6, 4]);
  expect(await listSeqs('approver=bob&outcome=approved&user=bob')).toEqual([4]);

  await agentStore.erase({ tenantId: 'default', userId: 'ann-lee' });
  expect(await listSeqs('approver=ann-lee')).toEqual([]);
  expect((await readBody('records/names')).approvers).toEqual(['bob']);
  const segments = await listSegments(agentStore);
  expect(segments).toHaveLength(1);
  expect(JSON.stringify(segments)).not.toContain('ann-lee');
});

test('invented tool names add a bounded number of series, and each is still counted and found', async () => {
  const { agent, agentStore, ...server } = await startTestConsole();
  const longName = 'x'.repeat(129);
  await agent.runCalls([[longName, {}]]);
  const [{ text }] = await agentStore.log.read();
  const records = Array.from({ length: 600 }, (_, index) => ({
    ...JSON.parse(text),
    toolName: `invented_${index}`,
  }));
  await agentStore.commit({ records });
  const readBody = await createReader(server);
  expect((await readBody('records/names')).tools).toHaveLength(500);
  expect((await readBody('overview')).totals.block.count).toBe(601);
  for (const toolName of [longName, 'invented_0', 'invented_599'])
    for (const filter of ['', '&rule=privilege/allowedTools'])
      expect((await readBody(`records?tool=${toolName}${filter}`)).records).toMatchObject([
        { toolName },
      ]);
  expect((await readBody('records?tool=invented_599&effect=asked')).records).toEqual([]);
});
