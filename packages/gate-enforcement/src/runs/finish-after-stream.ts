import { isPromise } from '@guarded-agents/gate-core/internal';
import { isAsyncGenerator } from '../adapter/execute-call.ts';
import type { Run } from './run.ts';

/** How the agent frameworks' stream results report their end. */
interface StreamResult {
  readonly completed?: unknown;
  consumeStream?(): unknown;
}

/** Ends a run once the value that its work returned can make no more calls. */
export async function finishAfterStream<T>(run: Run, value: T): Promise<T> {
  if (isAsyncGenerator(value)) return readInRun(run, value) as T;
  if (value instanceof ReadableStream) return ReadableStream.from(readInRun(run, value)) as T;
  if (value instanceof Response && value.body)
    return new Response(ReadableStream.from(readInRun(run, value.body)), value) as T;
  const result = value as StreamResult | undefined;
  const ended = isPromise(result?.completed)
    ? result.completed
    : run.enter(() => result?.consumeStream?.());
  const finish = (): unknown => run.finish();
  if (isPromise(ended)) void Promise.resolve(ended).then(finish, finish);
  else await finish();
  return value;
}

async function* readInRun<T>(run: Run, source: AsyncIterable<T>): AsyncGenerator<T, unknown> {
  const iterator = source[Symbol.asyncIterator]();
  try {
    for (;;) {
      const step = await run.withRunTimeout(run.enter(() => iterator.next()));
      if (step.done) return step.value;
      yield step.value;
    }
  } finally {
    await run.finish();
    if (!run.timeout?.error) await iterator.return?.();
  }
}
