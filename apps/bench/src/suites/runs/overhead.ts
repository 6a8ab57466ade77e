import assert from 'node:assert/strict';
import { memoryStore, type GateConfig } from '@guarded-agents/gate-core';
import { pauseOf } from '@guarded-agents/gate-enforcement';
import { ApprovalQueue, type Channel } from '@guarded-agents/gate-hitl';
import { compareTimings, type Limit, type Row } from '../../harness/index.ts';
import { RUN_MODES, type Framework, type Runner } from './framework.ts';
import { getOrderHistory, createPolicy, Script, createShortResult } from './script.ts';

interface Variant {
  readonly label: string;
  readonly result: (orderId: string) => unknown;
  readonly policy: GateConfig;
  readonly limit?: Limit;
}

const CALLS = 10;
const VARIANTS: readonly Variant[] = [
  {
    label: 'short results',
    result: createShortResult,
    policy: createPolicy('all'),
    limit: { atMost: 1.25 },
  },
  {
    label: 'untrusted 2 KB results',
    result: getOrderHistory,
    policy: createPolicy(),
    limit: { atMost: 1.25 },
  },
  {
    label: 'short results, flow off',
    result: createShortResult,
    policy: { ...createPolicy(), enabledChecks: ['privilege', 'dfa', 'contracts'] },
    limit: { atMost: 1.25 },
  },
];
// A ratio converges only once the JIT has optimised both sides.
const TIMING = { rounds: 101, warmUpMs: 3000 };

const APPROVER: Channel = {
  name: 'approver',
  onRequest: ({ id }, queue) => queue.approve(id, 'approver'),
};

/** What GATE adds to one framework's runs, plain and streamed, and what a pause costs. */
export async function measureOverhead(framework: Framework): Promise<Row[]> {
  const rows: Row[] = [];
  for (const variant of VARIANTS) rows.push(...(await measureVariant(framework, variant)));
  return [...rows, await measureBareRun(framework), await measurePause(framework)];
}

/** A framework reads its whole history at each step, so a guarded run's growth is best read beside this. */
async function measureBareRun(framework: Framework): Promise<Row> {
  const createOperation = (calls: number) => {
    const runner = framework.bare(new Script(calls, createShortResult));
    return () => runner.invoke();
  };
  const { own, tenfold } = await compareTimings(
    { own: createOperation(CALLS), tenfold: createOperation(10 * CALLS) },
    { rounds: 5 },
  );
  return {
    feature: `${framework.name}: ten calls, short results, bare`,
    interface: 'invoke',
    value: own,
    growth: tenfold / own,
  };
}

async function measureVariant(
  framework: Framework,
  { label, result, policy, limit }: Variant,
): Promise<Row[]> {
  const [script, long] = [new Script(CALLS, result), new Script(10 * CALLS, result)];
  const [bare, guarded] = [framework.bare(script), framework.guarded(script, policy)];
  const tenfold = framework.guarded(long, policy);
  const rows: Row[] = [];
  for (const [mode, run] of Object.entries(RUN_MODES)) {
    const createCheckedOperation = (runner: Runner, own: Script) => async () => {
      own.handlerCallCount = 0;
      await run(runner);
      assert.equal(own.handlerCallCount, own.calls);
    };
    const operations = {
      bare: createCheckedOperation(bare, script),
      guarded: createCheckedOperation(guarded, script),
    };
    const times = await compareTimings(operations, TIMING);
    const others = await compareTimings(
      { own: operations.guarded, tenfold: createCheckedOperation(tenfold, long) },
      { rounds: 5 },
    );
    const row = { feature: `${framework.name}: ten calls, ${label}`, interface: mode };
    const baseline = { name: 'the bare agent', value: times.bare };
    rows.push({
      ...row,
      value: times.guarded,
      baseline,
      limit,
      growth: others.tenfold / others.own,
    });
    if (!framework.peer) continue;
    const peer = createCheckedOperation(framework.peer.create(script), script);
    const { own, peerTime } = await compareTimings({ own: operations.guarded, peerTime: peer });
    rows.push({ ...row, value: own, baseline: { name: framework.peer.name, value: peerTime } });
  }
  return rows;
}

/** The last call is escalated, and the approver approves it immediately. */
async function measurePause(framework: Framework): Promise<Row> {
  const createOperation = (calls: number, onEscalate: 'wait' | 'pause') => {
    const script = new Script(calls, createShortResult);
    const { tools, ...policy } = createPolicy('all');
    const askWhen = { orderId: { const: script.getCall(calls - 1)?.args.orderId } };
    const approvalQueue = new ApprovalQueue({
      store: memoryStore(),
      channels: onEscalate === 'wait' ? [APPROVER] : [],
    });
    const agent = framework.guarded(
      script,
      {
        ...policy,
        onEscalate,
        tools: { ...tools, issue_refund: { ...tools?.issue_refund, askWhen } },
      },
      { approvalQueue },
    );
    return async () => {
      script.handlerCallCount = 0;
      const pause = pauseOf(await agent.invoke());
      for (const { id } of pause?.requests ?? []) await approvalQueue.approve(id, 'approver');
      if (pause) await agent.resume(pause.runId);
      assert.equal(script.handlerCallCount, calls);
    };
  };
  const { waiting, paused, tenfold } = await compareTimings(
    {
      waiting: createOperation(CALLS, 'wait'),
      paused: createOperation(CALLS, 'pause'),
      tenfold: createOperation(10 * CALLS, 'pause'),
    },
    { rounds: 7 },
  );
  return {
    feature: `${framework.name}: ten calls, the last paused and approved`,
    interface: 'invoke, resume',
    value: paused,
    baseline: { name: 'onEscalate: wait', value: waiting },
    growth: tenfold / paused,
  };
}
