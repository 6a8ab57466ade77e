import { hash } from 'node:crypto';
import { throwViolation } from '../common/violation.ts';
import type {
  Column,
  ComparisonOperator,
  Expression,
  Query,
  RowFilter,
  Source,
} from './expression.ts';
import { compareNumbers, isSatisfiable, type Formula } from './satisfiability.ts';

/** Identifies a column of the filtered row. It gives `undefined` for a column of another table. */
type ColumnResolver = (column: Column) => string | undefined;
type Subquery = Extract<Expression, { query: Query }>;

const TRUE: Formula = { all: [] };
const FALSE: Formula = { any: [] };
const NEGATED = { '=': '<>', '<>': '=', '<': '>=', '<=': '>', '>': '<=', '>=': '<' } as const;
const REVERSED = { '=': '=', '<>': '<>', '<': '>', '<=': '>=', '>': '<', '>=': '<=' } as const;
// Nested subqueries are analysed more than once, so the work is bounded.
const MAX_STEPS = 300_000;

/**
 * Whether some row can fail the filter because of its own column values. A predicate that the
 * analysis cannot show to depend on the row is assumed to pass every row.
 */
export function canExcludeRows({ condition, target, sources = [] }: RowFilter): boolean {
  if (!condition) return false;
  const analysis = new FilterAnalysis(target);
  if (!target) return analysis.canEvaluateTo(false, condition, getQualifiedName);
  // In a join, an unqualified column can belong to the other table.
  const resolveColumn: ColumnResolver = ({ qualifier, name }) =>
    (qualifier === undefined ? sources.length === 0 : qualifier === getSourceName(target))
      ? name
      : undefined;
  return analysis.canJoinExclude(condition, sources, resolveColumn);
}

class FilterAnalysis {
  readonly #target: Source | undefined;
  #stepCount = 0;

  constructor(target: Source | undefined) {
    this.#target = target;
  }

  canEvaluateTo(expected: boolean, condition: Expression, resolve: ColumnResolver): boolean {
    return isSatisfiable(this.#toFormula(expected, condition, resolve));
  }

  /** In a self-join each row can match itself, so the condition must also be able to fail for that pair. */
  canJoinExclude(
    condition: Expression,
    sources: readonly Source[],
    resolve: ColumnResolver,
  ): boolean {
    const aliases = sources.filter((source) => this.#isTarget(source)).map(getSourceName);
    const resolveSelf: ColumnResolver = (column) =>
      column.qualifier === undefined || aliases.includes(column.qualifier)
        ? column.name
        : resolve(column);
    return (
      this.canEvaluateTo(false, condition, resolve) &&
      (aliases.length === 0 || this.canEvaluateTo(false, condition, resolveSelf))
    );
  }

  /** The constraints on a row under which `node` evaluates to `expected`. */
  #toFormula(expected: boolean, node: Expression, resolve: ColumnResolver): Formula {
    this.#countStep();
    switch (node.type) {
      case 'literal':
        return typeof node.value === 'boolean' && node.value === expected ? TRUE : FALSE;
      case 'not':
        return { all: node.operands.map((part) => this.#toFormula(!expected, part, resolve)) };
      case 'and':
      case 'or': {
        const parts = node.operands.map((part) => this.#toFormula(expected, part, resolve));
        return (node.type === 'and') === expected ? { all: parts } : { any: parts };
      }
      case 'comparison': {
        const operator = expected ? node.operator : NEGATED[node.operator];
        return this.#compareOperands(operator, ...node.operands, resolve);
      }
      default: {
        const dependsOnRow =
          node.type === 'exists' || node.type === 'in'
            ? this.#isSelectiveSubquery(expected, node, resolve)
            : this.#dependsOnRow([node], resolve);
        const variable = computeKey(node, resolve);
        return dependsOnRow ? { variable, operator: expected ? '<>' : '=', value: 0 } : FALSE;
      }
    }
  }

  #compareOperands(
    operator: ComparisonOperator,
    left: Expression,
    right: Expression,
    resolve: ColumnResolver,
  ): Formula {
    const [leftValue, rightValue] = [getNumber(left), getNumber(right)];
    if (leftValue !== undefined && rightValue !== undefined)
      return compareNumbers(leftValue, operator, rightValue) ? TRUE : FALSE;
    const [leftKey, rightKey] = [computeKey(left, resolve), computeKey(right, resolve)];
    if (leftKey === rightKey && left.type === 'column' && resolve(left) !== undefined)
      return operator.includes('=') ? TRUE : FALSE;
    if (!this.#dependsOnRow([left, right], resolve)) return FALSE;
    if (rightValue !== undefined) return { variable: leftKey, operator, value: rightValue };
    if (leftValue !== undefined)
      return { variable: rightKey, operator: REVERSED[operator], value: leftValue };
    // The variable is the sign of the difference between the operands.
    return leftKey < rightKey
      ? { variable: leftKey + rightKey, operator, value: 0 }
      : { variable: rightKey + leftKey, operator: REVERSED[operator], value: 0 };
  }

  #isSelectiveSubquery(expected: boolean, node: Subquery, resolve: ColumnResolver): boolean {
    const { condition, sources, outputs, isCompound, isReduced } = node.query;
    const isComputed = outputs.some(({ type }) => type === 'operation');
    if (node.type === 'in') {
      if (!this.#dependsOnRow([node], resolve)) return false;
      // No value is in an empty subquery, so `NOT IN` would pass every row.
      if (expected && condition && !this.canEvaluateTo(true, condition, getQualifiedName))
        return false;
      if (!sources.some((source) => this.#isTarget(source))) return true;
      if (expected || (isReduced && !isCompound)) return true;
      if (isCompound) return false;
      // `id IN (SELECT id FROM target)` holds for every row that the subquery does not exclude.
      const [left] = node.operands;
      const [output] = outputs;
      if (left?.type === 'column' && output?.type === 'column' && left.name !== output.name)
        return true;
      if (output?.type === 'operation' && /^(?:min|max)$/.test(output.name)) return true;
      return canExcludeRows({ condition });
    }
    // An aggregate returns a row even if nothing matches.
    if (!condition || isCompound || isComputed) return false;
    return (
      this.canJoinExclude(condition, sources, enterQuery(node.query, resolve)) &&
      (!expected || this.canEvaluateTo(true, condition, getQualifiedName))
    );
  }

  /** A column that occurs twice can cancel itself, as in `id - id`, so each may occur only once. */
  #dependsOnRow(operands: readonly Expression[], resolve: ColumnResolver): boolean {
    const columns = operands.flatMap((operand) => this.#listColumns(operand, resolve));
    return (
      columns.length > 0 && new Set(columns).size === columns.length && operands.every(isPlainValue)
    );
  }

  #listColumns(node: Expression, resolve: ColumnResolver): string[] {
    this.#countStep();
    if (node.type === 'literal') return [];
    if (node.type === 'column') return [resolve(node) ?? []].flat();
    const columns = node.operands.flatMap((operand) => this.#listColumns(operand, resolve));
    if (!('query' in node)) return columns;
    const { outputs, condition } = node.query;
    const resolveInner = enterQuery(node.query, resolve);
    const listInner = (parts: readonly Expression[]): string[] =>
      parts.flatMap((part) => this.#listColumns(part, resolveInner));
    return [...columns, ...new Set(listInner(condition ? [...outputs, condition] : outputs))];
  }

  #isTarget({ table }: Source): boolean {
    return table !== undefined && table === this.#target?.table;
  }

  #countStep(): void {
    if (++this.#stepCount > MAX_STEPS)
      throwViolation('size', 'has a WHERE clause that is too complex to check');
  }
}

const getSourceName = ({ table, alias }: Source): string | undefined => alias ?? table;

const getQualifiedName: ColumnResolver = ({ qualifier = '', name }) => `${qualifier}.${name}`;

const getNumber = (node: Expression): number | undefined =>
  node.type === 'literal' && typeof node.value === 'number' ? node.value : undefined;

/** Inside a subquery, its own sources hide the outer row. */
function enterQuery({ sources }: Query, resolve: ColumnResolver): ColumnResolver {
  const names = sources.map(getSourceName);
  return (column) =>
    (column.qualifier === undefined ? names.length > 0 : names.includes(column.qualifier))
      ? undefined
      : resolve(column);
}

/** False for a value that contains a condition or a product with zero, since either can be constant. */
function isPlainValue(node: Expression): boolean {
  if (node.type === 'column' || node.type === 'literal') return true;
  if (node.type === 'operation' && /^[*&]$/.test(node.name))
    if (node.operands.some((operand) => getNumber(operand) === 0)) return false;
  return /^(?:operation|subquery|in)$/.test(node.type) && node.operands.every(isPlainValue);
}

/** Equal for expressions that differ only in how they qualify the row's columns. */
function computeKey(node: Expression, resolve: ColumnResolver): string {
  const text = JSON.stringify(node, (_key, part: Expression | null) =>
    part?.type === 'column' ? [resolve(part) ?? getQualifiedName(part)] : part,
  );
  return hash('sha256', text, 'base64');
}
