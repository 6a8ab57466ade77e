import type { JSX } from 'preact';
import { useEffect } from 'preact/hooks';
import type { RequestView } from '../../src/api.ts';
import { notifyChange } from '../data/call-api.ts';
import { useNow } from '../data/clock.ts';
import { Icon } from '../shell/icon.tsx';
import { formatTime, formatDuration } from '../text/format.ts';

const URGENT_MS = 15 * 60_000;

export function TimeLeft({ request: { expiresAt } }: { request: RequestView }): JSX.Element {
  const left = expiresAt - useNow();
  // Reading an overdue request records its expiry, even if no agent process is running.
  useEffect(() => {
    if (left <= 0) notifyChange('requests');
  }, [left]);
  return (
    <span
      class={left < URGENT_MS ? 'time-left urgent' : 'time-left'}
      title={`Until ${formatTime(expiresAt)}`}
    >
      <Icon name="clock" /> {formatDuration(left)} left
    </span>
  );
}
