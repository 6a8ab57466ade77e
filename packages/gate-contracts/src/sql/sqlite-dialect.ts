import { loadSqliteParser } from '#parsers';
import type { AstNode, Name, QualifiedName } from 'sqlite3-parser';
import { throwViolation } from '../common/violation.ts';
import { SQLITE_FUNCTIONS, SQLITE_TABLE_FUNCTIONS } from './pure-functions.ts';
import {
  CteScope,
  rejectSyntax,
  type Dialect,
  type SqlRules,
  type StatementKind,
} from './dialect.ts';

import { convertExpression, convertTarget, foldName, listSources } from './sqlite-expression.ts';
import { getSqliteCatalogKind } from './system-catalogs.ts';

const KINDS: Partial<Record<AstNode['type'], StatementKind>> = {
  SelectStmt: 'select',
  InsertStmt: 'insert',
  UpdateStmt: 'update',
  DeleteStmt: 'delete',
  CreateTableStmt: 'create',
  CreateIndexStmt: 'create',
  CreateViewStmt: 'create',
  AlterTableStmt: 'alter',
  DropTableStmt: 'drop',
  DropIndexStmt: 'drop',
  DropViewStmt: 'drop',
  AnalyzeStmt: 'analyze',
  BeginStmt: 'transaction',
  CommitStmt: 'transaction',
  RollbackStmt: 'transaction',
  SavepointStmt: 'transaction',
  ReleaseStmt: 'transaction',
  PragmaStmt: 'pragma',
  AttachStmt: 'attach',
  DetachStmt: 'attach',
};

export function createSqliteDialect(): Dialect {
  const parser = loadSqliteParser().withOptions({ digitSeparator: '_' });
  return {
    getDefaultSchema: () => 'main',
    getCatalogKind: getSqliteCatalogKind,
    foldName,
    read(sql, rules) {
      // SQLite skips this mark before any word, where the parser takes it as part of the word.
      if (sql.includes('\uFEFF', 1))
        throwViolation('syntax', 'has a byte order mark after its start');
      const parsed = parser.parse(sql[0] === '\uFEFF' ? sql.slice(1) : sql);
      if (parsed.status !== 'ok') rejectSyntax('SQLite', parsed.errors[0]?.message ?? '');
      rules.checkStatementCount(parsed.root.cmds.length);
      const reader = new SqliteReader(rules);
      for (const statement of parsed.root.cmds) reader.readStatement(statement);
    },
  };
}

class SqliteReader {
  readonly #rules: SqlRules;
  readonly #queries = new CteScope();

  constructor(rules: SqlRules) {
    this.#rules = rules;
  }

  readStatement(node: AstNode): void {
    // Some pragmas act as they are compiled, so EXPLAIN makes nothing harmless.
    if (node.type === 'ExplainStmt') return this.readStatement(node.stmt);
    const kind = KINDS[node.type];
    if (!kind) throwViolation('kind', `has a statement that no policy can allow (${node.type})`);
    this.#rules.checkKind(kind);
    if (kind === 'pragma' || kind === 'analyze') this.#rules.checkUnnamedTables(kind.toUpperCase());
    if ('orConflict' in node && node.orConflict === 'Replace')
      this.#rules.checkKind('delete', 'REPLACE');
    if (node.type === 'UpdateStmt' || node.type === 'DeleteStmt')
      this.#rules.checkWhere(kind, () => ({
        condition: node.whereClause && convertExpression(node.whereClause),
        target: convertTarget(node.tblName),
        sources: 'from' in node ? listSources(node.from) : [],
      }));
    if (node.type === 'CreateIndexStmt') this.#checkTable(node.idxName.dbName, node.tblName);
    else if (node.type === 'DropIndexStmt') this.#checkTarget(node.idxName);
    else if ('tblName' in node) this.#checkTarget(node.tblName as QualifiedName, true);
    else if ('viewName' in node) this.#checkTarget(node.viewName);
    this.#visitNode(node);
  }

  #visitNode(node: AstNode): void {
    switch (node.type) {
      case 'Id':
      case 'Name':
      case 'QualifiedExpr':
      case 'NumericLiteral':
      case 'StringLiteral':
      case 'BlobLiteral':
        return;
      case 'FunctionCallExpr':
      case 'FunctionCallStarExpr': {
        const name = foldName(node.name.name);
        if (!SQLITE_FUNCTIONS.has(name)) this.#rules.checkFunction(name);
        break;
      }
      case 'TableSelectTable':
      case 'TableCallSelectTable':
        this.#checkSource(node.tblName, node.type === 'TableCallSelectTable');
        break;
      case 'InTableExpr':
        this.#checkSource(node.rhs, node.args !== undefined);
        break;
      case 'SelectFrom':
        if (node.from)
          this.#rules.checkWhere('select', () => ({
            condition: node.whereClause && convertExpression(node.whereClause),
          }));
        break;
      case 'SetUpsertDo':
        this.#rules.checkKind('update', 'ON CONFLICT DO UPDATE');
        break;
      case 'RenameToAlterTableBody':
        this.#checkTable(undefined, node.name);
        break;
      case 'ForeignKeyClause':
        this.#checkTable(undefined, node.tblName);
        break;
      case 'Select':
      case 'InsertStmt':
      case 'UpdateStmt':
      case 'DeleteStmt': {
        // Each query of a WITH sees all the others, with or without RECURSIVE.
        const names = node.with?.ctes.map(({ tblName }) => foldName(tblName.text)) ?? [];
        for (const name of names) this.#queries.addName(name);
        this.#visitChildren(node);
        for (const name of names) this.#queries.removeName(name);
        return;
      }
      default:
    }
    this.#visitChildren(node);
  }

  #visitChildren(node: object): void {
    for (const key in node) {
      const child = (node as Record<string, unknown>)[key];
      if (typeof child !== 'object' || child === null || key === 'span') continue;
      if (Array.isArray(child)) for (const item of child) this.#visitNode(item as AstNode);
      else this.#visitNode(child as AstNode);
    }
  }

  #checkSource(source: QualifiedName, isCall: boolean): void {
    const name = foldName(source.objName.text);
    // A pragma can be read as a table, with no brackets, and `pragma_optimize` then writes.
    if (isCall || name.startsWith('pragma_')) {
      if (!SQLITE_TABLE_FUNCTIONS.has(name)) this.#rules.checkFunction(name);
    } else if (source.dbName || !this.#queries.hasName(name)) this.#checkTarget(source);
  }

  #checkTarget({ dbName, objName }: QualifiedName, isWritten = false): void {
    this.#checkTable(dbName, objName, isWritten);
  }

  #checkTable(schema: Name | undefined, name: Name, isWritten = false): void {
    this.#rules.checkTable(schema ? foldName(schema.text) : 'main', foldName(name.text), isWritten);
  }
}
