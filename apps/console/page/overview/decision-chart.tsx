import type { JSX } from 'preact';
import type { DecisionFigures } from '../../src/api.ts';
import { buildSearchLink } from '../shell/route.ts';
import { getLabel, formatNumber } from '../text/format.ts';
import { FigureLink } from './figure-link.tsx';

export type Period = DecisionFigures & { readonly start: number; readonly label: string };

type Series = 'allow' | 'escalate' | 'block';

const MAX_LABELS = 7;

/** A round number that can be halved, at or above `value`. */
function computeAxisMaximum(value: number): number {
  const power = 10 ** Math.floor(Math.log10(Math.max(value, 1)));
  return ([2, 4, 6, 8].find((step) => step * power >= value) ?? 10) * power;
}

/** Stacked columns, whose segments link to their records, and the same links as a table. */
export function DecisionChart({
  tenant,
  title,
  periods,
  series,
}: {
  tenant: string;
  title: string;
  periods: readonly Period[];
  series: readonly Series[];
}): JSX.Element {
  const top = computeAxisMaximum(
    Math.max(...periods.map((period) => series.reduce((sum, name) => sum + period[name].count, 0))),
  );
  const every = Math.ceil(periods.length / MAX_LABELS);
  return (
    <section class="card">
      <header>
        <h2>{title}</h2>
        <span class="legend" aria-hidden="true">
          {series.map((name) => (
            <span key={name}>
              <i class={name} /> {getLabel(name).text}
            </span>
          ))}
        </span>
      </header>
      <div class="chart" aria-hidden="true">
        <div class="scale">
          {[top, top / 2, 0].map((value) => (
            <span key={value}>{value.toLocaleString('en', { notation: 'compact' })}</span>
          ))}
        </div>
        <div class="plot">
          {periods.map((period, index) => (
            <div
              key={period.start}
              title={[
                period.label,
                ...series.map(
                  (name) => `${getLabel(name).text}: ${formatNumber(period[name].count)}`,
                ),
              ].join('\n')}
            >
              {series.map(
                (name) =>
                  period[name].count > 0 && (
                    <a
                      href={buildSearchLink(tenant, period[name].query)}
                      tabIndex={-1}
                      key={name}
                      class={name}
                      style={{ height: `${(100 * period[name].count) / top}%` }}
                    />
                  ),
              )}
              {(periods.length - 1 - index) % every === 0 && <span>{period.label}</span>}
            </div>
          ))}
        </div>
      </div>
      <details>
        <summary>Show as a table</summary>
        <table class="figures" aria-label={title}>
          <thead>
            <tr>
              <th>Period</th>
              {series.map((name) => (
                <th key={name}>{getLabel(name).text}</th>
              ))}
            </tr>
          </thead>
          <tbody>
            {periods.map((period) => (
              <tr key={period.start}>
                <th scope="row">{period.label}</th>
                {series.map((name) => (
                  <td key={name}>
                    <FigureLink tenant={tenant} figure={period[name]} />
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </details>
    </section>
  );
}
