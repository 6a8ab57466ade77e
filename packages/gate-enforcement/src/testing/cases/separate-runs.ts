import assert from 'node:assert/strict';
import type { AgentState, ToolAction } from '@guarded-agents/gate-core';
import { waitForStrayHandlers, type ConformanceCase } from '../conformance-fixture.ts';
import { createCall } from '../script.ts';

const limitSteps = (maxSteps: number) => ({ agentProfile: { resourceBudget: { maxSteps } } });

export const separateRuns: ConformanceCase[] = [
  {
    name: '200 concurrent runs keep their own state',
    needs: ['runs'],
    varies: 'stream',
    async test(fixture) {
      const precondition = ({ toolArgs }: ToolAction, state: Readonly<AgentState>): boolean =>
        state.userId === toolArgs.text && state.context.owner === toolArgs.text;
      const agent = await fixture.createGuardedAgent(limitSteps(2), {
        contracts: { lookup: { precondition } },
      });
      fixture.handler = () =>
        waitForStrayHandlers().then(() => `seen by ${agent.secure.getState().userId}.`);
      const runs = Array.from({ length: 200 }, async (_, index) => {
        const userId = `user-${index}`;
        const calls = [1, 2].map((amount) => createCall('lookup', { text: userId, amount }));
        const attempt = agent.start(calls, { identity: { userId, context: { owner: userId } } });
        const state = agent.secure.getState(await attempt.expectCompletion());
        assert.equal(state.stepCount, 2);
        assert.deepEqual(
          state.toolHistory.map(({ toolArgs }) => toolArgs.text),
          [userId, userId],
        );
        for (const made of calls)
          assert.ok(attempt.script.getResultText(made).includes(`seen by ${userId}.`));
      });
      await Promise.all(runs);
      assert.equal(fixture.executions.length, 400);
      assert.equal(agent.secure.getState().stepCount, 0);
    },
  },
  {
    name: '20 parallel calls under maxSteps: 5 run exactly 5 handlers',
    async test(fixture) {
      fixture.handler = () => waitForStrayHandlers().then(() => 'found');
      // An asynchronous check lets all 20 be evaluated before any is admitted.
      const precondition = (): Promise<boolean> => Promise.resolve(true);
      const agent = await fixture.createGuardedAgent(limitSteps(5), {
        contracts: { lookup: { precondition } },
      });
      const calls = Array.from({ length: 20 }, (_, amount) =>
        createCall('lookup', { text: 'a', amount }),
      );
      const attempt = agent.start([calls]);
      await attempt.outcome;
      await waitForStrayHandlers();
      assert.equal(fixture.executions.length, 5);
      const amounts = new Set(fixture.executions.map(({ args }) => args.amount));
      for (const refused of calls.filter((_, amount) => !amounts.has(amount)))
        await attempt.expectRefusal(refused, 'dfa');
    },
  },
  {
    name: 'an asynchronous precondition sees each parallel call that was admitted before',
    varies: 'stream',
    async test(fixture) {
      const precondition = async (_action: ToolAction, state: Readonly<AgentState>) => {
        const isFirst = state.toolHistory.length === 0;
        await waitForStrayHandlers();
        return isFirst || 'One refund a run.';
      };
      const agent = await fixture.createGuardedAgent({}, { contracts: { pay: { precondition } } });
      const calls = [1, 2, 3].map((amount) => createCall('pay', { text: 'refund', amount }));
      await agent.start([calls]).expectCompletion();
      assert.deepEqual(fixture.executedNames, ['pay']);
    },
  },
  {
    name: 'a run starts with a fresh budget, and another’s block does not end it',
    needs: ['runs'],
    async test(fixture) {
      const agent = await fixture.createGuardedAgent(limitSteps(1));
      const over = createCall('pay');
      const [blocked, beside] = [
        agent.start([createCall('lookup'), over]),
        agent.start([createCall('lookup')]),
      ];
      await blocked.expectRefusal(over, 'dfa');
      await beside.expectCompletion();
      await agent.start([createCall('lookup')]).expectCompletion();
      assert.deepEqual(fixture.executedNames, ['lookup', 'lookup', 'lookup']);
    },
  },
  {
    name: 'users with the same conversation id share nothing',
    needs: ['runs'],
    async test(fixture) {
      const agent = await fixture.createGuardedAgent({ tools: { pay: { after: ['lookup'] } } });
      const as = (userId: string) => ({ identity: { userId, conversationId: 'same' } });
      await agent.start([createCall('lookup')], as('user-1')).expectCompletion();
      const pay = createCall('pay');
      await agent.start([pay], as('user-2')).expectRefusal(pay, 'dfa');
      await agent.start([createCall('pay')], as('user-1')).expectCompletion();
      assert.deepEqual(fixture.executedNames, ['lookup', 'pay']);
    },
  },
];
