import type * as Pg from 'libpg-query';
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
import { getRoutineName, listNames } from './postgres-calls.ts';

/** Converts a PostgreSQL expression to the dialect-neutral form. */
export function convertExpression(node: Pg.Node): Expression {
  if ('ColumnRef' in node) {
    const { fields = [] } = node.ColumnRef;
    if (fields.some((field) => 'A_Star' in field)) return { type: 'literal', value: '*' };
    const [name = '', qualifier] = listNames(fields).reverse();
    return { type: 'column', qualifier, name };
  }
  if ('A_Const' in node) return { type: 'literal', value: getConstant(node.A_Const) };
  if ('A_Expr' in node) return convertOperator(node.A_Expr);
  if ('BoolExpr' in node) {
    const { boolop, args } = node.BoolExpr;
    const type = boolop === 'AND_EXPR' ? 'and' : boolop === 'OR_EXPR' ? 'or' : 'not';
    return { type, operands: convertChildren(args) };
  }
  if ('NullTest' in node) {
    const { arg, nulltesttype } = node.NullTest;
    const test = createOperation('is null', ...convertChildren(arg));
    return negateIf(nulltesttype === 'IS_NOT_NULL', test);
  }
  if ('BooleanTest' in node && !node.BooleanTest.booltesttype?.endsWith('UNKNOWN')) {
    const { arg, booltesttype } = node.BooleanTest;
    const isNegated = booltesttype === 'IS_FALSE' || booltesttype === 'IS_NOT_TRUE';
    return negateIf(isNegated, convertExpression(arg as Pg.Node));
  }
  if ('SubLink' in node) {
    const { subLinkType = '', subselect, testexpr } = node.SubLink;
    const type = subLinkType === 'EXISTS_SUBLINK' ? 'exists' : testexpr ? 'in' : 'subquery';
    const { SelectStmt } = subselect as { SelectStmt: Pg.SelectStmt };
    const query = convertQuery(SelectStmt);
    return negateIf(subLinkType === 'ALL_SUBLINK', {
      type,
      query,
      operands: convertChildren(testexpr),
    });
  }
  if ('CaseExpr' in node) return { type: 'case', operands: [] };
  if ('ParamRef' in node) return createOperation(`$${node.ParamRef.number}`);
  const name = 'FuncCall' in node ? getRoutineName(node.FuncCall.funcname) : Object.keys(node)[0];
  return createOperation(name ?? '', ...convertChildren(Object.values(node)));
}

/** The tables and subqueries of a FROM clause, with its joins flattened. */
export function listSources(nodes: readonly (Pg.Node | undefined)[] = []): Source[] {
  return nodes.flatMap((node): Source[] => {
    if (!node) return [];
    if ('JoinExpr' in node) return listSources([node.JoinExpr.larg, node.JoinExpr.rarg]);
    if ('RangeVar' in node) return [convertRelation(node.RangeVar)];
    const [{ alias }] = Object.values(node) as [{ alias?: Pg.Alias }];
    return [{ alias: alias?.aliasname }];
  });
}

export const convertRelation = ({ relname, alias }: Pg.RangeVar = {}): Source => ({
  table: relname,
  alias: alias?.aliasname,
});

function convertOperator({ kind = 'AEXPR_OP', name, lexpr, rexpr }: Pg.A_Expr): Expression {
  const operator = getRoutineName(name);
  const [left] = convertChildren(lexpr);
  const items = convertChildren(rexpr && 'List' in rexpr ? rexpr.List.items : rexpr);
  const [right, high] = items;
  if (!left || !right) return createOperation(operator, ...items);
  if (kind === 'AEXPR_IN') return negateIf(operator === '<>', createInList(left, items));
  if (kind.includes('BETWEEN') && high)
    return negateIf(kind.includes('NOT'), createBetween(left, right, high));
  if (kind.endsWith('DISTINCT')) {
    const isNull = right.type === 'literal' && right.value === null;
    const test = isNull ? createOperation('is null', left) : createComparison('=', left, right);
    return negateIf(kind === 'AEXPR_DISTINCT', test);
  }
  if (/^!?~/.test(operator)) return negateIf(operator.startsWith('!'), createLike(left, right));
  if (kind === 'AEXPR_OP' && /^(?:=|<>|[<>]=?)$/.test(operator))
    return createComparison(operator as ComparisonOperator, left, right);
  return createOperation(operator, left, right);
}

function convertQuery(select: Pg.SelectStmt): Query {
  const { larg, rarg, fromClause, whereClause, targetList, valuesLists } = select;
  const branches = [larg, rarg].flatMap((branch) => (branch ? convertQuery(branch) : []));
  const outputs = targetList?.map((node) => ('ResTarget' in node ? node.ResTarget.val : node));
  return {
    sources: [...listSources(fromClause), ...branches.flatMap(({ sources }) => sources)],
    condition: whereClause && convertExpression(whereClause),
    outputs: convertChildren(outputs ?? valuesLists),
    isCompound: branches.length > 0 || valuesLists !== undefined,
    isReduced: Boolean(select.limitCount ?? select.groupClause),
  };
}

/** The outermost nodes inside `value`. A node is an object whose one key is its capitalised type. */
function convertChildren(value: unknown): Expression[] {
  if (typeof value !== 'object' || value === null) return [];
  const [key = ''] = Object.keys(value);
  if (key === 'String') return [];
  if (/^[A-Z]/.test(key)) return [convertExpression(value as Pg.Node)];
  return Object.values(value).flatMap(convertChildren);
}

/** The parser omits a member whose value is zero, false or empty. */
function getConstant({ ival, fval, boolval, sval }: Pg.A_Const): string | number | boolean | null {
  if (ival) return ival.ival ?? 0;
  if (fval) return Number(fval.fval?.replaceAll('_', ''));
  if (boolval) return boolval.boolval ?? false;
  return sval ? (sval.sval ?? '') : null;
}
