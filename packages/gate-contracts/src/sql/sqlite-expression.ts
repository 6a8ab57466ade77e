import type { Expr, FromClause, QualifiedName, Select, SelectTable } from 'sqlite3-parser';
import {
  createBetween,
  createComparison,
  createInList,
  createLike,
  createOperation,
  negateIf,
  type ComparisonOperator,
  type Expression,
  type Query,
  type Source,
} from './expression.ts';

const COMPARISONS: Partial<Record<string, ComparisonOperator>> = {
  Equals: '=',
  NotEquals: '<>',
  Is: '=',
  IsNot: '<>',
  Less: '<',
  LessEquals: '<=',
  Greater: '>',
  GreaterEquals: '>=',
};
const OPERATORS: Partial<Record<string, string>> = { Multiply: '*', BitwiseAnd: '&' };

/** SQLite ignores the case of ASCII letters only. */
export const foldName = (name: string): string =>
  name.replace(/[A-Z]+/g, (letters) => letters.toLowerCase());

/** Converts a SQLite expression to the dialect-neutral form. */
export function convertExpression(node: Expr): Expression {
  switch (node.type) {
    case 'Id':
    case 'NameExpr': {
      const name = foldName(node.type === 'Id' ? node.name : node.name.text);
      if (name === 'true' || name === 'false') return { type: 'literal', value: name === 'true' };
      return { type: 'column', name };
    }
    case 'QualifiedExpr':
      return {
        type: 'column',
        qualifier: foldName(node.table.text),
        name: foldName(node.column.text),
      };
    case 'NumericLiteral':
      return { type: 'literal', value: Number(node.value.replaceAll('_', '')) };
    case 'StringLiteral':
      return { type: 'literal', value: node.value };
    case 'NullLiteral':
      return { type: 'literal', value: null };
    case 'ParenthesizedExpr': {
      const items = node.exprs.map(convertExpression);
      return items.length === 1 ? (items[0] as Expression) : createOperation('row', ...items);
    }
    case 'UnaryExpr': {
      const operand = convertExpression(node.expr);
      if (node.op === 'Negative' && operand.type === 'literal' && typeof operand.value === 'number')
        return { type: 'literal', value: -operand.value };
      return node.op === 'Not' ? negateIf(true, operand) : createOperation(node.op, operand);
    }
    case 'BinaryExpr':
      return convertOperator(node.op, convertExpression(node.left), convertExpression(node.right));
    case 'IsNullExpr':
    case 'NotNullExpr':
      return negateIf(
        node.type === 'NotNullExpr',
        createOperation('is null', convertExpression(node.expr)),
      );
    case 'InListExpr':
      return negateIf(
        node.not,
        createInList(convertExpression(node.lhs), node.rhs?.map(convertExpression) ?? []),
      );
    case 'BetweenExpr': {
      const [low, high] = [convertExpression(node.start), convertExpression(node.end)];
      return negateIf(node.not, createBetween(convertExpression(node.lhs), low, high));
    }
    case 'LikeExpr':
      return negateIf(
        node.not,
        createLike(convertExpression(node.lhs), convertExpression(node.rhs)),
      );
    case 'InSelectExpr':
      return negateIf(node.not, {
        type: 'in',
        query: convertQuery(node.rhs),
        operands: [convertExpression(node.lhs)],
      });
    case 'InTableExpr':
      return negateIf(node.not, createOperation('in', convertExpression(node.lhs)));
    case 'ExistsExpr':
    case 'SubqueryExpr': {
      const type = node.type === 'ExistsExpr' ? 'exists' : 'subquery';
      return { type, query: convertQuery(node.select), operands: [] };
    }
    case 'CaseExpr':
      return { type: 'case', operands: [] };
    case 'CastExpr':
    case 'CollateExpr':
      return createOperation(node.type, convertExpression(node.expr));
    case 'FunctionCallExpr':
      return createOperation(foldName(node.name.name), ...(node.args ?? []).map(convertExpression));
    case 'VariableExpr':
      // Each anonymous parameter has its own value.
      return createOperation(node.name === '?' ? JSON.stringify(node.span) : node.name);
    default:
      return createOperation(node.type);
  }
}

/** The tables and subqueries of a FROM clause, with its joins flattened. */
export function listSources(from: FromClause | undefined): Source[] {
  const tables = [from?.select ?? [], from?.joins?.map(({ table }) => table) ?? []].flat();
  return tables.flatMap((table: SelectTable) => {
    if ('from' in table) return listSources(table.from);
    const name = 'tblName' in table ? foldName(table.tblName.objName.text) : undefined;
    return { table: name, alias: table.alias && foldName(table.alias.name.text) };
  });
}

export const convertTarget = ({ objName, alias }: QualifiedName): Source => ({
  table: foldName(objName.text),
  alias: alias && foldName(alias.text),
});

function convertOperator(operator: string, left: Expression, right: Expression): Expression {
  if (operator === 'And' || operator === 'Or')
    return { type: operator === 'And' ? 'and' : 'or', operands: [left, right] };
  if (operator.startsWith('Is') && right.type === 'literal' && right.value === null)
    return negateIf(operator === 'IsNot', createOperation('is null', left));
  const comparison = COMPARISONS[operator];
  if (comparison) return createComparison(comparison, left, right);
  return createOperation(OPERATORS[operator] ?? operator, left, right);
}

function convertQuery({ select, compounds = [], limit }: Select): Query {
  const sources = [select, ...compounds.map((compound) => compound.select)].flatMap((branch) =>
    branch.type === 'SelectFrom' ? listSources(branch.from) : [],
  );
  if (select.type !== 'SelectFrom') {
    const outputs = select.values.flatMap((row) => row.values.map(convertExpression));
    return { sources, outputs, isCompound: true, isReduced: false };
  }
  return {
    sources,
    condition: select.whereClause && convertExpression(select.whereClause),
    outputs: select.columns.flatMap((column) =>
      'expr' in column ? convertExpression(column.expr) : [],
    ),
    isCompound: compounds.length > 0,
    isReduced: Boolean(limit ?? select.groupBy),
  };
}
