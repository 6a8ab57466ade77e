import { compareTimings, type Operation, type Row } from '../harness/index.ts';
import {
  createCasbinEngine,
  createCaslEngine,
  createCedarEngine,
  createGateEngine,
  createMicrosoftEngine,
} from './decision/engines.ts';
import { CALLS, createWorkload, type Decide, type ToolRule } from './decision/workload.ts';

type Engine = (rules: ToolRule[]) => Decide | Promise<Decide>;

/** Each with the most that GATE may take, as a share of its time. */
const PEERS = [
  { name: 'CASL', engine: createCaslEngine, atMost: 1 },
  { name: 'Casbin', engine: createCasbinEngine, atMost: 0.1 },
  { name: 'Cedar', engine: createCedarEngine, atMost: 0.1 },
  { name: 'Microsoft AGT', engine: createMicrosoftEngine, atMost: 0.1 },
];
const SIZES = [10, 1000];

/** One pass over the workload, so that the harness's own cost is no part of a decision's. */
async function createOperation(engine: Engine, tools: number, used = tools): Promise<Operation> {
  const { rules, calls, expected } = createWorkload(tools, used);
  const decide = await engine(rules);
  const mismatch = calls.find((call, index) => decide(call) !== expected[index]);
  if (mismatch)
    throw new Error(
      `${engine.name} returned an unexpected decision for ${JSON.stringify(mismatch)}.`,
    );
  return () => {
    let allowed = 0;
    for (const call of calls) if (decide(call)) allowed++;
    return allowed;
  };
}

export default async function runBenchmark(): Promise<Row[]> {
  const rows: Row[] = [];
  for (const tools of SIZES) {
    const operations: Record<string, Operation> = {
      gate: await createOperation(createGateEngine, tools),
      tenfold: await createOperation(createGateEngine, tools * 10),
    };
    for (const { name, engine } of PEERS) operations[name] = await createOperation(engine, tools);
    const times = await compareTimings(operations);
    const getDecisionTime = (name: string) => (times[name] as number) / CALLS;
    rows.push(
      ...PEERS.map(({ name, atMost }) => ({
        feature: `One decision, ${tools.toLocaleString('en')} tools`,
        interface: 'validateAction',
        value: getDecisionTime('gate'),
        baseline: { name, value: getDecisionTime(name) },
        limit: { atMost },
        growth: getDecisionTime('tenfold') / getDecisionTime('gate'),
      })),
    );
  }
  return [...rows, await measurePolicySize()];
}

/** Calling more tools also costs processor cache, in any engine. This grows the policy alone. */
async function measurePolicySize(): Promise<Row> {
  const { small, large, tenfold } = await compareTimings({
    small: await createOperation(createGateEngine, 10),
    large: await createOperation(createGateEngine, 1000, 10),
    tenfold: await createOperation(createGateEngine, 10_000, 10),
  });
  return {
    feature: 'One decision, 1,000 tools, 10 in use',
    interface: 'validateAction',
    value: large / CALLS,
    baseline: { name: 'A policy of 10 tools', value: small / CALLS },
    limit: { atMost: 1.25 },
    growth: tenfold / large,
  };
}
