import assert from 'node:assert/strict';
import { ConfigError } from '@guarded-agents/gate-core';
import type { ConformanceCase, PolicyOverrides } from '../conformance-fixture.ts';
import { createCall } from '../script.ts';

const INVALID_SETTINGS: Record<string, { rules?: object; options?: object; says: RegExp }> = {
  'an unknown key': { rules: { onBlok: 'throw' }, says: /onBlok.*onBlock/ },
  'an unknown key of a tool': {
    rules: { tools: { pay: { askWen: 'always' } } },
    says: /tools\.pay\.askWen.*askWhen/,
  },
  'an unknown check': { rules: { enabledChecks: ['privilige'] }, says: /privilige.*privilege/ },
  'a rule for a check that is off': {
    rules: { enabledChecks: ['privilege'], tools: { pay: { askWhen: 'always' } } },
    says: /askWhen.*switched off/,
  },
  'an unknown option': { options: { aprovalQueue: {} }, says: /aprovalQueue.*approvalQueue/ },
  'shadow mode that nobody would see': {
    rules: { mode: 'shadow' },
    options: { onDecision: undefined },
    says: /onDecision/,
  },
};

export const settings: ConformanceCase[] = [
  ...Object.entries(INVALID_SETTINGS).map(
    ([defect, { rules, options, says }]): ConformanceCase => ({
      name: `${defect} is a ConfigError at wrapping`,
      needs: options ? ['options'] : [],
      varies: 'nothing',
      async test(fixture) {
        await assert.rejects(
          fixture.createGuardedAgent(rules as PolicyOverrides, options),
          (error) => error instanceof ConfigError && says.test(error.message),
        );
      },
    }),
  ),
  {
    name: 'shadow mode reports its decisions, and refuses, withholds and asks nothing',
    async test(fixture) {
      const agent = await fixture.createGuardedAgent(
        { mode: 'shadow', tools: { pay: { askWhen: 'always' } } },
        { contracts: { lookup: { postcondition: () => false } } },
      );
      const calls = [createCall('erase'), createCall('pay'), createCall('lookup')];
      const attempt = agent.start(calls);
      await attempt.expectCompletion();
      for (const made of calls) assert.match(attempt.script.getResultText(made), /succeeded/);
      assert.deepEqual(fixture.queue.createdRequests, []);
      assert.deepEqual(
        fixture.decisions.map(({ toolName, decision }) => `${toolName} ${decision}`),
        ['erase block', 'pay escalate', 'lookup allow', 'lookup block'],
      );
    },
  },
];
