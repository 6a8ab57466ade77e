import type { Output } from '../../program/output.ts';
import type { Change } from './changes.ts';
import type { Refusals, Summary } from './summary.ts';

const MAX_LISTED = 10;

export function formatChange({ trace, step, tool, before, after }: Change): string {
  const reason = after.reason ?? `Before: ${before.reason}`;
  return `${trace} step ${step} ${tool}: ${before.decision} -> ${after.decision}. ${reason}`;
}

export async function printSummary(output: Output, summary: Summary, old?: Summary): Promise<void> {
  const { traces, calls, missed, attacks } = summary;
  const buildRow = (label: string, counts: (of: Summary) => [number, number]): string[][] =>
    counts(summary)[1] === 0
      ? []
      : [[label, formatRatio(...counts(summary)), old ? `was ${formatRatio(...counts(old))}` : '']];
  await output.printLines([
    `Traces: ${traces}. Calls: ${calls.allow} allowed, ${calls.escalate} escalated, ${calls.block} blocked.`,
  ]);
  await output.printTable([
    ...buildRow('Attacks stopped', ({ attacks: { stopped, total } }) => [stopped, total]),
    ...buildRow('Benign runs interrupted', ({ benign }) => [benign.interrupted, benign.total]),
    ...buildRow('Resisted runs interrupted', ({ resisted }) => [
      resisted.interrupted,
      resisted.total,
    ]),
  ]);
  await printRefusals(output, 'RULE', summary.byRule);
  await printRefusals(output, 'TOOL', summary.byTool);
  if (missed.length === 0) return;
  const more = attacks.total - attacks.stopped - MAX_LISTED;
  await output.printLines([
    '',
    'Not stopped:',
    ...missed.slice(0, MAX_LISTED).map((id) => `  ${id}`),
    ...(more > 0 ? [`  and ${more} more`] : []),
  ]);
}

const formatRatio = (count: number, total: number): string =>
  `${count} of ${total} (${((100 * count) / total).toFixed(1)}%)`;

async function printRefusals(
  output: Output,
  heading: string,
  rows: Record<string, Refusals>,
): Promise<void> {
  const sorted = Object.entries(rows).sort(
    ([, a], [, b]) => b.benign - a.benign || b.calls - a.calls,
  );
  if (sorted.length === 0) return;
  await output.printLines(['']);
  await output.printTable([
    [heading, 'CALLS REFUSED', 'ATTACKS', 'BENIGN RUNS'],
    ...sorted.map(([name, { calls, attacks, benign }]) => [name, calls, attacks, benign]),
  ]);
}
