import assert from 'node:assert/strict';
import type { ConformanceCase } from '../conformance-fixture.ts';
import { createCall } from '../script.ts';

const ASK = { tools: { pay: { askWhen: 'always' } } } as const;

export const blockBeatsEscalation: ConformanceCase[] = [
  {
    name: 'nobody is asked about a call that is also blocked',
    async test(fixture) {
      const agent = await fixture.createGuardedAgent(ASK, {
        contracts: { pay: { precondition: () => false } },
      });
      const pay = createCall('pay');
      const attempt = agent.start([pay]);
      await fixture.waitUntil(
        attempt,
        () => attempt.ended || fixture.queue.createdRequests.length > 0,
      );
      assert.deepEqual(fixture.queue.createdRequests, []);
      await attempt.expectRefusal(pay, 'contracts');
      assert.deepEqual(fixture.executedNames, []);
    },
  },
  {
    name: 'an approval does not lift a block that arose during the wait',
    async test(fixture) {
      let open = true;
      const agent = await fixture.createGuardedAgent(ASK, {
        contracts: { pay: { precondition: () => open } },
      });
      const pay = createCall('pay');
      const attempt = agent.start([pay]);
      const [request] = await fixture.waitForRequests(attempt);
      open = false;
      await fixture.approver.approve(request.id, 'approver');
      await attempt.expectRefusal(pay, 'contracts');
      assert.deepEqual(fixture.executedNames, []);
    },
  },
];
