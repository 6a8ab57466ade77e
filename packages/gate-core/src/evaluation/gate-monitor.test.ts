import { describe, expect, it } from 'vitest';
import { createAgentState, GateMonitor, PASS } from '../index.ts';
import { decider, policy, stagePlugin } from '../test-support/policies.ts';

const action = { toolName: 'pay', toolArgs: {}, callId: 'call-1' };
const withStage = (before, rest = {}, stage = {}, options = {}) =>
  new GateMonitor(policy({ enabledChecks: ['contracts', 'custom'], ...rest }), {
    plugins: [stagePlugin(before, stage)],
    ...options,
  });
const decide = (monitor) => monitor.validateAction(action, createAgentState('support'));
const fail = () => {
  throw new Error('password=hunter2');
};

describe('a decision', () => {
  it('is a promise only when a check is', async () => {
    expect(decide(withStage(() => PASS))).toMatchObject({ decision: 'allow', findings: [] });
    await expect(decide(withStage(async () => PASS))).resolves.toMatchObject({ decision: 'allow' });
  });

  it.each([
    ['throws', fail],
    ['rejects', async () => fail()],
    ['returns nothing', () => undefined],
    ['returns true', () => true],
    ['returns a decision of its own', () => ({ decision: 'allow' })],
    [
      'returns an unknown decision',
      () => ({ findings: [{ rule: 'r', decision: 'maybe', reason: 'r' }] }),
    ],
    [
      'claims a negative amount',
      () => ({ findings: [], claims: [{ scope: 'shared', amount: -1n }] }),
    ],
  ])('is a block when a stage %s', async (_what, before) => {
    const result = await decide(withStage(before));
    expect(result).toMatchObject({ decision: 'block', stage: 'custom' });
    expect(JSON.stringify(result)).not.toContain('hunter2');
  });

  it('is a block when a stage cannot prepare its checks', () => {
    for (const forTool of [fail, () => ({ befor: () => PASS })]) {
      expect(decide(withStage(() => PASS, {}, { forTool })).decision).toBe('block');
    }
  });

  it('is a block when a stage hangs', async () => {
    const monitor = withStage(() => new Promise(() => {}), { checkTimeoutSeconds: 0.01 });
    expect(await decide(monitor)).toMatchObject({
      decision: 'block',
      stage: 'monitor',
      rule: 'timeout',
    });
  });

  it('lets a later block beat an earlier escalation', () => {
    const before = () => ({ findings: [{ rule: 'no', decision: 'block', reason: 'No.' }] });
    const result = decide(withStage(before, { tools: { pay: { askWhen: 'always' } } }));
    expect(result).toMatchObject({ decision: 'block', stage: 'custom', rule: 'no', reason: 'No.' });
    expect(result.findings.map(({ decision }) => decision)).toEqual(['escalate', 'block']);
  });

  it('goes on past a block in shadow mode', () => {
    const before = () => ({ findings: [{ rule: 'ask', decision: 'escalate', reason: 'Ask.' }] });
    const monitor = withStage(before, {
      mode: { contracts: 'shadow' },
      tools: { pay: { args: { n: { maximum: 1 } } } },
    });
    expect(decide(monitor).findings.map(({ stage }) => stage)).toEqual(['contracts', 'custom']);
  });

  it('shows notes to later checks', () => {
    const seen = [];
    const checks = [
      { before: () => ({ findings: [], notes: { effect: 'read' } }) },
      { before: ({ notes }) => (seen.push(notes), PASS) },
    ];
    expect(decide(withStage(undefined, {}, { forTool: () => checks })).notes).toEqual({
      effect: 'read',
    });
    expect(seen).toEqual([{ effect: 'read' }]);
  });

  it('applies the rules of every entry that matches', () => {
    const monitor = new GateMonitor(
      policy({ tools: { 'p*': { askWhen: 'always' }, pay: { effect: 'write' } } }),
    );
    expect(decide(monitor).decision).toBe('escalate');
  });
});

describe('a contract in code', () => {
  it.each([
    [true, 'allow'],
    [false, 'block'],
    [1, 'block'],
    [undefined, 'block'],
    ['true', 'block'],
  ])('that answers %j gives %s', async (answer, decision) => {
    for (const condition of [() => answer, async () => answer]) {
      const contracts = { pay: { precondition: condition, postcondition: condition } };
      expect((await decider({}, { contracts })({})).decision).toBe(decision);
      const result = await new GateMonitor(policy(), { contracts }).validateResult(
        action,
        'output',
        createAgentState('support'),
      );
      expect([result.decision, result.stage]).toEqual([
        decision,
        decision === 'block' ? 'postcondition' : undefined,
      ]);
    }
  });

  it('gives its own reason', () => {
    expect(
      decider({}, { contracts: { pay: { precondition: () => 'The order is closed.' } } })({})
        .reason,
    ).toBe('The order is closed.');
  });
});
