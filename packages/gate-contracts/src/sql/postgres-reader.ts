import type * as Pg from 'libpg-query';
import { throwViolation } from '../common/violation.ts';
import { FieldCalls, listNames, getRoutineName } from './postgres-calls.ts';
import { convertExpression, convertRelation, listSources } from './postgres-expression.ts';
import { getPostgresDefaultSchema, PUBLIC_POSTGRES_SETTING } from './system-catalogs.ts';
import { POSTGRES_FUNCTIONS } from './pure-functions.ts';
import { CteScope, hasNode, type SqlRules, type StatementKind } from './dialect.ts';

const KINDS: Partial<Record<string, StatementKind>> = {
  SelectStmt: 'select',
  VariableShowStmt: 'select',
  InsertStmt: 'insert',
  UpdateStmt: 'update',
  DeleteStmt: 'delete',
  CreateStmt: 'create',
  CreateTableAsStmt: 'create',
  IndexStmt: 'create',
  ViewStmt: 'create',
  AlterTableStmt: 'alter',
  RenameStmt: 'alter',
  DropStmt: 'drop',
  TruncateStmt: 'truncate',
  LockStmt: 'lock',
  TransactionStmt: 'transaction',
};
const RELATIONS = /^OBJECT_(?:TABLE|VIEW|MATVIEW|INDEX|COLUMN)$/;
const MERGE_KINDS: Partial<Record<string, StatementKind>> = {
  CMD_UPDATE: 'update',
  CMD_DELETE: 'delete',
};

type Tree = Record<string, unknown>;

/**
 * Walks every member of one statement's tree, so that no clause can be overlooked. A node stands
 * under its type's name, except where its parent's member has one possible type.
 */
export class PostgresReader {
  readonly #rules: SqlRules;
  readonly #queries = new CteScope();
  readonly #fields: FieldCalls;

  constructor(rules: SqlRules) {
    this.#rules = rules;
    this.#fields = new FieldCalls(rules);
  }

  readStatement(statement: object): void {
    this.#checkStatement(statement);
    this.#walkTree(statement as Tree);
    this.#fields.checkReferences();
  }

  /** A statement that stands by itself, or in a WITH or an EXPLAIN. */
  #checkStatement(statement: object, isNested = false): void {
    const [type = '', body] = Object.entries(statement)[0] ?? [];
    if (type === 'ExplainStmt') {
      const { query = {}, options } = body as Pg.ExplainStmt;
      if (hasNode(options, ({ defname }) => defname === 'analyze'))
        this.#rules.checkKind('analyze', 'EXPLAIN ANALYZE');
      return this.#checkStatement(query);
    }
    if (type === 'MergeStmt') return this.#checkMerge(body as Pg.MergeStmt);
    if (type === 'SelectStmt' && isNested) return;
    const kind = KINDS[type];
    const {
      removeType,
      renameType,
      newname,
      relation,
      objects,
      whereClause,
      usingClause,
      fromClause,
    } = body as Pg.DropStmt & Pg.RenameStmt & Pg.DeleteStmt & Pg.UpdateStmt;
    const object = removeType ?? renameType;
    if (!kind || (object && !RELATIONS.test(object)))
      throwViolation('kind', `has a statement that no policy can allow (${type})`);
    this.#rules.checkKind(kind);
    if (kind === 'update' || kind === 'delete')
      this.#rules.checkWhere(kind, () => ({
        condition: whereClause && convertExpression(whereClause),
        target: convertRelation(relation),
        sources: listSources(usingClause ?? fromClause),
      }));
    if (relation?.relname) this.#checkTable(relation.schemaname, relation.relname, true);
    if (
      type === 'VariableShowStmt' &&
      !PUBLIC_POSTGRES_SETTING.test((body as Pg.VariableShowStmt).name ?? '')
    )
      this.#checkTable(undefined, 'pg_settings');
    if (newname && object !== 'OBJECT_COLUMN') this.#checkTable(relation?.schemaname, newname);
    for (const dropped of objects ?? []) {
      const [name = '', schema] = listNames('List' in dropped ? dropped.List.items : []).reverse();
      this.#checkTable(schema, name);
    }
    if (kind !== 'select' && hasNode(body, ({ behavior }) => behavior === 'DROP_CASCADE'))
      this.#rules.checkUnnamedTables('CASCADE');
  }

  #checkMerge({
    mergeWhenClauses = [],
    joinCondition,
    relation,
    sourceRelation,
  }: Pg.MergeStmt): void {
    this.#checkTable(relation?.schemaname, relation?.relname ?? '', true);
    for (const node of mergeWhenClauses) {
      const clause = 'MergeWhenClause' in node ? node.MergeWhenClause : {};
      if (clause.commandType === 'CMD_NOTHING' && mergeWhenClauses.length > 1) continue;
      const kind = MERGE_KINDS[clause.commandType ?? ''] ?? 'insert';
      const join = clause.matchKind === 'MERGE_WHEN_MATCHED' ? joinCondition : undefined;
      this.#rules.checkKind(kind, 'MERGE');
      this.#rules.checkWhere(kind, () => ({
        condition: {
          type: 'and',
          operands: [join ?? [], clause.condition ?? []].flat().map(convertExpression),
        },
        target: convertRelation(relation),
        sources: join ? listSources([sourceRelation]) : [],
      }));
    }
  }

  #walkTree(tree: Tree): void {
    // A relation that is written to is a table, even where a WITH query has its name.
    if (typeof tree.relname === 'string')
      return this.#checkTable(tree.schemaname as string | undefined, tree.relname);
    const names = tree.withClause
      ? this.#enterWithClause(tree.withClause as Pg.WithClause)
      : undefined;
    for (const key in tree) {
      const child = tree[key];
      if (typeof child !== 'object' || child === null || !this.#inspectMember(key, child, tree))
        continue;
      if (Array.isArray(child)) for (const item of child) this.#walkTree(item as Tree);
      else this.#walkTree(child as Tree);
    }
    for (const name of names ?? []) this.#queries.removeName(name);
  }

  #enterWithClause({ ctes = [], recursive }: Pg.WithClause): string[] {
    const queries = ctes.flatMap((node) => ('CommonTableExpr' in node ? node.CommonTableExpr : []));
    const names = queries.map(({ ctename = '' }) => ctename);
    if (recursive) for (const name of names) this.#queries.addName(name);
    for (const query of queries) {
      this.#checkStatement(query.ctequery ?? {}, true);
      this.#walkTree(query as Tree);
      if (!recursive) this.#queries.addName(query.ctename ?? '');
    }
    return names;
  }

  /** Checks one member, and says whether its own members are still to be walked. */
  #inspectMember(key: string, node: object, parent: Tree): boolean {
    switch (key) {
      case 'withClause':
      case 'A_Const':
        return false;
      case 'ColumnRef':
        this.#fields.addReference((node as Pg.ColumnRef).fields);
        return false;
      case 'RangeVar': {
        const { schemaname, relname = '' } = node as Pg.RangeVar;
        return schemaname !== undefined || !this.#queries.hasName(relname);
      }
      case 'lockingClause':
        this.#rules.checkKind('lock', 'FOR UPDATE or FOR SHARE');
        return false;
      case 'intoClause':
        this.#rules.checkKind('create', 'SELECT INTO');
        break;
      case 'onConflictClause':
        if ((node as Pg.OnConflictClause).action === 'ONCONFLICT_UPDATE')
          this.#rules.checkKind('update', 'ON CONFLICT DO UPDATE');
        break;
      case 'fromClause':
        if (!parent.relation)
          this.#rules.checkWhere('select', () => ({
            condition: parent.whereClause
              ? convertExpression(parent.whereClause as Pg.Node)
              : undefined,
          }));
        break;
      case 'funcname':
      case 'method': {
        const name = getRoutineName(node as Pg.Node[]);
        const isSampler = key === 'method' && (name === 'system' || name === 'bernoulli');
        if (!isSampler && !POSTGRES_FUNCTIONS.has(name)) this.#rules.checkFunction(name);
        return false;
      }
      case 'name':
      case 'operName':
      case 'useOp':
        if (Array.isArray(node) && node.length > 1 && getRoutineName(node).includes('.'))
          this.#rules.checkFunction(getRoutineName(node), 'uses the operator');
        break;
      case 'A_Indirection':
        for (const name of listNames((node as Pg.A_Indirection).indirection))
          this.#fields.checkField(name);
        break;
      case 'RangeFunction':
        this.#fields.addSource(node);
        break;
      case 'ExecuteStmt':
        return throwViolation('kind', 'has EXECUTE, which no policy can allow');
      default:
    }
    return true;
  }

  #checkTable(schema: string | undefined, name: string, isWritten = false): void {
    this.#rules.checkTable(schema ?? getPostgresDefaultSchema(name), name, isWritten);
  }
}
