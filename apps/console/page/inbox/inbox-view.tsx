import type { JSX } from 'preact';
import { useEffect } from 'preact/hooks';
import type { RequestDetails, RequestPage, RequestView } from '../../src/api.ts';
import { appendQuery } from '../data/call-api.ts';
import { useData, usePages, usePolling } from '../data/use-data.ts';
import { EmptyState, LoadError, LoadMoreButton } from '../shell/notices.tsx';
import { buildLink, getCurrentRoute, useTitle } from '../shell/route.ts';
import { ArgumentLine } from '../text/arguments.tsx';
import { Text } from '../text/text.tsx';
import { formatNumber, getRuleTitle } from '../text/format.ts';
import { useDrafts } from './answer-draft.ts';
import { getAnswerPermissions } from './answer-permissions.ts';
import { RequestDetail } from './request-detail.tsx';
import { TimeLeft } from './time-left.tsx';
import { useInboxKeyboard } from './use-inbox-keyboard.ts';
import { useQueuePosition } from './use-queue-position.ts';

/** Server-sent events report changes of requests, and an outcome changes none. */
const OUTCOME_POLL_MS = 2000;

const isAwaitingOutcome = (request: RequestDetails | undefined): boolean =>
  request?.audited === true &&
  (request.status === 'approved' || request.status === 'used') &&
  ['held', 'running'].includes(request.execution?.status ?? 'running');

interface Props {
  readonly tenant: string;
  readonly id?: string;
  readonly currentApproverId: string;
  /** The approver's other tenants in which requests wait. */
  readonly otherTenants: readonly string[];
}

export function InboxView({ tenant, id, currentApproverId, otherTenants }: Props): JSX.Element {
  const pages = usePages<RequestPage>('approvals', { tenant }, 'requests');
  const requests = pages.data?.flatMap((page) => page.requests) ?? [];
  const { waiting = 0, capped } = pages.data?.[0] ?? {};
  const count = `${formatNumber(waiting)}${capped ? '+' : ''}`;
  const loaded = useData<RequestDetails>(
    id && appendQuery(`approvals/${encodeURIComponent(id)}`, { tenant }),
    'requests',
  );
  usePolling(loaded, isAwaitingOutcome(loaded.data) ? OUTCOME_POLL_MS : undefined);
  const toLink = (request: RequestView | undefined): string | undefined =>
    request && buildLink('requests', tenant, request.id);
  const getPermissions = (request: RequestView) => getAnswerPermissions(request, currentApproverId);
  const { earlier, later } = useQueuePosition(requests, id, loaded.data);
  const isAnswerable = (request: RequestView): boolean => getPermissions(request).mayApprove;
  // The next page is loaded ahead, and the end of a page never wraps to the top.
  const needsNextPage = Boolean(id && loaded.data) && !later.slice(1).some(isAnswerable);
  useEffect(() => {
    if (needsNextPage) pages.more?.();
  }, [needsNextPage, pages.data]);
  const following = pages.more ? later : [...later, ...earlier];
  const next = toLink(following.find(isAnswerable));
  const first = toLink(requests.find(isAnswerable) ?? requests[0]);
  useTitle(requests.length > 0 ? `(${count}) Inbox` : 'Inbox');
  const { getDraft, updateDraft } = useDrafts(currentApproverId);
  useInboxKeyboard({
    requestId: id,
    links: { j: toLink(following[0]), k: toLink(earlier.at(-1) ?? later.at(-1)) },
    appendToNote: (requestId, text) =>
      updateDraft(requestId, { note: getDraft(requestId).note + text }),
  });
  // The URL identifies the open request, so a change of the list never replaces it.
  useEffect(() => {
    const isList = !id && getCurrentRoute().view === 'inbox';
    if (isList && first && matchMedia('(min-width: 860px)').matches) location.replace(first);
  }, [id, first]);
  const isListed = requests.some((request) => request.id === id);
  useEffect(
    () => document.querySelector('.queue [aria-current]')?.scrollIntoView({ block: 'nearest' }),
    [id, isListed],
  );

  const others = otherTenants.length > 0 && (
    <span class="other-tenants">
      Requests also wait in{' '}
      {otherTenants.map((other) => (
        <a key={other} href={buildLink('inbox', other)}>
          <Text value={other} />
        </a>
      ))}
    </span>
  );
  if (!id && pages.data && requests.length === 0 && !pages.error)
    return (
      <EmptyState icon="tick" title="Nothing is waiting" level="h1">
        When an agent needs approval, its request appears here at once. {others}
      </EmptyState>
    );
  return (
    <div class={id ? 'inbox open' : 'inbox'}>
      <section class="queue" aria-labelledby="queue-title">
        <header>
          <h1 id="queue-title">Inbox</h1>
          <span class="muted" role="status">
            {pages.data &&
              (requests.length > 0 ? `${count} waiting, oldest first` : 'Nothing is waiting')}
          </span>
          {others}
        </header>
        <LoadError of={pages} />
        <ol>
          {requests.map((request) => {
            const { marker } = getPermissions(request);
            return (
              <li key={request.id}>
                <a href={toLink(request)} aria-current={request.id === id ? 'true' : undefined}>
                  <strong class="one-line">
                    <Text value={request.toolName} />
                  </strong>
                  <TimeLeft request={request} />
                  <span class={marker ? 'one-line muted unanswerable' : 'one-line why'}>
                    <Text value={marker ?? getRuleTitle(request.findings[0] ?? {})} />
                  </span>
                  <ArgumentLine value={request.toolArgs} />
                </a>
              </li>
            );
          })}
        </ol>
        <LoadMoreButton of={pages} />
        <p class="keys muted">
          <kbd>J</kbd> <kbd>K</kbd> move · <kbd>N</kbd> note · <kbd>Tab</kbd> to a button, then{' '}
          <kbd>Enter</kbd>
        </p>
      </section>
      {id && (
        <RequestDetail
          key={id}
          tenant={tenant}
          loaded={loaded}
          currentApproverId={currentApproverId}
          next={next}
          draft={getDraft(id, loaded.data)}
          onDraftChange={(change) => updateDraft(id, change)}
        />
      )}
    </div>
  );
}
