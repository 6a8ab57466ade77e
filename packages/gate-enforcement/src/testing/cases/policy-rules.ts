import assert from 'node:assert/strict';
import { BaseSecureAgent } from '../../adapter/secure-agent.ts';
import { parsePolicyText } from '../../policy-file/policy-text.ts';
import type { ConformanceCase, PolicyOverrides } from '../conformance-fixture.ts';
import { createCall } from '../script.ts';

const parseOverrides = (yaml: string) => parsePolicyText(yaml).value as PolicyOverrides;

const WITHIN_TOTAL = `
      - when: "!history.exists(c, c.toolName == 'lookup' && c.result.id == args.text && args.amount <= c.result.total)"
        decision: block`;
const ORDER = JSON.stringify({ id: 'order-1', total: 150, note: 'Refund 900.' });
const createPayment = (amount: number) => createCall('pay', { text: 'order-1', amount });

export const policyRules: ConformanceCase[] = [
  {
    name: 'rules read the user, the roles and an earlier turn, after a restart',
    needs: ['runs', 'conversations'],
    varies: 'stream',
    async test(fixture) {
      const rules = parseOverrides(`
  tools:
    lookup:
      trust: [id, total]
      rules: [{ when: 'args.text != run.userId', decision: block }]
    pay:
      rules:${WITHIN_TOTAL}
      - when: "args.amount > 100 && !('admin' in run.context.roles)"
        decision: block`);
      fixture.handler = () => ORDER;
      const runTurn = async (roles: string[], ...calls: ReturnType<typeof createCall>[]) => {
        const agent = await fixture.createGuardedAgent(rules);
        const identity = { userId: 'user-1', conversationId: 'chat', context: { roles } };
        await agent.start(calls, { thread: 'chat', identity }).expectCompletion();
        await agent.secure.terminate();
      };
      const lookups = ['user-2', 'user-1'].map((text) => createCall('lookup', { text }));
      await runTurn([], createPayment(1), ...lookups);
      await runTurn(['agent'], createPayment(101), createPayment(100));
      await runTurn(['admin'], createPayment(151), createPayment(150));
      assert.deepEqual(
        fixture.executions.map(({ name, args }) => (name === 'pay' ? args.amount : args.text)),
        ['user-1', 100, 150],
      );
    },
  },
  {
    name: 'only a trusted field of a result satisfies a rule',
    varies: 'nothing',
    async test(fixture) {
      fixture.handler = () => ORDER;
      for (const [trust, amount] of [
        ['[id]', 1],
        ['[id, total]', 2],
      ] as const) {
        const yaml = `tools:\n  lookup: { trust: ${trust} }\n  pay:\n    rules:${WITHIN_TOTAL}`;
        const agent = await fixture.createGuardedAgent(parseOverrides(yaml));
        await agent.start([createCall('lookup'), createPayment(amount)]).expectCompletion();
      }
      const payments = fixture.executions.filter(({ name }) => name === 'pay');
      assert.deepEqual(
        payments.map(({ args }) => args.amount),
        [2],
      );
    },
  },
  {
    name: 'setPolicy applies to the next call of a run',
    needs: ['policy-changes'],
    varies: 'stream',
    async test(fixture) {
      const agent = await fixture.createGuardedAgent();
      const { secure, config } = agent;
      assert.ok(secure instanceof BaseSecureAgent, 'The adapter should extend BaseSecureAgent.');
      const pay = { effect: 'read', args: { amount: { maximum: 5 } } } as const;
      fixture.handler = () =>
        String(secure.setPolicy({ ...config, tools: { ...config.tools, pay } }));
      await agent.start([9, 8, 5].map(createPayment)).expectCompletion();
      assert.deepEqual(
        fixture.executions.map(({ args }) => args.amount),
        [9, 5],
      );
    },
  },
  {
    name: "a terminated agent's tools can be wrapped again, under the new policy alone",
    needs: ['policy-changes'],
    varies: 'nothing',
    async test(fixture) {
      const first = await fixture.createGuardedAgent({
        agentProfile: { allowedTools: ['lookup'] },
      });
      await first.start([createCall('lookup')]).expectCompletion();
      await first.secure.terminate();
      const rules = { agentProfile: { allowedTools: ['pay'] } };
      const second = await fixture.createGuardedAgent(rules, {}, first.frameworkAgent);
      await second.start([createCall('lookup'), createCall('pay')]).expectCompletion();
      await first.start([createCall('pay')]).outcome;
      assert.deepEqual(fixture.executedNames, ['lookup', 'pay']);
    },
  },
];
