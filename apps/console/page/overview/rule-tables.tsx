import type { JSX } from 'preact';
import type { RuleFigures } from '../../src/api.ts';
import { formatDuration, getRuleTitleById } from '../text/format.ts';
import { Text } from '../text/text.tsx';
import { FigureLink, formatApprovalRate } from './figure-link.tsx';

type FigureName = Exclude<keyof RuleFigures, 'rule' | 'medianWait'>;
type Column = readonly [label: string, value: FigureName | ((rule: RuleFigures) => string)];

interface Props {
  readonly tenant: string;
  readonly rules: readonly RuleFigures[];
}

function formatMedianWait({ medianWait }: RuleFigures): string {
  if (!medianWait) return '–';
  const { minMs, maxMs } = medianWait;
  return maxMs === undefined ? `over ${formatDuration(minMs)}` : `under ${formatDuration(maxMs)}`;
}

interface TableProps extends Props {
  readonly title: string;
  readonly emptyText: string;
  /** The figures by whose sum the rules are selected and sorted. */
  readonly sortBy: readonly FigureName[];
  readonly columns: readonly Column[];
}

function RuleTable({ tenant, rules, title, emptyText, sortBy, columns }: TableProps): JSX.Element {
  const sumFigures = (rule: RuleFigures): number =>
    sortBy.reduce((sum, name) => sum + rule[name].count, 0);
  const isShown = (rule: RuleFigures): boolean =>
    columns.some(([, value]) => typeof value === 'string' && rule[value].count > 0);
  const rows = rules
    .filter(isShown)
    .sort((first, second) => sumFigures(second) - sumFigures(first));
  const renderCell = (rule: RuleFigures, [label, value]: Column): JSX.Element => {
    const isZero = typeof value === 'string' ? rule[value].count === 0 : value(rule) === '–';
    return (
      <td key={label} data-label={label} class={isZero ? 'zero' : undefined}>
        {typeof value === 'string' ? (
          <FigureLink tenant={tenant} figure={rule[value]} />
        ) : (
          value(rule)
        )}
      </td>
    );
  };
  return (
    <section class="card wide">
      <header>
        <h2>{title}</h2>
      </header>
      {rows.length === 0 ? (
        <p>{emptyText}</p>
      ) : (
        <table class="figures rules" aria-label={title}>
          <thead>
            <tr>
              <th>Rule</th>
              {columns.map(([label]) => (
                <th key={label}>{label}</th>
              ))}
            </tr>
          </thead>
          <tbody>
            {rows.map((rule) => (
              <tr key={rule.rule}>
                <th scope="row">
                  <Text value={getRuleTitleById(rule.rule)} />
                  <code>
                    <Text value={rule.rule} />
                  </code>
                </th>
                {columns.map((column) => renderCell(rule, column))}
              </tr>
            ))}
          </tbody>
        </table>
      )}
    </section>
  );
}

export const Interruptions = (props: Props): JSX.Element => (
  <RuleTable
    {...props}
    title="Rules that interrupt most"
    emptyText="No rule interrupted an agent in this time."
    sortBy={['asked', 'blocked']}
    columns={[
      ['Asked', 'asked'],
      ['Blocked', 'blocked'],
      ['Approved', 'approved'],
      ['Rejected', 'rejected'],
      ['Approval rate', formatApprovalRate],
      ['Median wait', formatMedianWait],
      ['Judge cleared', 'cleared'],
    ]}
  />
);

export const ShadowFindings = (props: Props): JSX.Element => (
  <RuleTable
    {...props}
    title="What shadow mode would have stopped"
    emptyText="Nothing. A check in shadow mode is not enforced, and its findings appear here."
    sortBy={['wouldAsk', 'wouldBlock']}
    columns={[
      ['Would ask', 'wouldAsk'],
      ['Would block', 'wouldBlock'],
    ]}
  />
);
