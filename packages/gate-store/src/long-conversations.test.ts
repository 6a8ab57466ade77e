import { GateMonitor } from '@guarded-agents/gate-core';
import { ToolEnforcement } from '@guarded-agents/gate-enforcement';
import { expect, it, vi } from 'vitest';
import { useStoreFixtures } from './test-support/store-fixture.ts';

const { createFixture } = useStoreFixtures();
const METHODS = [
  'admit',
  'commit',
  'readConversation',
  'readConversations',
  'totals',
  'findRequests',
  'findDocuments',
];
const TURN_COUNT = Number(process.env.GATE_TEST_TURNS ?? 100);

const createEnforcement = (store) => {
  const policy = {
    agentProfile: { agentId: 'desk', allowedTools: ['lookup', 'send'] },
    tools: { lookup: { effect: 'read' }, send: { effect: 'send', targets: ['to'] } },
  };
  return new ToolEnforcement(new GateMonitor(policy), policy, { store });
};

it.each([
  ['a conversationId and one agent', 'chat', false],
  ['only its history and one agent', undefined, false],
  ['a conversationId, wrapped per request', 'chat', true],
  ['only its history, wrapped per request', undefined, true],
])(
  `turn ${TURN_COUNT} makes the queries of turn 10 with %s`,
  { timeout: 600_000 },
  async (_, conversationId, isWrappedPerRequest) => {
    const store = await (await createFixture('SQLite')).open();
    const spies = METHODS.map((name) => vi.spyOn(store, name));
    const history = [];
    let enforcement;
    const runTurn = async (turn, toolName = 'lookup', toolArgs = {}) => {
      for (const spy of spies) spy.mockClear();
      if (isWrappedPerRequest || !enforcement) enforcement = createEnforcement(store);
      const run = enforcement.startRun({ conversationId });
      history.push({ role: 'user', text: `Look up order ${turn}.` });
      run.read(history);
      const callId = `call-${turn}`;
      const handler = () => `Order ${turn} is from buyer-${turn}@outside.test.`;
      const output = await run.complete(() =>
        run.guard({ toolName, toolArgs, callId }, handler, (error) => error),
      );
      history.push({ role: 'tool', callId, output }, { role: 'assistant', text: 'Done.' });
      const reads = spies[METHODS.indexOf('readConversation')].mock.settledResults;
      const factCount = reads.flatMap(({ value }) => value.facts).length;
      return { factCount, queryCounts: spies.map(({ mock }) => mock.calls.length) };
    };
    const costs = [];
    for (let turn = 1; turn <= TURN_COUNT; turn++) costs.push(await runTurn(turn));
    expect(costs.at(-1)).toEqual(costs[9]);
    expect(costs.at(-1).factCount).toBe(0);
    await expect(runTurn(0, 'send', { to: 'buyer-1@outside.test' })).rejects.toThrow(
      'result of lookup',
    );
  },
);
