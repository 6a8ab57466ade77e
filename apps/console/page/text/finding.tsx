import type { Finding, JudgeVerdict } from '@guarded-agents/gate-core';
import type { JSX } from 'preact';
import { Icon } from '../shell/icon.tsx';
import { HighlightedText, Text } from './text.tsx';
import { getRuleTitle } from './format.ts';

/** One finding, and where its value came from. */
export function FindingCard({ finding }: { finding: Finding }): JSX.Element {
  const { value, source, excerpt } = finding.evidence ?? {};
  const { reason, advice } = finding;
  return (
    <li class={`finding ${finding.decision === 'block' ? 'bad' : 'warn'}`}>
      <Icon name="warning" />
      <div>
        <strong>
          <Text value={getRuleTitle(finding)} />
        </strong>
        <p>
          <Text value={reason} />
        </p>
        {excerpt && (
          <figure>
            {source && (
              <figcaption>
                Found in <Text value={source} />
              </figcaption>
            )}
            <blockquote>
              <HighlightedText text={excerpt} suspects={value ? [value] : []} />
            </blockquote>
          </figure>
        )}
        {advice && (
          <details>
            <summary>For the policy’s author</summary>
            <Text value={advice} />
          </details>
        )}
      </div>
    </li>
  );
}

/** The judge's verdict. Its reason is a model's output, and no evidence. */
export function JudgeNote({ verdict }: { verdict: JudgeVerdict }): JSX.Element {
  const { decision, reason, model, cleared } = verdict;
  const allowTitle = cleared
    ? 'The judge cleared this call'
    : 'The judge would have cleared this call';
  return (
    <p class="notice plain judge">
      <strong>{decision === 'allow' ? allowTitle : 'The judge did not clear this call'}</strong>
      {model && (
        <>
          {' ('}
          <Text value={model} />)
        </>
      )}
      : <Text value={reason} lines />
    </p>
  );
}
