import type { MaybePromise } from '@guarded-agents/gate-core';

/** A first-in, first-out lock. Acquiring a free one needs no promise, and disposing releases it. */
export class Mutex implements Disposable {
  readonly #waiters: ((lock: Disposable) => void)[] = [];
  #isLocked = false;

  acquire(): MaybePromise<Disposable> {
    if (this.#isLocked) return new Promise((resolve) => this.#waiters.push(resolve));
    this.#isLocked = true;
    return this;
  }

  [Symbol.dispose](): void {
    const resolve = this.#waiters.shift();
    if (resolve) resolve(this);
    else this.#isLocked = false;
  }
}
