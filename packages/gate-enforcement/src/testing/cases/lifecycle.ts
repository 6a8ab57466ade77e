import assert from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';
import { GateTimeoutError } from '@guarded-agents/gate-core';
import { disableAgent } from '../../stops/emergency-stop.ts';
import { waitForStrayHandlers, type ConformanceCase } from '../conformance-fixture.ts';
import { createCall } from '../script.ts';

const ASK = { tools: { pay: { askWhen: 'always' } } } as const;

export const lifecycle: ConformanceCase[] = [
  {
    name: 'getState gives the steps of the run that returned or threw',
    needs: ['runs'],
    async test(fixture) {
      const agent = await fixture.createGuardedAgent();
      fixture.handler = () => `phase ${agent.secure.getState().phase}`;
      const args = { text: 'order', amount: 3 };
      const [lookup, erase] = [createCall('lookup', args), createCall('erase')];
      const attempt = agent.start([lookup, erase], { identity: { context: { plan: 'free' } } });
      const state = agent.secure.getState(await attempt.expectRefusal(erase, 'privilege'));
      assert.match(attempt.script.getResultText(lookup), /phase ACTING/);
      assert.deepEqual(
        [state.phase, state.stepCount, state.context],
        ['ANSWERING', 1, { plan: 'free' }],
      );
      assert.deepEqual(
        state.toolHistory.map(({ toolName, toolArgs, outcome }) => [toolName, toolArgs, outcome]),
        [['lookup', args, 'succeeded']],
      );
      assert.deepEqual(agent.secure.getState().toolHistory, []);
    },
  },
  {
    name: 'a handler that fails does not count as having succeeded',
    async test(fixture) {
      fixture.handler = () => Promise.reject(new Error('No such order.'));
      const agent = await fixture.createGuardedAgent({ tools: { pay: { after: ['lookup'] } } });
      await agent.start([createCall('lookup'), createCall('pay')]).outcome;
      assert.deepEqual(fixture.executedNames, ['lookup']);
    },
  },
  {
    name: 'a run that outlasts timeoutSeconds rejects, and its late call does not run',
    needs: ['runs'],
    async test(fixture) {
      const { promise: late, resolve: reply } = Promise.withResolvers<void>();
      fixture.beforeReply = () => late;
      const agent = await fixture.createGuardedAgent({ timeoutSeconds: 0.05 });
      const error = await agent.start([createCall('pay')]).expectRejection();
      if (!(error instanceof GateTimeoutError)) throw error;
      reply();
      await waitForStrayHandlers();
      assert.deepEqual(fixture.executedNames, []);
    },
  },
  {
    name: 'a wait for an approver does not count towards timeoutSeconds',
    needs: ['runs'],
    varies: 'nothing',
    async test(fixture) {
      const attempt = (await fixture.createGuardedAgent({ ...ASK, timeoutSeconds: 2 })).start([
        createCall('pay'),
      ]);
      const [request] = await fixture.waitForRequests(attempt);
      await sleep(2000);
      await fixture.approver.approve(request.id, 'approver');
      await attempt.expectCompletion();
      assert.deepEqual(fixture.executedNames, ['pay']);
    },
  },
  {
    name: 'an abort during a wait withdraws the request, and the handler does not run',
    async test(fixture) {
      const controller = new AbortController();
      const attempt = (await fixture.createGuardedAgent(ASK)).start([createCall('pay')], {
        signal: controller.signal,
      });
      await fixture.waitForRequests(attempt);
      controller.abort();
      await attempt.outcome;
      await waitForStrayHandlers();
      assert.deepEqual(await fixture.approver.pending(), []);
      assert.deepEqual(fixture.executedNames, []);
    },
  },
  {
    name: 'an emergency stop blocks the next call of a run, even in shadow mode',
    varies: 'nothing',
    async test(fixture) {
      fixture.handler = async () => {
        await disableAgent(fixture.store, { agentId: 'conformance', operatorId: 'operator' });
        return 'found';
      };
      const pay = createCall('pay');
      const agent = await fixture.createGuardedAgent({ mode: 'shadow' });
      await agent.start([createCall('lookup'), pay]).expectRefusal(pay, 'monitor');
      assert.deepEqual(fixture.executedNames, ['lookup']);
    },
  },
  {
    name: 'terminate ends a wait, and no handler runs afterwards',
    async test(fixture) {
      const agent = await fixture.createGuardedAgent(ASK);
      const attempt = agent.start([createCall('pay'), createCall('lookup')]);
      await fixture.waitForRequests(attempt);
      await agent.secure.terminate();
      await attempt.outcome;
      await agent.start([createCall('lookup')]).outcome;
      await waitForStrayHandlers();
      assert.deepEqual(await fixture.approver.pending(), []);
      assert.deepEqual(fixture.executedNames, []);
    },
  },
  {
    name: 'terminate stops a run that is under way',
    needs: ['runs'],
    async test(fixture) {
      const agent = await fixture.createGuardedAgent();
      fixture.handler = async () => {
        await agent.secure.terminate();
        return 'found';
      };
      await agent.start([createCall('lookup'), createCall('pay')]).expectRejection();
      assert.deepEqual(fixture.executedNames, ['lookup']);
    },
  },
];
