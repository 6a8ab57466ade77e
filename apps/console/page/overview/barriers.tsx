import type { JSX } from 'preact';
import type { BarrierTotal, Headroom, Overview } from '../../src/api.ts';
import { buildSearchLink } from '../shell/route.ts';
import { formatCount, formatDuration, formatNumber } from '../text/format.ts';
import { Text } from '../text/text.tsx';

const WARNING_RATIO = 0.8;

function TotalRow({
  tenant,
  headroom,
  total,
}: {
  tenant: string;
  headroom: Headroom;
  total: BarrierTotal;
}): JSX.Element {
  const { barrier, agentId, windowMs, max } = headroom;
  const { userId, used, remaining, query } = total;
  const tone = used >= max ? 'block' : used >= max * WARNING_RATIO ? 'escalate' : 'allow';
  const details = [agentId, userId ?? 'all users', windowMs && `last ${formatDuration(windowMs)}`];
  return (
    <li>
      <a href={buildSearchLink(tenant, query)}>
        <Text value={barrier} />
      </a>
      <span class="figure">{formatNumber(remaining)} left</span>
      <span class="muted">
        <Text value={details.filter(Boolean).join(' · ')} />
      </span>
      <span class="figure muted">
        {formatNumber(used)} of {formatNumber(max)} used
      </span>
      <span class="bar" aria-hidden="true">
        <i class={tone} style={{ width: `${Math.min(used / max, 1) * 100}%` }} />
      </span>
    </li>
  );
}

export function Barriers({
  tenant,
  overview,
}: {
  tenant: string;
  overview: Overview;
}): JSX.Element {
  const { barriers, barriersCapped } = overview;
  return (
    <section class="card">
      <header>
        <h2>Headroom under limits, now</h2>
      </header>
      {barriers.length === 0 && <p>No barrier per tenant or user has counted anything.</p>}
      <ol class="bars">
        {barriers.map((headroom) => (
          <>
            {headroom.totals.map((total) => (
              <TotalRow key={total.userId} tenant={tenant} headroom={headroom} total={total} />
            ))}
            {headroom.omittedCount > 0 && (
              <li class="muted">
                {formatCount(headroom.omittedCount, 'more user')} of this barrier, with no less
                headroom
              </li>
            )}
          </>
        ))}
      </ol>
      {barriersCapped && <p>Only the 1,000 most recently used totals of users were read.</p>}
    </section>
  );
}
