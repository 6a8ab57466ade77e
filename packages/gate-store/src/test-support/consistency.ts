import { expect } from 'vitest';
import { readExecutionLog, createTestAgent } from './test-agent.ts';
import { waitUntil, type StoreFixture } from './store-fixture.ts';
import { readRecords } from './samples.ts';

export const UNLIMITED = {
  barriers: { sends: { count: 'send', max: 1e9, per: 'tenant' } },
} as const;

const compareText = (first: string, second: string) => first.localeCompare(second);

/** Resumes approved runs, then compares the store with the execution log. */
export async function expectConsistentStore(fixture: StoreFixture) {
  // Expires the claims of processes that were killed while resuming.
  await fixture.advanceClock(60_000);
  const store = await fixture.open();
  const agent = createTestAgent(store, fixture.directory, UNLIMITED);
  for (const runId of await agent.enforcement.resumable()) await agent.resume(runId);
  await waitUntil(async () =>
    expect(await fixture.sql('select id from gate_open_calls')).toEqual([]),
  );

  const executionLog = readExecutionLog(fixture.directory);
  const listJobs = (word) =>
    executionLog.filter((line) => line.startsWith(word)).map((line) => line.split(' ')[1]);
  const [executions, done, approved] = ['start', 'done', 'approved'].map(listJobs);
  const records = await readRecords(store);
  const admitted = records.filter(({ decision }) => decision === 'allow');
  // A commit can stay in doubt beyond its deadline. That call is refused, so it has no outcome.
  // A postcondition block is different: the handler ran, and an outage withheld its result.
  const refused = new Set(
    records
      .filter(({ decision, stage }) => decision === 'block' && stage !== 'postcondition')
      .map(({ id }) => id),
  );
  const started = admitted.filter(({ id }) => !refused.has(id));
  const outcomes = records.filter(({ type }) => type === 'outcome');
  const outcomeById = new Map(outcomes.map(({ id, outcome }) => [id, outcome]));
  const outcomeByJob = new Map(
    started.map(({ id, toolArgs }) => [toolArgs.job, outcomeById.get(id)]),
  );
  const requests = await store.findRequests({ tenantId: 'default' });
  const used = new Set(requests.filter(({ status }) => status === 'used').map(({ id }) => id));
  const answered = records
    .filter(({ type }) => type === 'answer')
    .map(({ requestId }) => requestId);
  const unknown = outcomes.filter(({ outcome }) => outcome === 'unknown');
  const ran = new Set(executions);

  expect(Math.min(executions.length, approved.length)).toBeGreaterThan(0);
  expect(ran.size).toBe(executions.length);
  expect(outcomeByJob.size).toBe(started.length);
  expect(executions.filter((job) => !outcomeByJob.has(job))).toEqual([]);
  expect(done.filter((job) => outcomeByJob.get(job) !== 'succeeded')).toEqual([]);
  expect(
    [...outcomeByJob].filter(([job, outcome]) => outcome !== 'unknown' && !ran.has(job)),
  ).toEqual([]);
  expect(outcomes.map(({ id }) => id).sort(compareText)).toEqual(
    started.map(({ id }) => id).sort(compareText),
  );
  expect(approved.filter((id) => !used.has(id))).toEqual([]);
  expect(answered.sort(compareText)).toEqual([...used].sort(compareText));
  const refunds = admitted.filter(({ toolName }) => toolName === 'refund');
  expect(refunds.map(({ requestId }) => requestId).sort(compareText)).toEqual(
    [...used].sort(compareText),
  );
  const [{ total }] = await store.listCounters({ tenantId: 'default' });
  expect(total).toBe(BigInt(admitted.length - refunds.length) * 10n ** 18n);
  expect(await agent.audit.verify()).toMatchObject({
    intact: true,
    faults: [],
    records: records.length,
  });
  return { executions, approved, records, unknown };
}
