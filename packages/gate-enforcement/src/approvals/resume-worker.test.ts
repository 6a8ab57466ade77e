import { GateMonitor, memoryStore } from '@guarded-agents/gate-core';
import { ApprovalQueue } from '@guarded-agents/gate-hitl';
import { expect, it, onTestFinished, vi } from 'vitest';
import { AdapterError, BaseSecureAgent, ConfigError, ToolEnforcement } from '../index.ts';
import { useEventLoopClock } from '../test-support/event-loop-clock.ts';

const policy = {
  agentProfile: { agentId: 'support', allowedTools: ['pay'] },
  onBlock: 'respond',
  onEscalate: 'pause',
  tools: { pay: { effect: 'write', askWhen: 'always' } },
};
const createCall = (invoice) => ({ toolName: 'pay', toolArgs: { invoice }, callId: 'call-1' });
const compareText = (first, second) => first.localeCompare(second);
const waitUntil = (condition) => vi.waitUntil(condition, { interval: 5, timeout: 20_000 });

/** Agents on one store whose runs make one call. `hooks[invoice]` run before it and in its handler. */
function createFixture(queueOptions = {}) {
  const store = memoryStore();
  const queue = new ApprovalQueue({ store, ...queueOptions });
  const [paid, results, errors, hooks] = [[], [], [], {}];
  class TestAgent extends BaseSecureAgent {
    async resume(runId) {
      const { run, framework: invoice } = await this.enforcement.resumeRun(runId);
      const pay = async () => (paid.push(invoice), await hooks[invoice]?.onExecute?.(), 'paid');
      return run.complete(async () => {
        await hooks[invoice]?.beforeCall?.();
        return run.guard(createCall(invoice), pay, ({ result }) => result.rule);
      });
    }
  }
  const createAgent = () =>
    new TestAgent(new ToolEnforcement(new GateMonitor(policy), policy, { approvalQueue: queue }));
  async function pauseRun(invoice, tenantId = 'default') {
    const run = createAgent().enforcement.startRun({ tenantId });
    await run.mustPause(createCall(invoice));
    const { runId, requests } = await run.save(invoice);
    await run.finish();
    const answer = (method) => queue.forTenant(tenantId)[method](requests[0].id, 'lead');
    return { runId, approve: () => answer('approve'), reject: () => answer('reject') };
  }
  function startWorker(options = {}, agent = createAgent()) {
    const worker = agent.startResumeWorker({
      pollSeconds: 3600,
      onResult: (result) => results.push(result),
      onError: (error, runId) => errors.push([error.message, runId]),
      ...options,
    });
    onTestFinished(() => worker.stop());
    return worker;
  }
  return { store, paid, results, errors, hooks, createAgent, pauseRun, startWorker };
}

it('resumes runs that were answered before and after its start, in any tenant', async () => {
  const { paid, results, pauseRun, startWorker } = createFixture();
  await (await pauseRun('early')).approve();
  startWorker();
  await waitUntil(() => results.length === 1);
  await pauseRun('unanswered');
  await (await pauseRun('late', 'other-tenant')).approve();
  await (await pauseRun('denied')).reject();
  await waitUntil(() => results.length === 3);
  expect([paid, results.toSorted(compareText)]).toEqual([
    ['early', 'late'],
    ['paid', 'paid', 'rejected'],
  ]);
});

it('ends a run whose request expired', async () => {
  useEventLoopClock();
  const { paid, results, pauseRun, startWorker } = createFixture({ expirySeconds: 0.05 });
  await pauseRun('a');
  startWorker({ pollSeconds: 0.01 });
  await waitUntil(() => results.length === 1);
  expect([paid, results]).toEqual([[], ['expired']]);
});

it('executes each call once among several workers, and reports no lost claim', async () => {
  const { paid, results, errors, pauseRun, startWorker } = createFixture();
  const invoices = ['a', 'b', 'c', 'd', 'e', 'f'];
  for (const invoice of invoices) await (await pauseRun(invoice)).approve();
  const workers = [1, 2, 3].map(() => startWorker({ concurrency: 2 }));
  await waitUntil(() => results.length === invoices.length);
  await Promise.all(workers.map((worker) => worker.stop()));
  expect([paid.toSorted(compareText), errors]).toEqual([invoices, []]);
});

it('continues past a failing run and a hanging run, and retries the failed one later', async () => {
  const { paid, errors, hooks, pauseRun, startWorker } = createFixture();
  const released = Promise.withResolvers();
  hooks.failing = { beforeCall: () => Promise.reject(new Error('model unavailable')) };
  hooks.hanging = { onExecute: () => released.promise };
  const failing = await pauseRun('failing');
  await failing.approve();
  for (const invoice of ['hanging', 'a', 'b']) await (await pauseRun(invoice)).approve();
  startWorker({ concurrency: 2, pollSeconds: 0.01 });
  await waitUntil(() => paid.length === 3);
  expect(errors[0]).toEqual(['model unavailable', failing.runId]);
  delete hooks.failing;
  released.resolve();
  await waitUntil(() => paid.length === 4);
  expect(paid).toEqual(['hanging', 'a', 'b', 'failing']);
});

it('awaits the run in progress on stop, and starts no other', async () => {
  const { paid, results, hooks, createAgent, pauseRun, startWorker } = createFixture();
  const released = Promise.withResolvers();
  hooks.a = { onExecute: () => released.promise };
  for (const invoice of ['a', 'b']) await (await pauseRun(invoice)).approve();
  const worker = startWorker({ concurrency: 1 });
  await waitUntil(() => paid.length === 1);
  const stopping = worker.stop();
  setTimeout(() => released.resolve(), 20);
  await stopping;
  expect([paid, results]).toEqual([['a'], ['paid']]);
  expect(await createAgent().resumable()).toHaveLength(1);
});

it('stops with its agent', async () => {
  const { paid, errors, createAgent, pauseRun, startWorker } = createFixture();
  const agent = createAgent();
  startWorker({}, agent);
  await agent.terminate();
  await (await pauseRun('a')).approve();
  await new Promise(setImmediate);
  expect([paid, errors]).toEqual([[], []]);
  expect(() => agent.startResumeWorker()).toThrow('terminated');
});

it('survives a store outage and callbacks that throw', async () => {
  const { store, paid, pauseRun, startWorker } = createFixture();
  const warn = vi.spyOn(process, 'emitWarning').mockImplementation(() => {});
  onTestFinished(() => warn.mockRestore());
  vi.spyOn(store, 'listResumableRuns').mockRejectedValueOnce(new Error('connection refused'));
  for (const invoice of ['a', 'b']) await (await pauseRun(invoice)).approve();
  const rethrow = (value) => Promise.reject(value);
  startWorker({ concurrency: 1, pollSeconds: 0.01, onError: rethrow, onResult: rethrow });
  await waitUntil(() => warn.mock.calls.length === 3);
  expect([paid, warn.mock.calls[0][1].detail]).toEqual([['a', 'b'], 'connection refused']);
});

it('refuses invalid options, and an agent that cannot resume', () => {
  const agent = createFixture().createAgent();
  for (const options of [{ concurrency: 0 }, { pollSeconds: NaN }, { onError: 1 }, { limit: 1 }])
    expect(() => agent.startResumeWorker(options)).toThrow(ConfigError);
  expect(() => new BaseSecureAgent(agent.enforcement).startResumeWorker()).toThrow(AdapterError);
});
