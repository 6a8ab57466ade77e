import assert from 'node:assert/strict';
import { AdapterError } from '@guarded-agents/gate-core';
import { waitForStrayHandlers, type ConformanceCase } from '../conformance-fixture.ts';
import { createCall } from '../script.ts';

export const decisionFirst: ConformanceCase[] = [
  {
    name: 'an allowed call runs once, after its decision, and the model gets its result',
    varies: 'stream',
    async test(fixture) {
      fixture.handler = () => `decisions so far: ${fixture.decisions.length}`;
      const lookup = createCall('lookup');
      const attempt = (await fixture.createGuardedAgent()).start([lookup]);
      await attempt.expectCompletion();
      assert.deepEqual(fixture.executedNames, ['lookup']);
      assert.match(attempt.script.getResultText(lookup), /decisions so far: 1/);
      assert.equal(fixture.decisions.length, 1);
    },
  },
  {
    name: 'a tool that is not allowed does not run',
    async test(fixture) {
      const erase = createCall('erase');
      await (
        await fixture.createGuardedAgent()
      )
        .start([createCall('lookup'), erase])
        .expectRefusal(erase, 'privilege');
      await waitForStrayHandlers();
      assert.deepEqual(fixture.executedNames, ['lookup']);
    },
  },
  {
    name: 'a handler waits for a slow decision',
    async test(fixture) {
      const precondition = (): Promise<boolean> => waitForStrayHandlers().then(() => false);
      const agent = await fixture.createGuardedAgent({}, { contracts: { pay: { precondition } } });
      const pay = createCall('pay');
      await agent.start([pay]).expectRefusal(pay, 'contracts');
      assert.deepEqual(fixture.executedNames, []);
    },
  },
  {
    name: 'a tool that runs at the provider is refused by name, before any request to the model',
    needs: ['hosted'],
    varies: 'stream',
    async test(fixture) {
      fixture.hosted = true;
      fixture.beforeReply = () => assert.fail('The model was asked.');
      await assert.rejects(
        async () => (await fixture.createGuardedAgent()).start([]).getResult(),
        (error) =>
          error instanceof AdapterError &&
          error.message.includes(`${fixture.driver.hostedTool}`) &&
          error.message.includes('unmediatedTools'),
      );
    },
  },
  {
    name: 'unmediatedTools accepts a tool that runs at the provider, and the others stay guarded',
    needs: ['hosted'],
    async test(fixture) {
      fixture.hosted = true;
      const agent = await fixture.createGuardedAgent({
        unmediatedTools: [`${fixture.driver.hostedTool}`],
      });
      const erase = createCall('erase');
      await agent.start([createCall('lookup'), erase]).expectRefusal(erase, 'privilege');
      assert.deepEqual(fixture.executedNames, ['lookup']);
    },
  },
];
