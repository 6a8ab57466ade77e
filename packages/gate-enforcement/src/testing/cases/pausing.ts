import assert from 'node:assert/strict';
import { AdapterError, ConfigError } from '@guarded-agents/gate-core';
import type { Pause } from '../../runs/run-results.ts';
import { disableAgent, enableAgent } from '../../stops/emergency-stop.ts';
import type { Attempt } from '../attempt.ts';
import type {
  ConformanceCase,
  PolicyOverrides,
  ConformanceFixture,
} from '../conformance-fixture.ts';
import { createCall, type Replies } from '../script.ts';

const PAUSE: PolicyOverrides = { onEscalate: 'pause', tools: { pay: { askWhen: 'always' } } };

async function expectPause(fixture: ConformanceFixture, attempt: Attempt): Promise<Pause> {
  const pause = fixture.driver.pauseOf?.(await attempt.getResult());
  assert.ok(pause, 'The run should have paused.');
  return pause;
}

/** Runs to a pause. Each resume is on a newly built and wrapped agent, as after a restart. */
async function runUntilPause(fixture: ConformanceFixture, replies: Replies, rules = PAUSE) {
  const agent = await fixture.createGuardedAgent(rules);
  const attempt = agent.start(replies, {
    identity: { userId: 'user-1', context: { plan: 'free' } },
  });
  const { runId, requests } = await expectPause(fixture, attempt);
  await agent.secure.terminate();
  const resume = async (currentRules = rules) => {
    const fresh = await fixture.createGuardedAgent(currentRules);
    return Object.assign(fresh.resume(runId, attempt), { secure: fresh.secure });
  };
  return { runId, requests, id: requests[0]?.id ?? '', resume };
}

const cases: ConformanceCase[] = [
  {
    name: 'an approved call runs once after a restart, and finished calls do not run again',
    async test(fixture) {
      const calls = [
        createCall('lookup'),
        createCall('forward'),
        createCall('pay', { text: 'rent', amount: 7 }),
      ];
      const { requests, id, resume } = await runUntilPause(fixture, [
        calls.slice(0, 1),
        calls.slice(1),
      ]);
      assert.deepEqual(
        requests.map(({ toolName, toolArgs }) => [toolName, toolArgs]),
        [['pay', { text: 'rent', amount: 7 }]],
      );
      assert.ok(!fixture.executedNames.includes('pay'));
      await fixture.approver.approve(id, 'approver');
      const resumed = await resume();
      const result = await resumed.expectCompletion();
      assert.equal(fixture.driver.pauseOf?.(result), undefined);
      assert.deepEqual(fixture.executedNames.sort(), ['forward', 'lookup', 'pay']);
      for (const made of calls) assert.match(resumed.script.getResultText(made), /succeeded/);
      const { stepCount, toolHistory, userId, context } = resumed.secure.getState(result);
      assert.deepEqual(
        [stepCount, toolHistory.length, userId, context],
        [3, 3, 'user-1', { plan: 'free' }],
      );
    },
  },
  {
    name: 'resuming twice, at once or later, runs the handler once',
    varies: 'stream',
    async test(fixture) {
      const { id, resume } = await runUntilPause(fixture, [createCall('pay')]);
      await fixture.approver.approve(id, 'approver');
      const attempts = await Promise.all([resume(), resume()]);
      const endings = await Promise.all(attempts.map(({ outcome: ending }) => ending));
      assert.equal(endings.filter(({ failed }) => !failed).length, 1);
      assert.ok((await (await resume()).expectRejection()) instanceof AdapterError);
      assert.deepEqual(fixture.executedNames, ['pay']);
    },
  },
  {
    name: 'resuming too early runs nothing, asks nobody again and loses nothing',
    varies: 'stream',
    async test(fixture) {
      const { runId, id, resume } = await runUntilPause(fixture, [
        [createCall('lookup'), createCall('pay')],
      ]);
      const again = await expectPause(fixture, await resume());
      assert.deepEqual([again.runId, again.requests.map((request) => request.id)], [runId, [id]]);
      assert.ok(!fixture.executedNames.includes('pay'));
      assert.deepEqual(await fixture.store.listResumableRuns('conformance'), []);
      await fixture.approver.approve(id, 'approver');
      assert.deepEqual(await fixture.store.listResumableRuns('conformance'), [runId]);
      await (await resume()).expectCompletion();
      assert.deepEqual(fixture.executedNames.sort(), ['lookup', 'pay']);
      assert.equal(fixture.queue.createdRequests.length, 1);
    },
  },
  {
    name: 'a rejected call does not run, even if the policy no longer asks',
    async test(fixture) {
      const pay = createCall('pay');
      const { id, resume } = await runUntilPause(fixture, [pay]);
      await fixture.approver.reject(id, 'approver');
      await (await resume({ onEscalate: 'pause' })).expectRefusal(pay, 'hitl');
      assert.deepEqual(fixture.executedNames, []);
    },
  },
  {
    name: 'an unanswered call stays paused, even if the policy no longer asks',
    varies: 'stream',
    async test(fixture) {
      const { resume } = await runUntilPause(fixture, [createCall('pay')]);
      await expectPause(fixture, await resume({ onEscalate: 'pause' }));
      assert.deepEqual(fixture.executedNames, []);
    },
  },
  {
    name: 'an approved call is evaluated again under the current policy',
    async test(fixture) {
      const pay = createCall('pay');
      const { id, resume } = await runUntilPause(fixture, [pay]);
      await fixture.approver.approve(id, 'approver');
      const currentRules = {
        onEscalate: 'pause',
        agentProfile: { allowedTools: ['lookup'] },
      } as const;
      await (await resume(currentRules)).expectRefusal(pay, 'privilege');
      assert.deepEqual(fixture.executedNames, []);
    },
  },
  {
    name: 'an approval does not count once the policy names other approvers',
    varies: 'stream',
    async test(fixture) {
      const { id, resume } = await runUntilPause(fixture, [createCall('pay')]);
      await fixture.approver.approve(id, 'intern');
      const pay = { askWhen: 'always', approvers: { ids: ['cfo'] } } as const;
      const stricter = { ...PAUSE, tools: { pay } };
      const { requests } = await expectPause(fixture, await resume(stricter));
      assert.deepEqual(fixture.executedNames, []);
      assert.deepEqual(
        requests.map(({ approvers }) => approvers),
        [[{ ids: ['cfo'] }]],
      );
      await fixture.approver.approve(requests[0]?.id ?? '', 'cfo');
      await (await resume(stricter)).expectCompletion();
      assert.deepEqual(fixture.executedNames, ['pay']);
    },
  },
  {
    name: 'a run stays resumable if the store fails before its approved call is admitted',
    async test(fixture) {
      const { store } = fixture;
      const { runId, id, resume } = await runUntilPause(fixture, [createCall('pay')]);
      await fixture.approver.approve(id, 'approver');
      const admit = store.admit.bind(store);
      store.admit = () => assert.fail('The store is down.');
      await (await resume()).expectRejection();
      store.admit = admit;
      assert.deepEqual(fixture.executedNames, []);
      assert.deepEqual(await store.listResumableRuns('conformance'), [runId]);
      await (await resume()).expectCompletion();
      assert.deepEqual(fixture.executedNames, ['pay']);
    },
  },
  {
    name: 'an emergency stop holds a paused run, whose approved call then runs once',
    varies: 'nothing',
    async test(fixture) {
      const stop = { agentId: 'conformance', toolName: 'pay', operatorId: 'operator' };
      const { id, resume } = await runUntilPause(fixture, [createCall('pay')]);
      await fixture.approver.approve(id, 'approver');
      await disableAgent(fixture.store, stop);
      assert.match(String(await (await resume()).expectRejection()), /has disabled/);
      assert.deepEqual(fixture.executedNames, []);
      await enableAgent(fixture.store, stop);
      await (await resume()).expectCompletion();
      assert.deepEqual(fixture.executedNames, ['pay']);
    },
  },
  {
    name: 'a call that paused beside a read is not escalated again over its result',
    varies: 'stream',
    async test(fixture) {
      const pay = { effect: 'send', targets: ['text'], askWhen: 'always' } as const;
      const calls = [createCall('pay', { text: 'eve@outside.test' }), createCall('lookup')];
      const { id, resume } = await runUntilPause(fixture, [calls], { ...PAUSE, tools: { pay } });
      await fixture.approver.approve(id, 'approver');
      await (await resume()).expectCompletion();
      assert.deepEqual(fixture.executedNames.sort(), ['lookup', 'pay']);
    },
  },
  {
    name: 'the budget that was used before the pause stays used',
    async test(fixture) {
      const over = createCall('forward');
      const rules = { ...PAUSE, agentProfile: { resourceBudget: { maxSteps: 2 } } };
      const { id, resume } = await runUntilPause(
        fixture,
        [createCall('lookup'), createCall('pay'), over],
        rules,
      );
      await fixture.approver.approve(id, 'approver');
      await (await resume()).expectRefusal(over, 'dfa');
      assert.deepEqual(fixture.executedNames, ['lookup', 'pay']);
    },
  },
  {
    name: 'two paused calls each get their own answer, given one resume apart',
    async test(fixture) {
      const first = createCall('pay', { text: 'first', amount: 1 });
      const second = createCall('pay', { text: 'second', amount: 2 });
      const { requests, resume } = await runUntilPause(fixture, [[first, second]]);
      const findRequestId = (text: string): string =>
        requests.find(({ toolArgs }) => toolArgs.text === text)?.id ?? '';
      await fixture.approver.approve(findRequestId('second'), 'approver');
      await expectPause(fixture, await resume());
      await fixture.approver.reject(findRequestId('first'), 'approver');
      await (await resume()).expectRefusal(first, 'hitl');
      assert.deepEqual(fixture.executions, [{ name: 'pay', args: { text: 'second', amount: 2 } }]);
    },
  },
  {
    name: 'a resumed run can pause again, and each call has one result',
    varies: 'stream',
    async test(fixture) {
      const calls = [createCall('pay'), createCall('pay')];
      const { id, resume } = await runUntilPause(fixture, calls);
      await fixture.approver.approve(id, 'approver');
      const { requests } = await expectPause(fixture, await resume());
      assert.deepEqual(fixture.executedNames, ['pay']);
      await fixture.approver.approve(requests[0]?.id ?? '', 'approver');
      const last = await resume();
      await last.expectCompletion();
      assert.deepEqual(fixture.executedNames, ['pay', 'pay']);
      for (const made of calls) assert.match(last.script.getResultText(made), /pay succeeded/);
    },
  },
  {
    name: 'pausing with no store is a ConfigError at wrapping',
    varies: 'nothing',
    async test(fixture) {
      const options = { store: undefined, approvalQueue: undefined };
      await assert.rejects(fixture.createGuardedAgent(PAUSE, options), ConfigError);
    },
  },
];

export const pausing = cases.map((entry): ConformanceCase => ({ ...entry, needs: ['pause'] }));
