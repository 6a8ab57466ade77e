import type { JSX } from 'preact';
import type { RequestView } from '../../src/api.ts';
import { Badge } from '../shell/notices.tsx';
import { Text } from '../text/text.tsx';
import { formatCount, getLabel } from '../text/format.ts';

/** The quorum rules, their progress and the answers so far. */
export function Quorum({
  request,
  currentApproverId,
}: {
  request: RequestView;
  currentApproverId: string;
}): JSX.Element {
  return (
    <section aria-live="polite">
      <h3>Who decides</h3>
      {request.quorum.map(({ ids, quorum, approvedBy, notRequester }, index) => {
        const given = Math.min(approvedBy.length, quorum);
        return (
          <div key={index} class="quorum">
            <strong>
              {given} of {formatCount(quorum, 'approval')}
            </strong>
            <span class="progress-segments" aria-hidden="true">
              {Array.from({ length: quorum }, (_, approvalIndex) => (
                <i key={approvalIndex} class={approvalIndex < given ? 'given' : undefined} />
              ))}
            </span>
            <p class="muted">
              From{' '}
              <Text
                value={
                  ids
                    ? new Intl.ListFormat('en', { type: 'disjunction' }).format(ids)
                    : 'any approver'
                }
              />
              {notRequester && ', but not the user who asked'}.
            </p>
          </div>
        );
      })}
      <ul class="answers">
        {request.answers.map(({ approverId, approved, note }, index) => (
          <li key={index}>
            <strong>
              <Text value={approverId} />
              {approverId === currentApproverId && ' (you)'}
            </strong>
            <Badge {...getLabel(approved ? 'approved' : 'rejected')} />
            {note && (
              <p>
                <Text value={note} lines />
              </p>
            )}
          </li>
        ))}
      </ul>
    </section>
  );
}
