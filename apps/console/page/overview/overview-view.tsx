import type { JSX } from 'preact';
import type { Overview } from '../../src/api.ts';
import { appendQuery } from '../data/call-api.ts';
import { useNow } from '../data/clock.ts';
import { useData, usePolling } from '../data/use-data.ts';
import { EmptyState, LoadError } from '../shell/notices.tsx';
import { buildLink, useTitle } from '../shell/route.ts';
import { formatTime, getLabel } from '../text/format.ts';
import { Barriers } from './barriers.tsx';
import { DecisionChart } from './decision-chart.tsx';
import { FigureLink, formatApprovalRate } from './figure-link.tsx';
import { formatPeriod, listBoundaries, RANGES, type Range } from './periods.ts';
import { Interruptions, ShadowFindings } from './rule-tables.tsx';
import { Suggestions } from './suggestions.tsx';

const REFRESH_MS = 10_000;
const DECISIONS = ['allow', 'escalate', 'block'] as const;

export function OverviewView({
  tenant,
  range: name,
}: {
  tenant: string;
  range?: string;
}): JSX.Element {
  const range = RANGES.find((known) => known.name === name) ?? RANGES[1];
  const [since, ...splits] = listBoundaries(range, useNow());
  const until = splits.pop();
  const loaded = useData<Overview>(
    appendQuery('overview', { tenant, since, until, splits: splits.join() }),
  );
  usePolling(loaded, REFRESH_MS);
  const { data } = loaded;
  useTitle('Overview');
  return (
    <div class="page">
      <header>
        <h1>Overview</h1>
        <nav class="ranges" aria-label="Time range">
          {RANGES.map((known) => (
            <a
              key={known.name}
              href={buildLink('overview', tenant, undefined, { range: known.name })}
              aria-current={known === range ? 'true' : undefined}
            >
              {known.label}
            </a>
          ))}
        </nav>
      </header>
      <LoadError of={loaded} />
      {data?.prunedBefore !== undefined && (
        <p class="notice warn">
          The log was pruned, so these figures begin on {formatTime(data.prunedBefore)}.
        </p>
      )}
      {data && data.totals.damaged.count > 0 && (
        <p class="notice bad">
          Unreadable records, which these figures omit:{' '}
          <FigureLink tenant={tenant} figure={data.totals.damaged} />
        </p>
      )}
      {data &&
        (data.barriers.length > 0 || Object.values(data.totals).some(({ count }) => count > 0) ? (
          <Figures tenant={tenant} overview={data} range={range} />
        ) : (
          <EmptyState icon="chart" title={`No decisions in the last ${range.label}`}>
            Charts appear once an agent with an audit log makes a call.
          </EmptyState>
        ))}
    </div>
  );
}

function Figures({
  tenant,
  overview,
  range,
}: {
  tenant: string;
  overview: Overview;
  range: Range;
}): JSX.Element {
  const { totals, rules } = overview;
  const periods = overview.periods.map((period) => ({
    ...period,
    label: formatPeriod(range, period.start),
  }));
  const decisionCount = DECISIONS.reduce((sum, name) => sum + totals[name].count, 0) || 1;
  return (
    <>
      <dl class="totals">
        {DECISIONS.map((name) => (
          <div key={name} class="card">
            <dt>
              <i class={name} /> {getLabel(name).text}
            </dt>
            <dd>
              <FigureLink tenant={tenant} figure={totals[name]} />
              <small>{((100 * totals[name].count) / decisionCount).toFixed(1)}% of decisions</small>
            </dd>
          </div>
        ))}
        <div class="card">
          <dt>Approval rate</dt>
          <dd>
            {formatApprovalRate(totals)}{' '}
            <small>
              <FigureLink tenant={tenant} figure={totals.approved} /> approved,{' '}
              <FigureLink tenant={tenant} figure={totals.rejected} /> rejected
              {totals.approvedByGrant.count > 0 && (
                <>
                  , and <FigureLink tenant={tenant} figure={totals.approvedByGrant} /> covered by a
                  grant
                </>
              )}
            </small>
          </dd>
        </div>
      </dl>
      <div class="panels">
        <DecisionChart tenant={tenant} title="All decisions" periods={periods} series={DECISIONS} />
        <DecisionChart
          tenant={tenant}
          title="Interruptions only"
          periods={periods}
          series={['escalate', 'block']}
        />
        <Interruptions tenant={tenant} rules={rules} />
        <Suggestions tenant={tenant} overview={overview} />
        <Barriers tenant={tenant} overview={overview} />
        <ShadowFindings tenant={tenant} rules={rules} />
      </div>
    </>
  );
}
