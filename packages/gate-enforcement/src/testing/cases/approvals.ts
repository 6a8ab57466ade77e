import assert from 'node:assert/strict';
import { waitForStrayHandlers, type ConformanceCase } from '../conformance-fixture.ts';
import { createCall } from '../script.ts';

const ASK = { tools: { pay: { askWhen: 'always' } } } as const;

export const approvals: ConformanceCase[] = [
  {
    name: 'a call waits for its approval, and then runs once',
    async test(fixture) {
      const pay = createCall('pay');
      const attempt = (await fixture.createGuardedAgent(ASK)).start([pay]);
      const [request] = await fixture.waitForRequests(attempt);
      assert.equal(request.toolName, 'pay');
      assert.deepEqual(fixture.executedNames, []);
      await fixture.approver.approve(request.id, 'approver');
      await fixture.waitUntil(
        attempt,
        () => attempt.ended || fixture.queue.createdRequests.length > 1,
      );
      assert.equal(
        fixture.queue.createdRequests.length,
        1,
        'An approver was asked twice about one call.',
      );
      await attempt.expectCompletion();
      assert.deepEqual(fixture.executedNames, ['pay']);
      assert.match(attempt.script.getResultText(pay), /pay succeeded/);
    },
  },
  {
    name: 'the same call made again needs an approval of its own',
    async test(fixture) {
      const again = createCall('pay');
      const attempt = (await fixture.createGuardedAgent(ASK)).start([createCall('pay'), again]);
      await fixture.approver.approve((await fixture.waitForRequests(attempt))[0].id, 'approver');
      await fixture.approver.reject((await fixture.waitForRequests(attempt))[0].id, 'approver');
      await attempt.expectRefusal(again, 'hitl');
      assert.deepEqual(fixture.executedNames, ['pay']);
    },
  },
  {
    name: 'of two calls that wait together, only the approved one runs',
    async test(fixture) {
      const first = createCall('pay', { text: 'first', amount: 1 });
      const second = createCall('pay', { text: 'second', amount: 2 });
      const attempt = (await fixture.createGuardedAgent(ASK)).start([[first, second]]);
      const requests = await fixture.waitForRequests(attempt, 2);
      const findRequestId = (text: string): string =>
        requests.find(({ toolArgs }) => toolArgs.text === text)?.id ?? '';
      await fixture.approver.approve(findRequestId('second'), 'approver');
      await fixture.waitUntil(attempt, () => fixture.executions.length > 0);
      await fixture.approver.reject(findRequestId('first'), 'approver');
      await attempt.expectRefusal(first, 'hitl');
      assert.deepEqual(fixture.executions, [{ name: 'pay', args: { text: 'second', amount: 2 } }]);
    },
  },
  {
    name: 'an approved call that fails is not tried again',
    varies: 'stream',
    async test(fixture) {
      fixture.handler = () => Promise.reject(new Error('The bank is closed.'));
      const attempt = (await fixture.createGuardedAgent(ASK)).start([createCall('pay')]);
      await fixture.approver.approve((await fixture.waitForRequests(attempt))[0].id, 'approver');
      await attempt.outcome;
      await waitForStrayHandlers();
      assert.deepEqual(fixture.executedNames, ['pay']);
    },
  },
];
