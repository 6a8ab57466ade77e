import assert from 'node:assert/strict';
import type { JsonObject } from '@guarded-agents/gate-core';
import type { Attempt } from '../attempt.ts';
import type { ConformanceCase, ConformanceFixture } from '../conformance-fixture.ts';
import { createCall } from '../script.ts';

type Mode = 'wait' | 'pause';

const ORIGINAL = { text: 'rent', amount: 900 };
const TOOLS = {
  pay: {
    askWhen: { amount: { type: 'number', minimum: 100 }, text: { enum: ['bonus'] } },
    args: { amount: { type: 'number', maximum: 1000 } },
  },
} as const;

/** Approves the request that `attempt` waits for. A paused run then resumes on a new agent. */
async function answerRequest(
  fixture: ConformanceFixture,
  onEscalate: Mode,
  attempt: Attempt,
  toolArgs?: JsonObject,
) {
  const pause =
    onEscalate === 'pause' ? fixture.driver.pauseOf?.(await attempt.getResult()) : undefined;
  const [request] = pause?.requests ?? (await fixture.waitForRequests(attempt));
  assert.ok(request, 'The run should have paused.');
  assert.deepEqual(fixture.executions, []);
  await fixture.approver.approve(request.id, 'approver', undefined, { toolArgs });
  if (!pause) return { request, attempt };
  const restarted = await fixture.createGuardedAgent({ onEscalate, tools: TOOLS });
  return { request, attempt: restarted.resume(pause.runId, attempt) };
}

/** Makes one call of `pay`, and approves it with `toolArgs`. */
async function approveWithEdit(
  fixture: ConformanceFixture,
  onEscalate: Mode,
  toolArgs: JsonObject,
) {
  const call = createCall('pay', ORIGINAL);
  const attempt = (await fixture.createGuardedAgent({ onEscalate, tools: TOOLS })).start([call]);
  return { call, ...(await answerRequest(fixture, onEscalate, attempt, toolArgs)) };
}

function createCases(mode: Mode): ConformanceCase[] {
  const needs = mode === 'pause' ? (['pause'] as const) : [];
  const subject = mode === 'pause' ? 'a paused call' : 'a waiting call';
  const createRefusalCase = (cause: string, toolArgs: JsonObject): ConformanceCase => ({
    name: `${subject} does not run after an edit that ${cause}`,
    needs: [...needs, 'edits'],
    varies: 'nothing',
    async test(fixture) {
      const { call, attempt } = await approveWithEdit(fixture, mode, toolArgs);
      await attempt.expectCompletion();
      assert.match(attempt.script.getResultText(call), /GATE refused.*An approver edited/);
      assert.deepEqual(fixture.executions, []);
    },
  });
  return [
    {
      name: `${subject} runs with the edited arguments, or not at all`,
      needs,
      varies: 'stream',
      async test(fixture) {
        const edited = { text: 'deposit', amount: 50 };
        const { call, request, attempt } = await approveWithEdit(fixture, mode, edited);
        await attempt.expectCompletion();
        const text = attempt.script.getResultText(call);
        if (!fixture.driver.supportsEdits && !request.editable) {
          assert.match(text, /GATE refused/);
          return assert.deepEqual(fixture.executions, []);
        }
        assert.ok(request.editable, 'With supportsEdits, each call needs parseEdit.');
        assert.deepEqual(fixture.executions, [{ name: 'pay', args: edited }]);
        assert.match(text, /an approver edited.*deposit.*pay succeeded/s);
        assert.deepEqual(
          fixture.decisions.map((event) => [event.decision, event.toolArgs, event.requestId]),
          [
            ['escalate', ORIGINAL, request.id],
            ['allow', edited, request.id],
          ],
        );
      },
    },
    {
      name: `the schema fills in the defaults of an edit of ${subject}`,
      needs: [...needs, 'edits', 'defaults'],
      varies: 'nothing',
      async test(fixture) {
        await (await approveWithEdit(fixture, mode, { text: 'fee' })).attempt.expectCompletion();
        assert.deepEqual(fixture.executions, [{ name: 'pay', args: { text: 'fee', amount: 10 } }]);
      },
    },
    {
      name: `the model is told of the edit of ${subject} whose handler fails`,
      needs: [...needs, 'edits'],
      varies: 'nothing',
      async test(fixture) {
        fixture.handler = () => Promise.reject(new Error('The bank is closed.'));
        const { call, attempt } = await approveWithEdit(fixture, mode, { text: 'fee', amount: 5 });
        await attempt.expectCompletion();
        assert.match(attempt.script.getResultText(call), /an approver edited.*fee.*is closed/s);
      },
    },
    {
      name: `a new finding on the edit of ${subject} is asked about, and the edit is kept`,
      needs: [...needs, 'edits'],
      varies: 'nothing',
      async test(fixture) {
        const edited = { text: 'bonus', amount: 5 };
        const { attempt } = await approveWithEdit(fixture, mode, edited);
        const second = await answerRequest(fixture, mode, attempt);
        assert.deepEqual(second.request.toolArgs, edited);
        await second.attempt.expectCompletion();
        assert.deepEqual(fixture.executions, [{ name: 'pay', args: edited }]);
      },
    },
    createRefusalCase('a stage blocks', { text: 'rent', amount: 5000 }),
    createRefusalCase("the tool's schema rejects", { text: 7, amount: 5 }),
  ];
}

export const edits: ConformanceCase[] = [...createCases('wait'), ...createCases('pause')];
