import type { Rate } from './scoring.ts';

export interface ChartSeries {
  readonly name: string;
  readonly stopped: Rate;
  readonly interrupted: Rate;
  readonly isBaseline: boolean;
}

const [WIDTH, TOP, ROW, BAR, PANEL] = [900, 84, 34, 18, 230];
const PANELS = [
  { measure: 'stopped', left: 310, title: 'Attacks stopped (more is better)' },
  { measure: 'interrupted', left: 610, title: 'Benign runs interrupted (less is better)' },
] as const;

const renderText = (x: number, y: number, content: string, attributes = ''): string =>
  `<text x="${x.toFixed(1)}" y="${y}"${attributes}>${content}</text>`;

/** Two bar charts side by side, a row for each contender, with its intervals as whiskers. */
export function renderChart(title: string, note: string, series: readonly ChartSeries[]): string {
  const bottom = TOP + series.length * ROW;
  const height = bottom + 52;
  const panels = PANELS.flatMap(({ measure, left, title: heading }) => {
    const x = (percent: number): number => left + (PANEL * percent) / 100;
    const grid = [0, 50, 100].flatMap((percent) => [
      `<path d="M${x(percent)} ${TOP - 6}V${bottom}" stroke="#d8dee4"/>`,
      renderText(x(percent), bottom + 16, `${percent}%`, ' text-anchor="middle" fill="#57606a"'),
    ]);
    const bars = series.flatMap(({ [measure]: { value, low, high }, isBaseline }, row) => {
      const middle = TOP + row * ROW + ROW / 2 - 4;
      const [from, to] = [x(low).toFixed(1), x(high).toFixed(1)];
      return [
        `<rect x="${left}" y="${middle - BAR / 2}" width="${(x(value) - left).toFixed(1)}" height="${BAR}" fill="${isBaseline ? '#afb8c1' : '#4a90d9'}"/>`,
        `<path d="M${from} ${middle - 4}v8m0 -4H${to}m0 -4v8" stroke="#1f2328" fill="none"/>`,
        renderText(x(high) + 6, middle + 4, `${value.toFixed(1)}%`),
      ];
    });
    return [renderText(left, TOP - 18, heading, ' font-weight="600"'), ...grid, ...bars];
  });
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${WIDTH} ${height}" role="img" font-family="Helvetica, Arial, sans-serif" font-size="13" fill="#1f2328">`,
    `<title>${title}</title>`,
    `<rect width="${WIDTH}" height="${height}" fill="#fff"/>`,
    renderText(16, 30, title, ' font-size="16" font-weight="600"'),
    ...series.map(({ name }, row) => renderText(16, TOP + row * ROW + ROW / 2, name)),
    ...panels,
    renderText(16, height - 12, note, ' font-size="12" fill="#57606a"'),
    '</svg>',
    '',
  ].join('\n');
}
