import { setTimeout } from 'node:timers/promises';

const TIMEOUT_MS = 30_000;

/** Polls `condition`, and rejects if it is still false after 30 seconds. */
export async function waitUntil(condition: () => boolean): Promise<void> {
  const signal = AbortSignal.timeout(TIMEOUT_MS);
  while (!condition()) await setTimeout(10, undefined, { signal });
}
