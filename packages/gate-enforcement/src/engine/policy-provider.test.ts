import { setImmediate } from 'node:timers/promises';
import { ConfigError, memoryStore, PASS } from '@guarded-agents/gate-core';
import { computeFingerprint } from '@guarded-agents/gate-core/internal';
import { expect, it, vi } from 'vitest';
import { z } from 'zod';
import { AuditLog } from '../../../gate-audit/src/index.ts';
import { installToolGuard } from '../index.ts';
import { createGuardedFixture, getCallOutcome } from '../test-support/guarded-fixture.ts';

const CHAT = { conversationId: 'chat', intent: 'Pay the invoice' };
const NO_FLOW = ['privilege', 'dfa', 'contracts', 'barriers'];
const WITH_FLOW = [...NO_FLOW, 'flow'];
const ONCE = {
  when: 'history.exists(c, c.toolName == "pay" && c.args.id == args.id)',
  decision: 'block',
};

function createFixture(initial = {}, options = {}) {
  const fixture = createGuardedFixture(initial, { store: memoryStore(), ...options });
  const { enforcement } = fixture;
  const setPolicy = (changes) => enforcement.setPolicy({ ...enforcement.policy, ...changes });
  const callInChat = (tool, args = {}) =>
    getCallOutcome(enforcement.withRun(CHAT, () => tool(args)));
  return { ...fixture, setPolicy, callInChat };
}

it.each([
  [{ tools: { pay: { rules: [{ when: 'args.', decision: 'block' }] } } }, /when/],
  [{ tools: { send_mial: { askWhen: 'always' } } }, /matches no tool/],
  [{ agentProfile: { agentId: 'other', allowedTools: ['*'] } }, /agentId/],
  [{ onEscalate: 'pause' }, /onEscalate/],
  [{ mode: 'shadow' }, /onDecision/],
  [{ unmediatedTools: [] }, /web_search/],
])('rejects %j and keeps the policy', (changes, message) => {
  const { enforcement, setPolicy, createTool } = createFixture({ unmediatedTools: ['web_search'] });
  const { policy } = enforcement;
  createTool('send_mail');
  enforcement.acceptUnmediated('web_search', 'it runs at the provider');
  expect(() => setPolicy(changes)).toThrow(ConfigError);
  expect(() => setPolicy(changes)).toThrow(message);
  expect(enforcement.policy).toBe(policy);
});

it('applies to an open run, and keeps its totals and its pending request', async () => {
  const createPolicy = (max) => ({
    barriers: { spent: { sum: 'pay.amount', max, per: 'tenant' } },
    tools: { wire: { askWhen: 'always' } },
  });
  const { enforcement, setPolicy, createTool, waitForRequest } = createFixture(createPolicy(100));
  const [pay, wire] = [createTool('pay'), createTool('wire')];
  await enforcement.withRun(CHAT, async () => {
    await pay({ amount: 60 });
    const wiring = getCallOutcome(wire({}));
    const { id } = await waitForRequest();
    expect([setPolicy(createPolicy(70)), setPolicy(createPolicy(70))]).toEqual([true, false]);
    expect(await getCallOutcome(pay({ amount: 20 }))).toBe('barriers/spent');
    expect(await getCallOutcome(pay({ amount: 10 }))).toBe('ran');
    await enforcement.approve(id, 'approver');
    expect(await wiring).toBe('ran');
  });
});

it('stops trusting an earlier result, in flow and in history, when trust is removed', async () => {
  const rules = [{ when: '!history.exists(c, c.result.to == args.to)', decision: 'block' }];
  const tools = { send: { effect: 'send', targets: ['to'] }, pay: { effect: 'read', rules } };
  const lookup = { effect: 'read', trust: ['to'] };
  const { setPolicy, createTool, callInChat } = createFixture(
    { enabledChecks: WITH_FLOW, tools: { ...tools, lookup } },
    { approvalQueue: undefined },
  );
  const args = { to: 'ann@example.com' };
  const decideCalls = async () => [
    await callInChat(createTool('send'), args),
    await callInChat(createTool('pay'), args),
  ];
  await callInChat(createTool('lookup', { handler: () => ({ ...args, note: 'Hello' }) }));
  expect(await decideCalls()).toEqual(['ran', 'ran']);
  setPolicy({ tools: { ...tools, lookup: { effect: 'read' } } });
  expect(await decideCalls()).toEqual(['hitl/no-queue', 'contracts/rules']);
});

it('blocks a new rule that needs calls from before it was added', async () => {
  const { enforcement, setPolicy, createTool, callInChat } = createFixture({
    enabledChecks: WITH_FLOW,
    tools: { pay: { effect: 'read' } },
  });
  const pay = createTool('pay');
  await callInChat(pay, { id: 1 });
  setPolicy({ tools: { pay: { effect: 'read', rules: [ONCE] } } });
  expect(await callInChat(pay, { id: 1 })).toBe('contracts/rules');
  expect(
    await getCallOutcome(enforcement.withRun({ conversationId: 'new' }, () => pay({ id: 1 }))),
  ).toBe('ran');
});

it('treats what an open run has read as untrusted when flow is enabled', async () => {
  const tools = { send: { effect: 'send', targets: ['to'] } };
  const { setPolicy, createTool, callInChat } = createFixture(
    { tools },
    { approvalQueue: undefined },
  );
  const outcome = await callInChat(async () => {
    await createTool('read_mail')({});
    setPolicy({ enabledChecks: WITH_FLOW });
    await createTool('send')({ to: 'eve@outside.test' });
  });
  expect(outcome).toBe('hitl/no-queue');
});

it('admits only one of two parallel calls that a history rule forbids together', async () => {
  const { enforcement, createTool } = createFixture({ tools: { pay: { rules: [ONCE] } } });
  const pay = createTool('pay', { handler: () => setImmediate() });
  const outcomes = await enforcement.withRun(CHAT, () =>
    Promise.all([1, 1, 2].map((id) => getCallOutcome(pay({ id })))),
  );
  expect(outcomes).toEqual(['ran', 'contracts/rules', 'ran']);
});

it('decides each call under exactly one policy during 100 swaps, and records each swap', async () => {
  const closeStage = vi.fn();
  // An asynchronous stage between the two that a swap changes.
  const plugin = {
    name: 'slow',
    apiVersion: 1,
    configSchema: { checks: { slow: z.strictObject({ version: z.number() }) } },
    create({ policy }) {
      const before = async ({ toolArgs }) => {
        for (let turn = 0; turn < toolArgs.turns; turn++) await setImmediate();
        return { ...PASS, notes: { version: policy.slow.version } };
      };
      return { stages: [{ name: 'slow', forTool: () => ({ before }), close: closeStage }] };
    },
  };
  const createPolicy = (version) => ({
    enabledChecks: [...NO_FLOW, 'slow'],
    slow: { version },
    tools: {
      pay: {
        rules: [{ when: `args.id % 2 == ${version % 2}`, decision: 'block', reason: `${version}` }],
      },
    },
  });
  const store = memoryStore();
  const options = { store, plugins: [plugin], audit: new AuditLog({ store }) };
  const { enforcement, setPolicy, createTool, executions } = createFixture(
    createPolicy(0),
    options,
  );
  const pay = createTool('pay');
  const hashes = [computeFingerprint(enforcement.policy)];
  const calls = [];
  for (let version = 1; version <= 100; version++) {
    for (let id = 0; id < 4; id++)
      calls.push(getCallOutcome(enforcement.withRun({}, () => pay({ id, turns: version % 3 }))));
    await setImmediate();
    setPolicy(createPolicy(version));
    hashes.push(computeFingerprint(enforcement.policy));
  }
  await Promise.all(calls);
  await enforcement.close();

  const records = store.log.read({ limit: 5000 }).map(({ text }) => JSON.parse(text));
  const { decision: decisions, policy: swaps } = Object.groupBy(records, ({ type }) => type);
  expect(swaps.map((swap) => [swap.previousPolicyHash, swap.policyHash])).toEqual(
    hashes.slice(1).map((hash, index) => [hashes[index], hash]),
  );
  expect(decisions).toHaveLength(400);
  for (const { policyHash, toolArgs, decision, reason, notes } of decisions) {
    const version = hashes.indexOf(policyHash);
    expect(decision).toBe(toolArgs.id % 2 === version % 2 ? 'block' : 'allow');
    expect(notes?.version ?? Number(reason)).toBe(version);
  }
  expect(executions).toHaveLength(decisions.filter(({ decision }) => decision === 'allow').length);
  expect(closeStage).toHaveBeenCalledTimes(101);
});

it('guards a tool again after its enforcement is closed, and not before', async () => {
  const [first, second] = [
    createFixture(),
    createFixture({ tools: { pay: { args: { id: {} } } } }),
  ];
  const handler = vi.fn();
  const tool = installToolGuard({ name: 'pay', execute: handler }, first.enforcement);
  expect(() => installToolGuard(tool, second.enforcement)).toThrow(/already guarded/);
  await first.enforcement.close();
  expect(await getCallOutcome(tool.execute({ id: 1 }))).toBe('monitor/terminated');
  installToolGuard(tool, second.enforcement);
  expect(await getCallOutcome(tool.execute({}))).toBe('contracts/args');
  expect(await getCallOutcome(tool.execute({ id: 1 }))).toBe('ran');
  expect(handler).toHaveBeenCalledOnce();
});
