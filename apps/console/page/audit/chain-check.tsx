import type { JSX } from 'preact';
import { useEffect } from 'preact/hooks';
import type { ChainStatus } from '../../src/api.ts';
import { callApi } from '../data/call-api.ts';
import { getServerTime } from '../data/clock.ts';
import { useData } from '../data/use-data.ts';
import { Icon } from '../shell/icon.tsx';
import { LoadError, type Label } from '../shell/notices.tsx';
import { Text } from '../text/text.tsx';
import { formatCount, formatTime } from '../text/format.ts';

const MAX_AGE_MS = 10 * 60_000;
/** A result is cached for this multiple of its duration, so a short log is verified at each visit. */
const MAX_AGE_PER_DURATION = 20;
const POLL_MS = 300;

/** Whether the log's chain verifies. It starts a check if the last one is old. */
export function ChainCheck(): JSX.Element {
  const status = useData<ChainStatus>('chain');
  const { reading, last } = status.data ?? {};
  const startVerification = (): void =>
    void callApi('chain', 'POST', {}).then(status.reload, status.reload);
  useEffect(() => {
    const maxAge = Math.min(MAX_AGE_MS, MAX_AGE_PER_DURATION * (last?.durationMs ?? 0));
    if (status.data && reading === undefined && getServerTime() - (last?.at ?? 0) > maxAge)
      startVerification();
  }, [status.data === undefined]);
  useEffect(() => {
    const timer = reading === undefined ? undefined : window.setTimeout(status.reload, POLL_MS);
    return () => clearTimeout(timer);
  }, [status.data]);

  if (status.error) return <LoadError of={status} />;
  const { text, tone, icon, lines } = describeVerification(last);
  return (
    <section class={`chain ${tone}`} aria-label="Whether the log verifies">
      <Icon name={icon} />
      <div>
        <strong role="status">{text}</strong>
        {lines.map((line) => (
          <p key={line}>
            <Text value={line} />
          </p>
        ))}
        <p class="muted">
          {reading === undefined
            ? last && `Checked on ${formatTime(last.at)}.`
            : `Checking: ${formatCount(reading, 'record')} so far.`}
        </p>
      </div>
      <button class="button" aria-disabled={reading !== undefined} onClick={startVerification}>
        Check again
      </button>
    </section>
  );
}

function describeVerification(last: ChainStatus['last']): Label & { lines: string[] } {
  if (!last) return { text: 'Checking the log…', tone: 'plain', icon: 'clock', lines: [] };
  if (!last.result)
    return {
      text: 'The log could not be checked',
      tone: 'warn',
      icon: 'warning',
      lines: [last.error ?? ''],
    };
  const { intact, faults, records, lastSeq, signedThrough, witnessedThrough, unknownKeys } =
    last.result;
  if (!intact) {
    const lines = faults.slice(0, 5).map(({ message }) => message);
    if (unknownKeys.length > 0) lines.push('Keys that this machine does not trust have signed it.');
    lines.push('Tell whoever runs GATE. “gate audit verify” shows more.');
    return { text: 'The log does not verify', tone: 'bad', icon: 'warning', lines };
  }
  if (records === 0) return { text: 'The log is empty', tone: 'plain', icon: 'shield', lines: [] };
  const unsigned = lastSeq - signedThrough;
  const sentences = [
    `${formatCount(records, 'record')}, in one unbroken chain.`,
    unsigned > 0
      ? `Not signed yet, so not proven: the last ${formatCount(unsigned, 'record')}.`
      : 'All are signed.',
    witnessedThrough === 0 ? 'This machine could not tell if the newest were cut off.' : '',
  ];
  return {
    text: 'The log verifies',
    tone: 'good',
    icon: 'shield',
    lines: [sentences.join(' ').trim()],
  };
}
