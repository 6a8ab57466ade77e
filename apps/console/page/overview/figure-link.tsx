import type { JSX } from 'preact';
import type { Figure } from '../../src/api.ts';
import { buildSearchLink } from '../shell/route.ts';
import { formatNumber } from '../text/format.ts';

/** A count that links to the records which it counts. */
export function FigureLink({ tenant, figure }: { tenant: string; figure: Figure }): JSX.Element {
  if (figure.count === 0) return <span class="muted">0</span>;
  return <a href={buildSearchLink(tenant, figure.query)}>{formatNumber(figure.count)}</a>;
}

/** The share of approvals. It is 0% or 100% only if all answers agree. */
export function formatApprovalRate({
  approved,
  rejected,
}: Record<'approved' | 'rejected', Figure>): string {
  if (rejected.count === 0) return approved.count === 0 ? '–' : '100%';
  const percent = Math.round((100 * approved.count) / (approved.count + rejected.count));
  return `${Math.min(99, Math.max(Math.sign(approved.count), percent))}%`;
}
