import { useLayoutEffect, useState } from 'preact/hooks';
import { getRecentPresses } from './pointer-history.ts';

/** A click sooner than this after a request became visible was aimed at the previous content. */
const ENABLE_DELAY_MS = 1000;

/**
 * - `premature`: the press began before the buttons were enabled, or ends a double click.
 * - `repeated`: the previous press hit the same row of the screen before the buttons were enabled.
 */
type ClickKind = 'deliberate' | 'premature' | 'repeated';

interface ClickGuard {
  readonly isEnabled: boolean;
  readonly classifyClick: (event: MouseEvent) => ClickKind;
}

function containsPoint(element: Element, { clientX, clientY }: PointerEvent): boolean {
  const { left, right, top, bottom } = element.getBoundingClientRect();
  return clientX >= left && clientX <= right && clientY >= top && clientY <= bottom;
}

/**
 * Tells whether a click was aimed at the calling component, or at what was displayed before it.
 * A change of `contentVersion` restarts the delay.
 */
export function useClickGuard(contentVersion: unknown): ClickGuard {
  const [enabledAt, setEnabledAt] = useState<number>();
  useLayoutEffect(() => {
    let timer: number | undefined;
    const restartDelay = (): void => {
      clearTimeout(timer);
      setEnabledAt(undefined);
      if (document.hidden) return;
      timer = window.setTimeout(() => setEnabledAt(performance.now()), ENABLE_DELAY_MS);
    };
    restartDelay();
    document.addEventListener('visibilitychange', restartDelay);
    return () => {
      clearTimeout(timer);
      document.removeEventListener('visibilitychange', restartDelay);
    };
  }, [contentVersion]);

  function classifyClick({ detail: clickCount, currentTarget }: MouseEvent): ClickKind {
    if (enabledAt === undefined || clickCount > 1) return 'premature';
    // A click from the keyboard or a screen reader has a count of 0, and no position.
    if (clickCount === 0) return 'deliberate';
    const [press, previousPress] = getRecentPresses();
    if (press && press.timeStamp < enabledAt) return 'premature';
    if (!previousPress || previousPress.timeStamp >= enabledAt) return 'deliberate';
    const row = (currentTarget as Element).parentElement as Element;
    return containsPoint(row, previousPress) ? 'repeated' : 'deliberate';
  }
  return { isEnabled: enabledAt !== undefined, classifyClick };
}
