import type { JSX } from 'preact';
import type { RecordPage, RecordView } from '../../src/api.ts';
import { usePages } from '../data/use-data.ts';
import { Icon } from '../shell/icon.tsx';
import { Badge, EmptyState, LoadError, LoadMoreButton } from '../shell/notices.tsx';
import { buildLink, useTitle } from '../shell/route.ts';
import { Arguments } from '../text/arguments.tsx';
import { FindingCard, JudgeNote } from '../text/finding.tsx';
import { Text } from '../text/text.tsx';
import { formatTime, formatNumber, getLabel } from '../text/format.ts';
import { getLastSearchLink } from './audit-view.tsx';
import { getRecordLabel, describeRecord } from './record-labels.ts';

export function RunView({ tenant, runId }: { tenant: string; runId: string }): JSX.Element {
  const pages = usePages<RecordPage>(
    'records',
    { tenant, run: runId, order: 'oldest', limit: 200 },
    'requests',
  );
  const records = pages.data?.flatMap((page) => page.records) ?? [];
  const first = records.find(({ agentId }) => agentId);
  const admitted = new Set(
    records.filter(({ enforced }) => enforced === 'allow').map(({ id }) => id),
  );
  const isFolded = ({ type, id, damaged }: RecordView): boolean =>
    type === 'outcome' && !damaged && admitted.has(id);
  const outcomes = new Map(records.filter(isFolded).map((record) => [record.id, record]));
  useTitle('Run');
  return (
    <div class="page narrow">
      <a class="back" href={getLastSearchLink(tenant)}>
        <Icon name="back" /> Audit
      </a>
      <header>
        <h1>
          {first ? (
            <>
              A run of <Text value={first.agentId} />
              {first.userId && (
                <>
                  {' '}
                  for <Text value={first.userId} />
                </>
              )}
            </>
          ) : (
            'Run'
          )}
        </h1>
        <code class="muted">
          <Text value={runId} />
        </code>
      </header>
      <LoadError of={pages} />
      {pages.data && records.length === 0 && (
        <EmptyState icon="search" title="This run is not on record">
          It had no audit log, or its records were pruned.
        </EmptyState>
      )}
      <ol class="timeline">
        {records
          .filter((record) => !isFolded(record))
          .map((record) => (
            <Step
              key={record.seq}
              tenant={tenant}
              record={record}
              outcome={record.enforced === 'allow' ? outcomes.get(record.id) : undefined}
            />
          ))}
      </ol>
      <LoadMoreButton of={pages} />
    </div>
  );
}

function Step({
  tenant,
  record,
  outcome,
}: {
  tenant: string;
  record: RecordView;
  outcome?: RecordView;
}): JSX.Element {
  const { toolName, toolArgs, findings = [], requestId, decision } = record;
  const label = getRecordLabel(record);
  const note = (record.damaged || findings.length === 0) && describeRecord(record);
  return (
    <li>
      <span class={`marker ${label.tone}`}>
        <Icon name={label.icon} />
      </span>
      <div class="card">
        <header>
          <h2>
            {label.text}: <Text value={toolName ?? `record ${record.seq}`} />
          </h2>
          {record.erased && <Badge {...getLabel('erased')} />}
          {outcome && <Badge {...getRecordLabel(outcome)} />}
          {outcome?.durationMs !== undefined && (
            <span class="muted">in {formatNumber(Math.ceil(outcome.durationMs))} ms</span>
          )}
          <time class="muted">
            {formatTime(record.at)} · record {record.seq}
          </time>
        </header>
        {note && (
          <p>
            <Text value={note} lines />
          </p>
        )}
        {toolArgs !== undefined && !record.erased && (
          <Arguments
            value={toolArgs}
            suspects={findings.flatMap(({ evidence }) => evidence?.value ?? [])}
          />
        )}
        {findings.length > 0 && (
          <ul class="findings">
            {findings.map((finding, index) => (
              <FindingCard key={index} finding={finding} />
            ))}
          </ul>
        )}
        {record.notes?.judge && <JudgeNote verdict={record.notes.judge} />}
        {requestId && decision === 'escalate' && (
          <a href={buildLink('requests', tenant, requestId)}>Open the request</a>
        )}
      </div>
    </li>
  );
}
