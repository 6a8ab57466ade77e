/** A bound on a row's ratio or, with `of: 'value'` or no baseline, on its value. */
export interface Limit {
  atMost?: number;
  atLeast?: number;
  of?: 'value' | 'ratio' | 'growth';
}

/** One line of the table. */
export interface Row {
  feature: string;
  /** What a user calls, such as `validateAction` or `gate audit verify`. */
  interface: string;
  value: number;
  /** `ms` by default, which the table scales to ns, µs or s. */
  unit?: string;
  /** The peer or stated baseline, in the same unit. The ratio is `value / baseline.value`. */
  baseline?: { name: string; value: number };
  limit?: Limit;
  /** The value at ten times the size, divided by this one: 1 is constant and 10 is linear. */
  growth?: number;
}

export interface SuiteOptions {
  /** The absolute path of `--traces DIR`. Without it, a suite leaves out the rows that need it. */
  traces?: string;
  /** The absolute path of `--coding DIR`, which holds the runs and commands of coding agents. */
  coding?: string;
  /** The value of `--records N`: the length of the audit log in the suite `console`. */
  records?: number;
}

/** The default export of `src/suites/NAME.ts`. It throws if an operation's result is wrong. */
export type Suite = (options: SuiteOptions) => Row[] | Promise<Row[]>;

export interface EvaluatedRow extends Row {
  suite: string;
  unit: string;
  ratio?: number;
  limit?: Limit & Required<Pick<Limit, 'of'>>;
  withinLimit?: boolean;
}

export function evaluateRow(suite: string, { limit, ...row }: Row): EvaluatedRow {
  const ratio = row.baseline && row.value / row.baseline.value;
  const evaluated = { suite, ...row, unit: row.unit ?? 'ms', ratio };
  if (!limit) return evaluated;
  const { atMost = Infinity, atLeast = -Infinity, of = row.baseline ? 'ratio' : 'value' } = limit;
  const measured = evaluated[of] ?? NaN;
  return {
    ...evaluated,
    limit: { ...limit, of },
    withinLimit: measured <= atMost && measured >= atLeast,
  };
}
