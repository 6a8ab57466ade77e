import assert from 'node:assert/strict';
import type { CodeContract } from '@guarded-agents/gate-core';
import { waitForStrayHandlers, type ConformanceCase } from '../conformance-fixture.ts';
import { createCall } from '../script.ts';

const FAILING_CHECKS: Record<string, () => unknown> = {
  throws: () => assert.fail('This check is broken.'),
  rejects: () => Promise.reject(new Error('This check is broken.')),
  'returns nothing': () => undefined,
  'returns something unknown': () => ({ decision: 'allow' }),
};

export const failClosed: ConformanceCase[] = [
  ...Object.entries(FAILING_CHECKS).map(([defect, precondition]): ConformanceCase => ({
    name: `a check that ${defect} lets no call through`,
    async test(fixture) {
      const agent = await fixture.createGuardedAgent(
        {},
        { contracts: { pay: { precondition } as CodeContract } },
      );
      const pay = createCall('pay');
      await agent.start([pay]).expectRefusal(pay, 'contracts');
      assert.deepEqual(fixture.executedNames, []);
    },
  })),
  {
    name: 'a check that times out lets no call through, even when it passes later',
    async test(fixture) {
      const { promise: late, resolve: pass } = Promise.withResolvers<boolean>();
      const agent = await fixture.createGuardedAgent(
        { checkTimeoutSeconds: 0.05 },
        { contracts: { pay: { precondition: () => late } } },
      );
      const pay = createCall('pay');
      await agent.start([pay]).expectRefusal(pay, 'monitor');
      pass(true);
      await waitForStrayHandlers();
      assert.deepEqual(fixture.executedNames, []);
    },
  },
  {
    name: 'a store that is down lets no call through, and calls run again when it is back',
    async test(fixture) {
      const agent = await fixture.createGuardedAgent();
      const restoreStore = fixture.breakStore('admit');
      const pay = createCall('pay');
      await agent.start([pay]).expectRefusal(pay, 'monitor');
      assert.deepEqual(fixture.executedNames, []);
      restoreStore();
      await agent.start([createCall('pay')]).expectCompletion();
      assert.deepEqual(fixture.executedNames, ['pay']);
    },
  },
  {
    name: 'an escalation with nobody to ask is refused',
    needs: ['options'],
    async test(fixture) {
      const rules = { tools: { pay: { askWhen: 'always' } } } as const;
      const agent = await fixture.createGuardedAgent(rules, { approvalQueue: undefined });
      const pay = createCall('pay');
      await agent.start([pay]).expectRefusal(pay, 'hitl');
      assert.deepEqual(fixture.executedNames, []);
    },
  },
];
