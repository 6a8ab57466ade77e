import assert from 'node:assert/strict';
import { randomUUID } from 'node:crypto';
import { inspectDeeply } from '../attempt.ts';
import type { ConformanceCase } from '../conformance-fixture.ts';
import { createCall } from '../script.ts';

const POSTCONDITIONS: Record<string, () => boolean | Promise<boolean>> = {
  'does not hold': () => false,
  'answers late': () => new Promise((resolve) => setTimeout(resolve, 10, false)),
  throws: () => assert.fail('This check is broken.'),
};

export const withheldOutput: ConformanceCase[] = [
  ...Object.entries(POSTCONDITIONS).map(([how, postcondition]): ConformanceCase => ({
    name: `a result whose postcondition ${how} is seen nowhere`,
    async test(fixture) {
      const secret = randomUUID();
      fixture.handler = (name) => (name === 'lookup' ? secret : 'harmless');
      const agent = await fixture.createGuardedAgent(
        {},
        { contracts: { lookup: { postcondition } } },
      );
      const lookup = createCall('lookup');
      const attempt = agent.start([createCall('pay'), lookup]);
      const ending = await attempt.expectRefusal(lookup, 'postcondition');
      assert.deepEqual(fixture.executedNames, ['pay', 'lookup']);
      assert.ok(
        !inspectDeeply(attempt.script.requests).includes(secret),
        'The model got the result.',
      );
      assert.ok(!inspectDeeply(ending).includes(secret), 'The caller got the result.');
      const events = inspectDeeply(attempt.events);
      assert.ok(!events.includes(secret), 'The stream held the result.');
      if (fixture.variant.stream)
        assert.ok(events.includes('harmless'), 'The driver reports no event that holds a result.');
    },
  })),
  {
    name: 'the text of a handler’s error is checked like a result',
    async test(fixture) {
      const secret = randomUUID();
      fixture.handler = () => Promise.reject(new Error(`Cannot connect with ${secret}.`));
      const postcondition = (result: unknown): boolean => !inspectDeeply(result).includes(secret);
      const agent = await fixture.createGuardedAgent(
        {},
        { contracts: { lookup: { postcondition } } },
      );
      const lookup = createCall('lookup');
      const attempt = agent.start([lookup]);
      const outcome = await attempt.expectRefusal(lookup, 'postcondition');
      assert.deepEqual(fixture.executedNames, ['lookup']);
      assert.ok(
        !inspectDeeply([attempt.script.requests, attempt.events, outcome]).includes(secret),
      );
    },
  },
  {
    name: 'a postcondition gets the result as the handler returned it',
    varies: 'stream',
    async test(fixture) {
      const postcondition = (result: unknown): boolean =>
        inspectDeeply(result).includes('lookup succeeded');
      const agent = await fixture.createGuardedAgent(
        {},
        { contracts: { lookup: { postcondition } } },
      );
      const lookup = createCall('lookup');
      const attempt = agent.start([lookup]);
      await attempt.expectCompletion();
      assert.match(attempt.script.getResultText(lookup), /lookup succeeded/);
    },
  },
];
