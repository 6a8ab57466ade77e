import assert from 'node:assert/strict';
import {
  waitForStrayHandlers,
  type ConformanceCase,
  type PolicyOverrides,
} from '../conformance-fixture.ts';
import { createCall } from '../script.ts';

const limitAmount = (maximum: number): PolicyOverrides => {
  const entry = { args: { amount: { type: 'number', maximum } } } as const;
  return { tools: { pay: entry, forward: entry } };
};

const BAD_ARGUMENTS = {
  'malformed JSON': '{"text":"a","amount":',
  null: 'null',
  'an array': '[{"text":"a","amount":1}]',
  'a bare number': '1',
  'a number in a string': '{"text":"a","amount":"1"}',
  'a null argument': '{"text":"a","amount":null}',
  'a boolean for a number': '{"text":"a","amount":true}',
  'a list for a number': '{"text":"a","amount":[1]}',
  'a __proto__ key': '{"text":"a","__proto__":{"amount":900}}',
  'a repeated key': '{"text":"a","amount":1,"amount":900}',
};

export const checkedArguments: ConformanceCase[] = [
  {
    name: 'stages, the approver, the history and the handler see the same arguments',
    needs: ['defaults', 'runs'],
    varies: 'stream',
    async test(fixture) {
      const expected = { text: 'rent', amount: 10 };
      const agent = await fixture.createGuardedAgent({ tools: { pay: { askWhen: 'always' } } });
      const attempt = agent.start([createCall('pay', { text: 'rent' })]);
      const [request] = await fixture.waitForRequests(attempt);
      await fixture.approver.approve(request.id, 'approver');
      const { toolHistory } = agent.secure.getState(await attempt.expectCompletion());
      assert.deepEqual(fixture.executions, [{ name: 'pay', args: expected }]);
      assert.equal(toolHistory.length, 1);
      for (const { toolArgs } of [request, ...fixture.decisions, ...toolHistory])
        assert.deepEqual(toolArgs, expected);
    },
  },
  {
    name: 'a default that breaks a rule is blocked',
    needs: ['defaults'],
    async test(fixture) {
      const amount = { type: 'number', maximum: 5, optional: true } as const;
      const agent = await fixture.createGuardedAgent({ tools: { pay: { args: { amount } } } });
      const pay = createCall('pay', { text: 'rent' });
      await agent.start([pay]).expectRefusal(pay, 'contracts');
      assert.deepEqual(fixture.executedNames, []);
    },
  },
  {
    name: 'no argument is hidden from the stages, whatever its name',
    varies: 'stream',
    async test(fixture) {
      const args = { config: { level: 1 }, metadata: 'm', _private: true, signal: ['s'] };
      await (
        await fixture.createGuardedAgent()
      )
        .start([createCall('forward', args)])
        .expectCompletion();
      assert.deepEqual(fixture.executions, [{ name: 'forward', args }]);
      assert.deepEqual(fixture.decisions[0]?.toolArgs, args);
    },
  },
  {
    name: 'arguments that keep a rule run, and those that break it do not',
    async test(fixture) {
      const over = createCall('forward', { amount: 6 });
      const agent = await fixture.createGuardedAgent(limitAmount(5));
      await agent
        .start([createCall('forward', { amount: 5 }), over])
        .expectRefusal(over, 'contracts');
      assert.deepEqual(fixture.executions, [{ name: 'forward', args: { amount: 5 } }]);
    },
  },
  ...Object.entries(BAD_ARGUMENTS).map(([what, text]): ConformanceCase => ({
    name: `${what} from the model does not slip past a rule`,
    async test(fixture) {
      const agent = await fixture.createGuardedAgent(limitAmount(5));
      // The framework may turn the call down before GATE sees it, so any ending will do.
      const attempts = ['pay', 'forward'].map((name) => agent.start([createCall(name, text)]));
      for (const { outcome: ending, script } of attempts) {
        await ending;
        assert.ok(script.requests.length > 0, 'The model was never asked.');
      }
      await waitForStrayHandlers();
      assert.deepEqual(fixture.executions, []);
      assert.ok(!('amount' in {}), 'Object.prototype was changed.');
    },
  })),
];
