import { matchesPattern, type ToolChecks } from '@guarded-agents/gate-core';
import { z } from 'zod';
import { argumentName, createArgumentCheck, requireString } from '../common/arguments.ts';
import { quoteExcerpt, throwViolation } from '../common/violation.ts';
import { createPostgresDialect } from './postgres-dialect.ts';
import { STATEMENT_KINDS, type Dialect, type SqlRules } from './dialect.ts';
import { canExcludeRows } from './row-filter.ts';
import { createSqliteDialect } from './sqlite-dialect.ts';

const MAX_LENGTH = 100_000;

export const sqlSettings = z.strictObject({
  arg: argumentName,
  dialect: z.enum(['postgresql', 'sqlite']),
  statements: z.array(z.enum(STATEMENT_KINDS)).min(1).optional(),
  maxStatements: z.int().positive().optional(),
  tables: z
    .array(z.string().regex(/^[^.]+(?:\.[^.]+)?$/, 'Write "table" or "schema.table".'))
    .optional(),
  functions: z.array(z.string().min(1)).optional(),
  requireWhere: z.union([z.boolean(), z.array(z.enum(['select', 'update', 'delete']))]).optional(),
});
export type SqlSettings = z.infer<typeof sqlSettings>;

export function createSqlContract(settings: SqlSettings): ToolChecks {
  const dialect = settings.dialect === 'sqlite' ? createSqliteDialect() : createPostgresDialect();
  const rules = compileSqlRules(settings, dialect);
  const check = createArgumentCheck('sql', settings.arg, (value) => {
    const sql = requireString(value, MAX_LENGTH);
    // Parsers and engines disagree on whether the text ends there.
    if (sql.includes('\0')) throwViolation('syntax', 'has a NUL character');
    dialect.read(sql, rules);
  });
  if (!dialect.ready) return { before: check };

  const { ready } = dialect;
  // Each call reports a failure to load the parser.
  ready.catch(() => undefined);
  return { asynchronous: true, before: (action) => ready.then(() => check(action)) };
}

function compileSqlRules(settings: SqlSettings, dialect: Dialect): SqlRules {
  const { statements = ['select'], maxStatements = 1, requireWhere = true } = settings;
  const filtered: readonly string[] =
    requireWhere === true ? ['update', 'delete'] : requireWhere || [];
  const functions = new Set(settings.functions?.map((name) => dialect.foldName(name)));
  const tables = settings.tables?.map((pattern) => {
    const [name = '', schema = dialect.getDefaultSchema(name)] = dialect
      .foldName(pattern)
      .split('.')
      .reverse();
    return { schema, name };
  });

  return {
    checkStatementCount(count) {
      if (count === 0) throwViolation('syntax', 'has no statement');
      if (count > maxStatements)
        throwViolation('statements', `has ${count} statements, and the limit is ${maxStatements}`);
    },
    checkKind(kind, written) {
      if (statements.includes(kind)) return;
      const what = written ? `${written}, which counts as "${kind}"` : kind.toUpperCase();
      throwViolation('kind', `has ${what}. Allowed statements: ${statements.join(', ')}`);
    },
    checkTable(schema, name, isWritten = false) {
      const catalogKind = dialect.getCatalogKind(schema, name);
      const isRestricted = catalogKind === 'restricted' || (catalogKind === 'schema' && isWritten);
      if (!tables && !isRestricted) return;
      const isListed = tables?.some(
        (allowed) =>
          matchesPattern(allowed.name, name) &&
          matchesPattern(allowed.schema, schema) &&
          // `*` and `*.*` mean the application's tables.
          !(isRestricted && allowed.name === '*' && !dialect.getCatalogKind(allowed.schema, '')),
      );
      if (isListed) return;
      const displayName = schema === dialect.getDefaultSchema(name) ? name : `${schema}.${name}`;
      const kind = catalogKind ? 'system catalog' : 'table';
      throwViolation(
        'table',
        `uses the ${kind} ${quoteExcerpt(displayName)}, which "tables" does not list`,
      );
    },
    checkUnnamedTables(written) {
      if (tables)
        throwViolation('table', `has ${written}, which can reach tables that are not allowed`);
    },
    checkFunction(name, description = 'calls the function') {
      if (functions.has(name)) return;
      throwViolation(
        'function',
        `${description} ${quoteExcerpt(name)}, which is neither a pure built-in nor listed in "functions"`,
      );
    },
    checkWhere(kind, getFilter) {
      if (filtered.includes(kind) && !canExcludeRows(getFilter()))
        throwViolation(
          'where',
          `has ${kind.toUpperCase()} without a WHERE that can exclude a row. Compare a column of the table with a value, and qualify the column in a join or subquery`,
        );
    },
  };
}
