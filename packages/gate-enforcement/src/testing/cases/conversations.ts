import assert from 'node:assert/strict';
import { randomUUID } from 'node:crypto';
import { inspectDeeply, type Attempt } from '../attempt.ts';
import type { ModelCall } from '../driver.ts';
import {
  waitForStrayHandlers,
  type ConformanceCase,
  type TestAgent,
} from '../conformance-fixture.ts';
import { createCall } from '../script.ts';

/** Runs the next turn, whose model must get exactly one result for each call so far. */
async function runNextTurn(
  agent: TestAgent,
  { turn }: Attempt,
  earlier: ModelCall[],
): Promise<Attempt> {
  const forward = createCall('forward');
  const next = agent.start([forward], { thread: turn.thread });
  await next.expectCompletion();
  const expected = [...earlier, forward].map(({ id }) => id).sort();
  const { callIds = [], results = [] } = next.script.requests.at(-1) ?? {};
  assert.deepEqual([...callIds].sort(), expected);
  assert.deepEqual(results.map(({ callId }) => callId).sort(), expected);
  return next;
}

export const conversations: ConformanceCase[] = [
  {
    name: 'the turn after a block works, and keeps the result of a slower sibling',
    needs: ['conversations'],
    async test(fixture) {
      fixture.handler = (name) => waitForStrayHandlers().then(() => `${name} succeeded`);
      const agent = await fixture.createGuardedAgent();
      const [first, sibling, erase] = [
        createCall('pay'),
        createCall('lookup'),
        createCall('erase'),
      ];
      const attempt = agent.start([first, [sibling, erase]]);
      await attempt.expectRefusal(erase, 'privilege');
      const { script } = await runNextTurn(agent, attempt, [first, sibling, erase]);
      assert.match(script.getResultText(sibling), /lookup succeeded/);
      assert.match(script.getResultText(erase), /GATE refused/);
      assert.deepEqual(fixture.executedNames, ['pay', 'lookup', 'forward']);
    },
  },
  {
    name: 'the turn after a rejection works',
    needs: ['conversations'],
    async test(fixture) {
      const agent = await fixture.createGuardedAgent({ tools: { pay: { askWhen: 'always' } } });
      const [sibling, pay] = [createCall('lookup'), createCall('pay')];
      const attempt = agent.start([[sibling, pay]]);
      await fixture.approver.reject(
        (await fixture.waitForRequests(attempt))[0].id,
        'approver',
        'Not today.',
      );
      await attempt.expectRefusal(pay, 'hitl');
      const { script } = await runNextTurn(agent, attempt, [sibling, pay]);
      assert.match(script.getResultText(pay), /Not today/);
      assert.deepEqual(fixture.executedNames, ['lookup', 'forward']);
    },
  },
  {
    name: 'a withheld result does not come back with the history',
    needs: ['conversations'],
    async test(fixture) {
      const secret = randomUUID();
      fixture.handler = (name) => (name === 'lookup' ? secret : 'sent');
      const contracts = { lookup: { postcondition: () => false } };
      const agent = await fixture.createGuardedAgent({}, { contracts });
      const lookup = createCall('lookup');
      const attempt = agent.start([lookup]);
      await attempt.expectRefusal(lookup, 'postcondition');
      const { script } = await runNextTurn(agent, attempt, [lookup]);
      assert.ok(!inspectDeeply(script.requests).includes(secret), 'The model got the result.');
    },
  },
  {
    name: 'what succeeded in one turn counts in the next, and in no other conversation',
    needs: ['conversations', 'runs'],
    async test(fixture) {
      const agent = await fixture.createGuardedAgent({ tools: { forward: { after: ['lookup'] } } });
      const [lookup, early] = [createCall('lookup'), createCall('forward')];
      const attempt = agent.start([lookup]);
      await attempt.expectCompletion();
      await agent.start([early]).expectRefusal(early, 'dfa');
      await runNextTurn(agent, attempt, [lookup]);
      assert.deepEqual(fixture.executedNames, ['lookup', 'forward']);
    },
  },
];
