/** Synchronous stages and stores answer directly, so that a decision need not cost a promise. */
export type MaybePromise<T> = T | Promise<T>;

export function isPromise<T>(value: T | PromiseLike<T>): value is Promise<T> {
  return typeof (value as PromiseLike<T> | null | undefined)?.then === 'function';
}

/** `then` for a value that may already be there. */
export function mapMaybeAsync<T, U>(
  value: MaybePromise<T>,
  next: (value: T) => MaybePromise<U>,
): MaybePromise<U> {
  return isPromise(value) ? Promise.resolve(value).then(next) : next(value);
}

/** `catch` for work that may throw or reject. */
export function catchMaybeAsync<T>(
  work: () => MaybePromise<T>,
  recover: (error: unknown) => MaybePromise<T>,
): MaybePromise<T> {
  try {
    const value = work();
    return isPromise(value) ? Promise.resolve(value).catch(recover) : value;
  } catch (error) {
    return recover(error);
  }
}

/** Settles as `promise` does, or as `onTimeout` does once `milliseconds` have passed. */
export function withTimeout<T>(
  promise: Promise<T>,
  milliseconds: number,
  onTimeout: () => T,
): Promise<T> {
  const { promise: result, resolve, reject } = Promise.withResolvers<T>();
  const timer = setTimeout(() => resolve(Promise.try(onTimeout)), Math.max(0, milliseconds));
  void Promise.resolve(promise)
    .finally(() => clearTimeout(timer))
    .then(resolve, reject);
  return result;
}
