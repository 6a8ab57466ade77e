import { onTestFinished, vi } from 'vitest';

/**
 * Fakes the clocks and `setTimeout` for this test. They advance by at most 20 ms per iteration of
 * the event loop, so a short timeout cannot expire because the process was descheduled.
 */
export function useEventLoopClock() {
  vi.useFakeTimers({
    toFake: ['Date', 'performance', 'setTimeout', 'clearTimeout'],
    shouldAdvanceTime: true,
  });
  onTestFinished(() => void vi.useRealTimers());
}
