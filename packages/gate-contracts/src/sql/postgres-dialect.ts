import { loadPostgresParser } from '#parsers';
import type { RawStmt } from 'libpg-query';
import { PostgresReader } from './postgres-reader.ts';
import { rejectSyntax, type Dialect } from './dialect.ts';

import { getPostgresCatalogKind, getPostgresDefaultSchema } from './system-catalogs.ts';

export function createPostgresDialect(): Dialect {
  const { loadModule, parseSync } = loadPostgresParser();
  const parseStatements = (sql: string): RawStmt[] => {
    try {
      return sql === '' ? [] : (parseSync(sql).stmts ?? []);
    } catch (error) {
      return rejectSyntax('PostgreSQL', (error as Error).message);
    }
  };
  return {
    getDefaultSchema: getPostgresDefaultSchema,
    getCatalogKind: getPostgresCatalogKind,
    // The parser has lowered the names that were not quoted, so they are as the catalog has them.
    foldName: (name) => name,
    ready: loadModule(),
    read(sql, rules) {
      const statements = parseStatements(sql);
      rules.checkStatementCount(statements.length);
      for (const { stmt = {} } of statements) new PostgresReader(rules).readStatement(stmt);
    },
  };
}
