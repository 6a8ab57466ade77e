import assert from 'node:assert/strict';
import {
  GateMonitor,
  memoryStore,
  type GateConfig,
  type ToolArgs,
  type ToolEntry,
} from '@guarded-agents/gate-core';
import { ToolEnforcement } from '@guarded-agents/gate-enforcement';
import { compareTimings, type Operation, type Row, type Suite } from '../harness/index.ts';

/** The dimensions of a workload. Each row scales one of them. */
interface Workload {
  readonly calls?: number;
  readonly runs?: number;
  readonly argumentLines?: number;
  readonly resultLines?: number;
  readonly policy?: Partial<GateConfig>;
}

const createLines = (count: number): object[] =>
  Array.from({ length: count }, (_, index) => ({
    sku: `sku-${index}`,
    note: `Line ${index} was packed at depot ${index % 97}, and is on its way to the customer.`,
  }));

const ENTRY: ToolEntry = {
  effect: 'write',
  targets: ['account'],
  args: { amount: { type: 'number', maximum: 500 } },
};
const BASE: GateConfig = {
  agentProfile: { agentId: 'bench', allowedTools: ['pay'] },
  tools: { pay: ENTRY },
};
const createEnforcement = (config: GateConfig): ToolEnforcement =>
  new ToolEnforcement(new GateMonitor(config), config, { store: memoryStore() });

function createOperation({
  calls = 10,
  runs = 1,
  argumentLines = 1,
  resultLines = 1,
  policy,
}: Workload): Operation {
  const enforcement = createEnforcement({ ...BASE, ...policy });
  const [lines, result] = [createLines(argumentLines), createLines(resultLines)];
  let serial = 0;
  const executeRun = () =>
    enforcement.withRun('Pay into account-4711.', async () => {
      for (let step = 0; step < calls; step++) {
        const args: ToolArgs = { account: 'account-4711', amount: step % 500, lines };
        const call = await enforcement.beforeCall('pay', args, { callId: `call-${serial++}` });
        await enforcement.afterCall(call, result);
      }
      assert.equal(enforcement.state.stepCount, calls);
    });
  return () => Promise.all(Array.from({ length: runs }, executeRun));
}

const enableOnly = (...enabledChecks: string[]): Partial<GateConfig> => ({
  enabledChecks,
  tools: { pay: { effect: 'write', targets: ['account'] } },
});
const STAGES: Record<string, Partial<GateConfig>> = {
  dfa: {
    ...enableOnly('privilege', 'dfa'),
    agentProfile: { ...BASE.agentProfile, resourceBudget: { maxSteps: 1000, maxLoopsPerPhase: 3 } },
  },
  contracts: { enabledChecks: ['privilege', 'contracts'] },
  flow: enableOnly('privilege', 'flow'),
  barriers: {
    ...enableOnly('privilege', 'barriers'),
    barriers: { paid: { sum: 'pay.amount', max: 1e15, per: 'tenant', window: '1d' } },
  },
};

const SIZES: Record<string, (scale: number) => Workload> = {
  'One run of 100 calls': (scale) => ({ calls: 100 * scale }),
  '100 concurrent runs of ten calls': (scale) => ({ runs: 100 * scale }),
  'Ten calls with 10 KB of arguments': (scale) => ({ argumentLines: 100 * scale }),
  'Ten calls with 10 KB results': (scale) => ({ resultLines: 100 * scale }),
};
// Linear, with a margin for CPU cache misses and garbage collection.
const LINEAR = { of: 'growth', atMost: 15 } as const;
const INTERFACE = 'beforeCall, afterCall';

async function measurePolicyPreparation(): Promise<Row> {
  const createSizedPolicy = (size: number): GateConfig => {
    const allowedTools = Array.from({ length: size }, (_, index) => `tool_${index}`);
    const tools = Object.fromEntries(allowedTools.map((name) => [name, ENTRY]));
    return { agentProfile: { agentId: 'bench', allowedTools }, tools };
  };
  const [small, large] = [createSizedPolicy(100), createSizedPolicy(1000)];
  const times = await compareTimings({
    own: () => createEnforcement(small),
    tenfold: () => createEnforcement(large),
    copy: () => structuredClone(small),
  });
  return {
    feature: 'Checking and preparing a policy of 100 tools',
    interface: 'new ToolEnforcement',
    value: times.own,
    baseline: { name: 'copying it', value: times.copy },
    growth: times.tenfold / times.own,
    limit: LINEAR,
  };
}

export default (async () => {
  const rows: Row[] = [await measurePolicyPreparation()];
  const addRow = async (feature: string, load: Workload, tenfold: Workload): Promise<void> => {
    const times = await compareTimings({
      own: createOperation(load),
      tenfold: createOperation(tenfold),
      privilegeOnly: createOperation({ ...load, policy: enableOnly('privilege') }),
    });
    const baseline = { name: 'privilege alone', value: times.privilegeOnly };
    rows.push({
      feature,
      interface: INTERFACE,
      value: times.own,
      baseline,
      growth: times.tenfold / times.own,
      limit: LINEAR,
    });
  };
  for (const [stage, policy] of Object.entries(STAGES))
    await addRow(`Ten calls under the ${stage} stage`, { policy }, { policy, calls: 100 });
  for (const [feature, load] of Object.entries(SIZES))
    await addRow(`${feature}, default stages`, load(1), load(10));
  return rows;
}) satisfies Suite;
