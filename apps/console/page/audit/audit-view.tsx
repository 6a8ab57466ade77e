import type { JSX } from 'preact';
import { useEffect } from 'preact/hooks';
import type { RecordPage, RecordView } from '../../src/api.ts';
import type { Query } from '../data/call-api.ts';
import { usePages } from '../data/use-data.ts';
import { Badge, EmptyState, LoadError, LoadMoreButton } from '../shell/notices.tsx';
import { buildLink, useTitle, type Route } from '../shell/route.ts';
import { ArgumentLine } from '../text/arguments.tsx';
import { Text } from '../text/text.tsx';
import { formatCount, formatTime, getLabel } from '../text/format.ts';
import { ChainCheck } from './chain-check.tsx';
import { getRecordLabel, describeRecord, listRuleIds } from './record-labels.ts';
import { SearchForm } from './search-form.tsx';

const lastSearchLinks = new Map<string, string>();

/** The tenant's latest search, to which a run's timeline links back. */
export const getLastSearchLink = (tenant: string): string =>
  lastSearchLinks.get(tenant) ?? buildLink('audit', tenant);

export function AuditView({
  tenant,
  query,
}: {
  tenant: string;
  query: Route['query'];
}): JSX.Element {
  const pages = usePages<RecordPage>('records', { ...query, tenant });
  const records = pages.data?.flatMap((page) => page.records);
  const filterCount = Object.keys(query).length;
  const total = pages.data?.[0]?.total ?? (pages.more ? undefined : records?.length);
  const currentLink = buildLink('audit', tenant, undefined, query);
  useTitle('Audit');
  useEffect(() => void lastSearchLinks.set(tenant, currentLink), [currentLink]);

  const submitSearch = (fields: Query): void => {
    const link = buildLink('audit', tenant, undefined, fields);
    if (link === currentLink) pages.reload();
    else location.assign(link);
  };
  return (
    <div class="page">
      <header>
        <h1>Audit</h1>
      </header>
      <ChainCheck />
      <details class="search" open={matchMedia('(min-width: 860px)').matches}>
        <summary>{filterCount > 0 ? formatCount(filterCount, 'filter') : 'Filters'}</summary>
        <SearchForm key={currentLink} tenant={tenant} query={query} onSearch={submitSearch} />
      </details>
      <LoadError of={pages} />
      {records && total !== 0 && (
        <p class="muted match-count" role="status">
          {total === undefined
            ? `${formatCount(records.length, 'record')} so far, newest first.`
            : `${formatCount(total, 'record')}, newest first.`}{' '}
          {filterCount > 0 && <a href={buildLink('audit', tenant)}>Clear the search</a>}
        </p>
      )}
      {total === 0 && (
        <EmptyState
          icon="search"
          title={filterCount > 0 ? 'Nothing matches' : 'Nothing is on record yet'}
        >
          {filterCount > 0 ? (
            <>
              Names must match exactly. <a href={buildLink('audit', tenant)}>Clear the search</a>
            </>
          ) : (
            'The decisions on an agent’s calls appear here once it has an audit log.'
          )}
        </EmptyState>
      )}
      {records && records.length > 0 && (
        <table class="card records">
          <thead>
            <tr>
              <th>Time</th>
              <th>Event</th>
              <th>Call</th>
              <th>Agent and user</th>
              <th>Why</th>
            </tr>
          </thead>
          <tbody>
            {records.map((record) => (
              <RecordRow key={record.seq} tenant={tenant} record={record} />
            ))}
          </tbody>
        </table>
      )}
      <LoadMoreButton of={pages} />
    </div>
  );
}

function RecordRow({ tenant, record }: { tenant: string; record: RecordView }): JSX.Element {
  const { seq, at, runId, toolName, toolArgs, agentId, userId, erased } = record;
  const title = <Text value={toolName ?? `Record ${seq}`} />;
  return (
    <tr>
      <td class="muted">
        {formatTime(at)} <small>Record {seq}</small>
      </td>
      <td>
        <Badge {...getRecordLabel(record)} />
      </td>
      <td>
        {runId ? (
          <a class="one-line" href={buildLink('runs', tenant, runId)}>
            {title}
          </a>
        ) : (
          <strong class="one-line">{title}</strong>
        )}
        <ArgumentLine value={toolArgs} />
      </td>
      <td>
        <span class="one-line">
          <Text value={agentId} />
        </span>
        {erased ? (
          <Badge {...getLabel('erased')} />
        ) : (
          <small class="one-line">
            <Text value={userId} />
          </small>
        )}
      </td>
      <td>
        <Text value={describeRecord(record)} />
        <code>
          <Text value={listRuleIds(record).join(', ')} />
        </code>
      </td>
    </tr>
  );
}
