import { spawnSync } from 'node:child_process';
import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { createAgentState, GateMonitor, recall } from '../../index.ts';
import { policy } from '../../test-support/policies.ts';

const RUN = { userId: 'u1', context: { roles: ['agent'], secret: 'hunter2' } };

/** A conversation whose tool `pay` is blocked when `when` holds. */
function createConversation(when, lookup = {}, rest = {}) {
  const tools = { lookup, pay: { rules: [{ when, decision: 'block', reason: 'Matched.' }] } };
  const monitor = new GateMonitor(policy({ tools, ...rest }));
  const stage = monitor.stages.find(({ name }) => name === 'contracts');
  const state = createAgentState('support', RUN);
  const observeEvent = (event) => {
    for (const { fact } of stage.observe(event, state))
      stage.memories[0].apply(recall(stage.memories[0], state), structuredClone(fact));
  };
  const decideCall = (toolArgs = {}) =>
    monitor.validateAction({ toolName: 'pay', toolArgs }, state);
  return {
    observeEvent,
    decideCall,
    addResult: (output, toolArgs = {}, more = {}) =>
      observeEvent({
        type: 'succeeded',
        action: { toolName: 'lookup', toolArgs },
        output,
        ...more,
      }),
    evaluate(toolArgs) {
      const { decision, reason } = decideCall(toolArgs);
      return decision === 'allow' ? false : reason === 'Matched.' || 'error';
    },
  };
}

it.each([
  ['args.a + 1 == 3', { a: 2 }, true],
  ['args.a / 2 == 2.5 && args.a % 2 == 1 && -args.a < 0', { a: 5 }, true],
  ['args.a + 0.2 == 0.3 && args.a * 3 == 0.3', { a: 0.1 }, true],
  ['args.a - 100 == 0.01', { a: 100.01 }, true],
  ['size(args.a) * 1.5 == 3 && args.a[args.i] == "y"', { a: ['x', 'y'], i: 1 }, true],
  ['args.a in [1, 2] && args.s.substring(args.a) == "c"', { a: 2, s: 'abc' }, true],
  ['(args.a > 1 ? "x" : "y") + "z" == "xz" && {"k": 1}["k"] == 1', { a: 2 }, true],
  ['args.a.filter(n, n > 1).map(n, n * 2) == [4.0]', { a: [1, 2] }, true],
  ['cel.bind(n, args.a + 1, n * n) == 9', { a: 2 }, true],
  ['now - timestamp(args.t) > duration("1h")', { t: '2020-01-01T00:00:00Z' }, true],
  ['now.getHours("Europe/Paris") < 24 && type(args.a) == string', { a: '' }, true],
  ['run.tenantId == "default" && "agent" in run.context.roles', {}, true],
  ['has(args.a) && args.a > 1', {}, false],
  ['has(args.a)', { a: undefined }, false],
  ['args.a > 100', { a: 500, constructor: null }, true],
  ['args.a[0].constructor == "x" && size(args.a[0]) == 1', { a: [{ constructor: 'x' }] }, true],
  ['has(args.constructor) && !has(args.a) && "constructor" in args', { constructor: 1 }, true],
  ['args.exists(key, args[key] == 1) && args == args', { constructor: 1 }, true],
  ['args.a in {"constructor": 1}', { a: 'constructor' }, true],
  ['args.a in {"prototype": 1, 2: 1} && {2: true}[args.n]', { a: 'prototype', n: 2 }, true],
  ['args.a in {"prod": 1}', { a: ['dev', 'prod'] }, 'error'],
  ['args.a in {"prod": 1}', { a: { name: 'prod' } }, 'error'],
  ['args.a == ["prod"]', { a: [['prod']] }, 'error'],
  ['args.a == {"id": 1}', { a: { id: '1' } }, 'error'],
  ['args.a in [["prod"]]', { a: [['prod']] }, 'error'],
  ['args.a != null && args.a > 1', { a: null }, false],
  ['args.a.matches("^(a+)+$")', { a: `${'a'.repeat(5000)}!` }, false],
  ['matches(args.a, "(?i)^ord-\\\\d+$")', { a: 'ORD-1' }, true],
  ['args.a.sum() == 0.3 && [].sum() == 0 && [1, 2].sum() == 3', { a: [0.1, 0.2] }, true],
  ['args.a.sum() > 100', { a: [1, '500'] }, 'error'],
  ['args.a.sum() > 100', { a: 500 }, 'error'],
  ['args.a > 100', { a: '50' }, 'error'],
  ['args.a > 100', { a: NaN }, 'error'],
  ['args.a + 1 > 100', { a: '5' }, 'error'],
  ['args.a == 100', { a: '100' }, 'error'],
  ['args.a == "prod"', { a: ['prod'] }, 'error'],
  ['"root" in args.a', { a: ['x', ['root']] }, 'error'],
  ['has(args.a.force)', { a: '{"force":true}' }, 'error'],
  ['args.a / args.b > 1', { a: 0, b: 0 }, 'error'],
  ['args.a.exists(x, x > 1)', { a: new Date() }, 'error'],
  ['args.a', { a: 0 }, 'error'],
  ['args.toString == 1', {}, 'error'],
  ['duration(args.a) > duration("1h")', { a: '1'.repeat(100_000) }, 'error'],
])('evaluates %s', (when, args, expected) => {
  expect(createConversation(when).evaluate(args)).toBe(expected);
});

it.each([
  'args.a.all(x, args.a.all(y, args.a.all(z, true))) && false',
  'args.a.exists(x, args.s.contains("b"))',
  'args.a.exists(x, args.s.matches("b"))',
  'args.a.exists(x, !(x in args.a))',
  'args.s.lastIndexOf(args.s + "b") > 0',
])('blocks %s at the cost limit', (when) => {
  const args = { a: Array.from({ length: 2000 }, (_, index) => index), s: 'a'.repeat(100_000) };
  expect(createConversation(when).decideCall(args).reason).toMatch(/exceeds the cost limit/);
});

it('allows a call only if its arguments have the types that the rule reads', async () => {
  const rules = {
    'args.a > 100': (a) => typeof a === 'number' && Number.isFinite(a) && a <= 100,
    '!(args.a + 1 <= 101)': (a) => typeof a === 'number' && Number.isFinite(a) && a < 100.001,
    'args.a != run.userId': (a) => a === 'u1',
    'args.a == "prod"': (a) => a === null || (typeof a === 'string' && a !== 'prod'),
    'args.a.startsWith("/etc")': (a) => typeof a === 'string' && !a.startsWith('/etc'),
    'args.a.a': (a) => a?.a === false,
  };
  const value = fc.oneof(
    fc.anything({ maxDepth: 2, key: fc.constantFrom('a', 'length', '0') }),
    fc.constantFrom(undefined, null, 'u1', '50', 50, 'prod', ['u1'], { a: false }, NaN, true),
  );
  for (const [when, isAllowed] of Object.entries(rules)) {
    const { decideCall } = createConversation(when);
    const property = fc.property(value, (a) => {
      expect(decideCall({ a }).decision).toBe(isAllowed(a) ? 'allow' : 'block');
    });
    await fc.assert(property, { seed: 22, numRuns: 500 });
  }
});

it('quotes no value of the context in the reason for a failure', () => {
  const { reason } = createConversation('bool(run.context.secret)').decideCall();
  expect(reason).toMatch(/could not be evaluated: bool conversion error/);
});

it.each([
  ['args.a >\n  && true', /Unexpected token.*line 2, column 3/],
  ['run.userid == "a"', /No such key: userid.*column 5/],
  ['history.exists(c, c.tool == "a")', /No such key: tool/],
  ['arg.a > 1', /Unknown variable: arg/],
  ['1 + 1', /type bool; received int/],
  ['args.a.matches("(?=a)")', /RE2.*column 16/],
  ['args.a.matches(args.b)', /string literal/],
  ['args.a.all(history, true)', /cannot be named/],
  ['apply(0, [])', /no matching overload/],
])('rejects the expression %j at load', (when, message) => {
  expect(() => createConversation(when)).toThrow(message);
});

it("gives the first matching rule's effect to the later stages", () => {
  const rules = [
    { when: 'args.mode == "list"', effect: 'read' },
    { when: 'true', effect: 'write', decision: 'escalate' },
  ];
  const monitor = new GateMonitor(policy({ tools: { git: { effect: 'destroy', rules } } }));
  const action = { toolName: 'git', toolArgs: { mode: 'list' } };
  expect(monitor.validateAction(action, createAgentState('support'))).toMatchObject({
    decision: 'escalate',
    notes: { effect: 'read' },
  });
});

it('loads the CEL library only for a policy with rules', () => {
  const script = `
    const loaded = [];
    require('node:module').registerHooks({ load: (url, context, next) => (loaded.push(url), next(url, context)) });
    const { GateMonitor } = require(${JSON.stringify(`${import.meta.dirname}/../../index.ts`)});
    for (const entry of [{ askWhen: 'always' }, { rules: [{ when: 'true', decision: 'block' }] }]) {
      new GateMonitor({ agentProfile: { agentId: 'a', allowedTools: ['pay'] }, tools: { pay: entry } });
      process.stdout.write(loaded.some((url) => url.includes('cel-js')) + ' ');
    }`;
  const { stdout } = spawnSync(process.execPath, ['-e', script], { cwd: import.meta.dirname });
  expect(String(stdout)).toBe('false true ');
});

describe('history', () => {
  const ORDER = { id: 'o1', total: 50, note: 'total: 999' };
  const TEXT = { type: 'text', text: JSON.stringify(ORDER) };
  const FOUND = 'history.exists(c, c.result.id == args.id && c.result.total == 50)';

  it.each([
    ['an object', ORDER],
    ['JSON text', TEXT.text],
    ['content blocks', [TEXT]],
    ['MCP content', { content: [TEXT] }],
    ['structured MCP content', { content: [TEXT], structuredContent: ORDER }],
  ])('has only the trusted fields of %s', (_, output) => {
    const chat = createConversation(`${FOUND} && size(history[0].result) == 2`, {
      trust: ['id', 'total'],
    });
    chat.addResult(output);
    expect(chat.evaluate({ id: 'o1' })).toBe(true);
  });

  it.each([
    ['no trust', {}, ORDER],
    ['trust in another field', { trust: ['id'] }, ORDER],
    ['a result that is marked untrusted', { trust: 'all' }, ORDER, { untrusted: true }],
    ['an MCP error', { trust: 'all' }, { content: [TEXT], isError: true }],
    ['two JSON blocks', { trust: ['id', 'total'] }, { content: [TEXT, TEXT] }],
    ['a result that is too long', { trust: 'all' }, { ...ORDER, note: 'x'.repeat(100_000) }],
  ])('satisfies no rule with %s', (_, lookup, output, more) => {
    const chat = createConversation(FOUND, lookup);
    chat.addResult(output, {}, more);
    expect(chat.evaluate({ id: 'o1' })).toBe('error');
  });

  it('reads an earlier call that has a key named constructor', () => {
    const chat = createConversation(`${FOUND} && history[0].args.id == 1`, { trust: 'all' });
    chat.addResult({ ...ORDER, constructor: 'Acme' }, { id: 1, constructor: 'Acme' });
    expect(chat.evaluate({ id: 'o1' })).toBe(true);
  });

  it('applies trustWhen to each record of a list', () => {
    const chat = createConversation(
      'history[0].result.items[args.index].paid',
      { trustWhen: { sender: 'known' } },
      { known: ['*@example.com'] },
    );
    const items = ['ann@example.com', 'eve@outside.test'].map((sender) => ({ sender, paid: true }));
    chat.addResult({ items });
    expect([0, 1].map((index) => chat.evaluate({ index }))).toEqual([true, 'error']);
  });

  it.each([
    ['history.exists(c, c.args.n == 1)', true],
    ['history.exists(c, c.args.n == 2)', 'error'],
    ['history.all(c, c.args.n == 2)', false],
    ['history.all(c, c.args.n == 1)', 'error'],
    ['size(history) > 5', 'error'],
    ['history.filter(c, c.args.n == 2).size() > 0', 'error'],
  ])('with lost calls, evaluates %s as %s', (when, expected) => {
    const chat = createConversation(when);
    chat.observeEvent({ type: 'unknown', origin: 'erased history', hasLostCalls: true });
    chat.addResult('', { n: 1 });
    expect(chat.evaluate()).toBe(expected);
  });

  it('blocks a rule that needs a call beyond the latest 10,000', () => {
    const chat = createConversation('history.exists(c, c.args.n == args.n)');
    for (let n = 0; n < 10_000; n++) chat.addResult('', { n });
    expect([0, -1].map((n) => chat.evaluate({ n }))).toEqual([true, false]);
    chat.addResult('', { n: 10_000 });
    expect([0, 10_000].map((n) => chat.evaluate({ n }))).toEqual(['error', true]);
  });
});
