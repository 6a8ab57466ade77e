export type ComparisonOperator = '=' | '<>' | '<' | '<=' | '>' | '>=';

export interface Column {
  readonly type: 'column';
  readonly qualifier?: string;
  readonly name: string;
}

/** A table or subquery in a FROM clause, or the table that a statement changes. */
export interface Source {
  readonly table?: string;
  readonly alias?: string;
}

export interface Query {
  readonly sources: readonly Source[];
  /** The WHERE clause. */
  readonly condition?: Expression;
  /** The expressions that it selects. */
  readonly outputs: readonly Expression[];
  /** It has UNION, INTERSECT, EXCEPT or VALUES. */
  readonly isCompound: boolean;
  /** It has LIMIT or GROUP BY. */
  readonly isReduced: boolean;
}

/** The form in which both dialects present a WHERE clause, so that one analysis serves both. */
export type Expression =
  | Column
  | { readonly type: 'literal'; readonly value: string | number | boolean | null }
  | { readonly type: 'and' | 'or' | 'not' | 'case'; readonly operands: readonly Expression[] }
  | {
      readonly type: 'comparison';
      readonly operator: ComparisonOperator;
      readonly operands: readonly [Expression, Expression];
    }
  /** Any other operator, function or parameter. */
  | { readonly type: 'operation'; readonly name: string; readonly operands: readonly Expression[] }
  /** `in` has its left side as its one operand. */
  | {
      readonly type: 'exists' | 'in' | 'subquery';
      readonly query: Query;
      readonly operands: readonly Expression[];
    };

/** The rows that a statement selects. Without a `target`, a column of any source counts. */
export interface RowFilter {
  readonly condition: Expression | undefined;
  readonly target?: Source;
  /** The other tables of `UPDATE … FROM`, `DELETE … USING` or `MERGE`. */
  readonly sources?: readonly Source[];
}

export const negateIf = (isNegated: boolean, expression: Expression): Expression =>
  isNegated ? { type: 'not', operands: [expression] } : expression;

export const createOperation = (name: string, ...operands: Expression[]): Expression => ({
  type: 'operation',
  name,
  operands,
});

/** `x = TRUE` and `x <> FALSE` become `x`. */
export function createComparison(
  operator: ComparisonOperator,
  left: Expression,
  right: Expression,
): Expression {
  if (right.type === 'literal' && typeof right.value === 'boolean' && /^(?:=|<>)$/.test(operator))
    return negateIf(right.value !== (operator === '='), left);
  return { type: 'comparison', operator, operands: [left, right] };
}

export const createInList = (left: Expression, items: readonly Expression[]): Expression => ({
  type: 'or',
  operands: items.map((item) => createComparison('=', left, item)),
});

export const createBetween = (left: Expression, low: Expression, high: Expression): Expression => ({
  type: 'and',
  operands: [createComparison('>=', left, low), createComparison('<=', left, high)],
});

/** A pattern of wildcards alone matches every value. */
export const createLike = (left: Expression, pattern: Expression): Expression =>
  pattern.type === 'literal' && /^(?:[%*]+|\.\*)$/.test(String(pattern.value))
    ? { type: 'literal', value: true }
    : createOperation('like', left, pattern);
