import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { Overview } from '../../src/api.ts';
import { buildSearchLink } from '../shell/route.ts';
import { formatCount } from '../text/format.ts';
import { Text } from '../text/text.tsx';

function CopyButton({ text }: { text: string }): JSX.Element {
  const [label, setLabel] = useState('Copy');
  const copyText = (): void =>
    void navigator.clipboard.writeText(text).then(
      () => setLabel('Copied'),
      () => setLabel('Not copied'),
    );
  return (
    <button class="link" aria-live="polite" onClick={copyText}>
      {label}
    </button>
  );
}

export function Suggestions({
  tenant,
  overview,
}: {
  tenant: string;
  overview: Overview;
}): JSX.Element {
  const { suggestions, suggestionsCapped } = overview;
  return (
    <section class="card suggestions">
      <header>
        <h2>Targets that are always approved</h2>
      </header>
      <ul>
        {suggestions.map(({ value, approvalCount, policyLine, latestRecord }) => (
          <li key={value}>
            <p>
              <strong>
                <Text value={value} />
              </strong>{' '}
              was approved {formatCount(approvalCount, 'time')} and never rejected.{' '}
              <a href={buildSearchLink(tenant, { record: latestRecord })}>Latest approval</a>
            </p>
            <div class="policy-line">
              <code>
                <Text value={policyLine} />
              </code>
              <CopyButton text={policyLine} />
            </div>
          </li>
        ))}
      </ul>
      <p>
        {suggestions.length > 0
          ? 'Add the value to the policy’s “known” list only if you trust it: every tool may then use it as a target, and send it private data, without approval. A “trustWhen” rule will also trust the records that name it.'
          : 'None. A target appears here once it is approved in three runs and never rejected.'}
        {suggestionsCapped && ' Only the latest 200 answers about targets were examined.'}
      </p>
    </section>
  );
}
