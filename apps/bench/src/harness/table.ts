import type { EvaluatedRow } from './row.ts';

const HEADINGS = ['Feature', 'Interface', 'Value', 'Against', 'Ratio', 'Limit', 'Growth at 10×'];
const digits = new Intl.NumberFormat('en', { maximumSignificantDigits: 3 });

/** A Markdown table, padded so that it also reads well in a terminal. */
export function formatTable(rows: readonly EvaluatedRow[]): string {
  const body = rows.map((row) => formatCells(row).map((cell) => cell.replaceAll('|', '\\|')));
  const widths = HEADINGS.map((heading, column) =>
    Math.max(heading.length, ...body.map((cells) => cells[column]?.length ?? 0)),
  );
  return [HEADINGS, widths.map((width) => '-'.repeat(width)), ...body]
    .map((cells) => cells.map((cell, column) => cell.padEnd(widths[column] ?? 0)))
    .map((cells) => `| ${cells.join(' | ')} |`)
    .join('\n');
}

function formatCells(row: EvaluatedRow): string[] {
  return [
    row.feature,
    row.interface,
    formatQuantity(row.value, row.unit),
    row.baseline ? `${row.baseline.name}: ${formatQuantity(row.baseline.value, row.unit)}` : '',
    formatFactor(row.ratio),
    formatLimit(row),
    formatFactor(row.growth),
  ];
}

function formatLimit({ limit, unit, withinLimit }: EvaluatedRow): string {
  if (!limit) return '';
  const formatBound = (bound: number) =>
    limit.of === 'value' ? formatQuantity(bound, unit) : formatFactor(bound);
  return [
    limit.of === 'growth' && 'growth',
    limit.atLeast !== undefined && `≥ ${formatBound(limit.atLeast)}`,
    limit.atMost !== undefined && `≤ ${formatBound(limit.atMost)}`,
    withinLimit ? 'met' : 'MISSED',
  ]
    .filter(Boolean)
    .join(' ');
}

function formatFactor(factor: number | undefined): string {
  return factor === undefined ? '' : `${digits.format(factor)}×`;
}

function formatQuantity(value: number, unit: string): string {
  if (unit !== 'ms') return `${digits.format(value)} ${unit}`.trimEnd();
  if (value >= 1000) return formatQuantity(value / 1000, 's');
  if (value >= 1) return `${digits.format(value)} ms`;
  return value >= 0.001 ? formatQuantity(value * 1e3, 'µs') : formatQuantity(value * 1e6, 'ns');
}
