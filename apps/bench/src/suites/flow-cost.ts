import { GateMonitor, type GateConfig } from '@guarded-agents/gate-core';
import { ToolEnforcement, type Run } from '@guarded-agents/gate-enforcement';
import { compareTimings, type Operation, type Row } from '../harness/index.ts';

const POLICY: GateConfig = {
  agentProfile: { agentId: 'bench', allowedTools: ['read_ticket', 'send_email'] },
  tools: {
    read_ticket: { effect: 'read', trust: ['id', 'customer'] },
    send_email: { effect: 'send', targets: ['to'] },
  },
};
const LENGTHS = [10, 100, 1000];

const createEnforcement = (config: GateConfig): ToolEnforcement =>
  new ToolEnforcement(new GateMonitor(config), config);

/** About 2 KB, with words that other tickets share and words of its own. */
function createTicket(id: number): object {
  const lines = Array.from(
    { length: 36 },
    (_, line) => `Parcel P${id}x${line} has not arrived at the depot yet.`,
  );
  return {
    id,
    customer: `customer-${id}@example.com`,
    body: `${lines.join(' ')} Write to sender-${id}@outside.test.`,
  };
}

async function executeCall(
  run: Run,
  toolName: string,
  toolArgs: Record<string, unknown>,
  output: unknown,
): Promise<void> {
  await run.guard(
    { toolName, toolArgs },
    () => output,
    (error) => {
      throw error;
    },
  );
}

/** Deciding on a mail to the first or the last ticket's customer, or to someone whom a ticket names. */
async function prepareDecision(length: number, expected: 'allow' | 'escalate'): Promise<Operation> {
  const enforcement = createEnforcement(POLICY);
  const run = enforcement.startRun('Answer the open tickets.');
  for (let id = 0; id < length; id++)
    await executeCall(run, 'read_ticket', { id }, createTicket(id));
  const actions = [0, length - 1].map((id) => ({
    toolName: 'send_email',
    toolArgs: {
      to: expected === 'allow' ? `customer-${id}@example.com` : `sender-${id}@outside.test`,
      body: 'It is on its way.',
    },
  }));
  let turn = 0;
  const decide = () =>
    enforcement.monitor.validateAction(actions[turn++ % 2] as (typeof actions)[number], run.state);
  for (const { decision } of [await decide(), await decide()])
    if (decision !== expected)
      throw new Error(`After ${length} results the decision was ${decision}.`);
  return decide;
}

function prepareTenCallRun(config: GateConfig): Operation {
  const enforcement = createEnforcement(config);
  const tickets = Array.from({ length: 5 }, (_, id) => createTicket(id));
  return async () => {
    const run = enforcement.startRun('Answer the open tickets.');
    for (const [id, result] of tickets.entries()) {
      await executeCall(run, 'read_ticket', { id }, result);
      await executeCall(
        run,
        'send_email',
        { to: `customer-${id}@example.com`, body: 'It is on its way.' },
        result,
      );
    }
    await run.finish();
  };
}

/** What the flow stage costs, and that a decision costs no more in a long conversation. */
export default async function measureFlowCost(): Promise<Row[]> {
  const rows: Row[] = [];
  for (const expected of ['allow', 'escalate'] as const) {
    const operations: Record<number, Operation> = {};
    for (const length of LENGTHS) operations[length] = await prepareDecision(length, expected);
    const times = await compareTimings(operations);
    for (const length of LENGTHS.slice(0, -1)) {
      const [value = NaN, tenfold = NaN] = [times[length], times[length * 10]];
      rows.push({
        feature: `A flow decision (${expected}) after ${length} results of 2 KB`,
        interface: 'validateAction',
        value,
        growth: tenfold / value,
        limit: { atMost: 2, of: 'growth' },
      });
    }
  }
  const { on, off } = await compareTimings(
    {
      on: prepareTenCallRun(POLICY),
      off: prepareTenCallRun({
        ...POLICY,
        enabledChecks: ['privilege', 'dfa', 'contracts', 'barriers'],
      }),
    },
    { warmUpMs: 2000 },
  );
  const feature = 'What flow adds to five reads and five sends, with 2 KB results';
  return [
    ...rows,
    { feature, interface: 'ToolEnforcement', value: on - off, limit: { atMost: 0.35 } },
  ];
}
