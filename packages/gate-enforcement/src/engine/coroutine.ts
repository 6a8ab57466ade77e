import type { MaybePromise } from '@guarded-agents/gate-core';
import { isPromise, withTimeout } from '@guarded-agents/gate-core/internal';

/**
 * A function that yields each promise that it has to await. The engine is written as coroutines,
 * so that synchronous guards and asynchronous stores drive the same code.
 */
export type Coroutine<T> = Generator<Promise<unknown>, T, unknown>;

export class DeadlineExceededError extends Error {}
export class SynchronousAwaitError extends Error {}

/** `await` for coroutines. It throws once `deadline`, in milliseconds since the epoch, has passed. */
export function* awaitWithDeadline<T>(value: MaybePromise<T>, deadline?: number): Coroutine<T> {
  if (!isPromise(value)) return value;
  if (deadline === undefined) return (yield value) as T;
  return (yield withTimeout(value, deadline - Date.now(), () => {
    throw new DeadlineExceededError('The deadline was exceeded.');
  })) as T;
}

/** Runs a coroutine to its end. The result is a promise only if the coroutine yields one. */
export function runCoroutine<T>(coroutine: Coroutine<T>, step = coroutine.next()): MaybePromise<T> {
  if (step.done) return step.value;
  return Promise.resolve(step.value).then(
    (value) => runCoroutine(coroutine, coroutine.next(value)),
    (error: unknown) => runCoroutine(coroutine, coroutine.throw(error)),
  );
}

/** Runs a coroutine without awaiting: each yield throws `SynchronousAwaitError` inside it. */
export function runCoroutineSync<T>(coroutine: Coroutine<T>, step = coroutine.next()): T {
  while (!step.done) {
    Promise.resolve(step.value).catch(() => undefined);
    step = coroutine.throw(new SynchronousAwaitError('A synchronous call cannot await a promise.'));
  }
  return step.value;
}
