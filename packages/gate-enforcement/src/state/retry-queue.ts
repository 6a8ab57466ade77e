import { emitWarning } from '../warning.ts';

const RETRY_INTERVAL_MS = 500;
const MAX_RETRY_MS = 3_600_000;
const MAX_WRITES = 10_000;

/** Each failed write, with the time of its first failure. */
const failedWrites = new Map<() => unknown, number>();
let timer: NodeJS.Timeout | undefined;

/**
 * Retries `write` until it no longer throws, since its run may have ended. The timer keeps no
 * process alive: if the process exits, the store records its open calls as `unknown`.
 */
export function scheduleRetry(write: () => unknown): void {
  if (failedWrites.has(write)) return;
  if (failedWrites.size >= MAX_WRITES)
    return emitWarning(`The store is down and ${MAX_WRITES} writes are queued; one was dropped.`);
  failedWrites.set(write, Date.now());
  timer ??= setTimeout(() => void retryWrites(), RETRY_INTERVAL_MS).unref();
}

async function retryWrites(): Promise<void> {
  const attempts = [...failedWrites].map(async ([write, failedAt]) => {
    try {
      await write();
    } catch (error) {
      if (Date.now() - failedAt < MAX_RETRY_MS) return;
      emitWarning('The store was down for an hour, and a record was dropped.', error);
    }
    failedWrites.delete(write);
  });
  await Promise.all(attempts);
  timer = undefined;
  if (failedWrites.size > 0)
    timer = setTimeout(() => void retryWrites(), RETRY_INTERVAL_MS).unref();
}
