import assert from 'node:assert/strict';
import type { ConformanceCase, ConformanceFixture, TestAgent } from '../conformance-fixture.ts';
import { createCall, type Replies } from '../script.ts';

const RUNS: Record<string, () => Replies> = {
  'no call': () => [],
  'good calls': () => [createCall('lookup'), createCall('forward', { list: [1, { deep: null }] })],
  'parallel calls': () => [[createCall('lookup'), createCall('pay', { text: 'b', amount: 2 })]],
  'arguments that break the schema': () => [createCall('lookup', { text: 7 }), createCall('pay')],
  'malformed JSON': () => [createCall('lookup', '{"text":')],
  'null for arguments': () => [createCall('forward', 'null')],
  'an array for arguments': () => [createCall('forward', '[1]')],
  'a handler that fails': () => [createCall('erase'), createCall('lookup')],
  'a tool that does not exist': () => [createCall('missing')],
};

// A framework may put a stack into the text of an error, and a guard is a frame of it.
const stripStack = (text: string): string => text.replaceAll(/(\n|\\n) +at .*?(?=\n|\\n|$)/g, '');

async function observeTurn(
  fixture: ConformanceFixture,
  agent: TestAgent,
  replies: Replies,
): Promise<object> {
  const attempt = agent.start(replies);
  const { failed, error, text } = await attempt.outcome;
  return {
    failed,
    text,
    error: error instanceof Error ? [error.name, stripStack(error.message)] : error,
    executions: fixture.executions.splice(0),
    // Parallel calls may finish in any order.
    requests: attempt.script.requests.map(({ callIds, results }) => ({
      callIds,
      results: results.map(({ callId, text }) => `${callId} ${stripStack(text)}`).sort(),
    })),
    events: attempt.events.map(({ kind }) => kind),
  };
}

export const transparency: ConformanceCase[] = Object.entries(RUNS).map(
  ([description, createReplies]) => ({
    name: `a run with ${description} equals the bare framework’s`,
    async test(fixture) {
      fixture.handler = (name) =>
        name === 'erase'
          ? Promise.reject(new RangeError('Nothing to erase.'))
          : `${name} succeeded`;
      const replies = createReplies();
      const bare = await observeTurn(fixture, await fixture.createBareAgent(), replies);
      const allowedTools = ['lookup', 'pay', 'erase', 'forward', 'missing'];
      const agent = await fixture.createGuardedAgent({ agentProfile: { allowedTools } });
      assert.deepEqual(await observeTurn(fixture, agent, replies), bare);
    },
  }),
);
