import type { Grant } from '@guarded-agents/gate-core';
import type { JSX } from 'preact';
import type { GrantPage } from '../../src/api.ts';
import { appendQuery } from '../data/call-api.ts';
import { useAction } from '../data/use-action.ts';
import { usePages } from '../data/use-data.ts';
import { ErrorNotice, LoadError, LoadMoreButton } from '../shell/notices.tsx';
import { buildLink } from '../shell/route.ts';
import { formatCount, formatTime } from '../text/format.ts';
import { describeGrantValue, describeScope } from '../text/grant-text.ts';
import { Text, toPrintable } from '../text/text.tsx';

const describeGrant = ({ agentId, toolName, argument, value }: Grant): string =>
  `${agentId} may call ${toolName} with ${describeGrantValue(argument, value)}`;

export function Grants({ tenant }: { tenant: string }): JSX.Element {
  const pages = usePages<GrantPage>('grants', { tenant }, 'requests');
  const { error, postAction } = useAction(pages.reload);
  const total = pages.data?.[0]?.total;
  const revokeGrant = (grant: Grant): void => {
    if (confirm(`Revoke this grant? ${toPrintable(describeGrant(grant))}.`))
      void postAction(appendQuery(`grants/${grant.id}/revoke`, { tenant }), {});
  };
  return (
    <section class="card grants">
      <header>
        <h2>Grants</h2>
        <span class="muted" role="status">
          {total !== undefined && formatCount(total, 'remembered approval')}
        </span>
      </header>
      <LoadError of={pages} />
      <ErrorNotice message={error} />
      {total === 0 && (
        <p class="muted">An approval that is remembered appears here until it expires.</p>
      )}
      <ul>
        {pages.data
          ?.flatMap(({ grants }) => grants)
          .map((grant) => (
            <li key={grant.id}>
              <div>
                <strong>
                  <Text value={describeGrant(grant)} />
                </strong>
                <p class="muted">
                  <Text value={describeScope(grant.scope, grant)} />, until{' '}
                  {formatTime(grant.expiresAt)}.{' '}
                  <a href={buildLink('requests', tenant, grant.requestId)}>
                    Approved by <Text value={grant.approverId} />
                  </a>
                </p>
              </div>
              <button class="button" onClick={() => revokeGrant(grant)}>
                Revoke
              </button>
            </li>
          ))}
      </ul>
      <LoadMoreButton of={pages} />
    </section>
  );
}
