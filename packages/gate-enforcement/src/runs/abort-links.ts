/**
 * Passes aborts on to a run's own controllers. Node keeps a signal of `AbortSignal.any` alive while
 * it has a listener, and frameworks and model clients leave theirs, so they must not be given one.
 */
export class AbortLinks {
  readonly #releases: (() => void)[] = [];

  /** Aborts `controller` when `source` aborts, until `release`. */
  link(source: AbortSignal, controller: AbortController): void {
    if (source.aborted) return controller.abort(source.reason);
    // Listening to the source itself would warn when many runs share it.
    const copy = AbortSignal.any([source]);
    const forward = (): void => controller.abort(copy.reason);
    copy.addEventListener('abort', forward, { once: true });
    const release = (): void => copy.removeEventListener('abort', forward);
    // If a handler hangs past its run's timeout, `release` is never called.
    controller.signal.addEventListener('abort', release, { once: true });
    this.#releases.push(release);
  }

  release(): void {
    for (const release of this.#releases.splice(0)) release();
  }
}
