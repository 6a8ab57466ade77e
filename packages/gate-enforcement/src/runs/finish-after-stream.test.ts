import { setTimeout as sleep } from 'node:timers/promises';
import { expect, it, vi } from 'vitest';
import { createGuardedFixture, getCallOutcome } from '../test-support/guarded-fixture.ts';

const readAll = (stream) => Array.fromAsync(stream);
const toBytes = (chunks) => ReadableStream.from(chunks).pipeThrough(new TextEncoderStream());

it.each([
  ['an async generator', (chunks) => chunks, readAll],
  ['a ReadableStream', (chunks) => ReadableStream.from(chunks), readAll],
  ['a Response', (chunks) => new Response(toBytes(chunks)), (response) => response.text()],
  [
    'a result with `completed`',
    (chunks) => ({ completed: readAll(chunks) }),
    (result) => result.completed,
  ],
  [
    'a result with `consumeStream`',
    (chunks) => ({ consumeStream: () => readAll(chunks) }),
    () => {},
  ],
])('keeps the run of withRun open until %s ends', async (_name, createStream, read) => {
  const { enforcement, createTool, executions } = createGuardedFixture();
  const search = createTool('search');
  let callLate;
  async function* generateChunks() {
    for (const page of [1, 2]) yield await sleep(5).then(() => search({ page }));
    const { run } = enforcement;
    callLate = () => run.enter(() => search({ page: 3 }));
  }
  const stream = await enforcement.withRun({ userId: 'user-1' }, () =>
    createStream(generateChunks()),
  );
  await read(stream);
  await vi.waitUntil(() => enforcement.getStateByResult(stream).phase === 'ANSWERING', 20_000);
  expect(enforcement.getStateByResult(stream)).toMatchObject({ userId: 'user-1', stepCount: 2 });
  expect(await getCallOutcome(callLate)).toBe('dfa/phase');
  expect(executions).toHaveLength(2);
});
