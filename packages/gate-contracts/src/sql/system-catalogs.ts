// System catalogs hold password hashes, connection strings, other sessions' queries and samples of
// every table. These lists name the ones that only describe the schema, and any other is restricted.
const POSTGRES_SCHEMA_CATALOG =
  /^pg_(?:am|attrdef|attribute|class|collation|constraint|depend|description|enum|extension|index|indexes|inherits|matviews|namespace|partitioned_table|sequence|tables|timezone_abbrevs|timezone_names|type|views)$/;
const INFORMATION_SCHEMA_VIEW =
  /^(?:check_constraints|columns|constraint_(?:column|table)_usage|domains|element_types|key_column_usage|referential_constraints|schemata|sequences|table_constraints|tables|view_(?:column|table)_usage|views)$/;
const SQLITE_SCHEMA_TABLE = /^sqlite_(?:temp_)?(?:master|schema)$/;

/** Settings that `SHOW` may read without access to `pg_settings`. */
export const PUBLIC_POSTGRES_SETTING =
  /^(?:timezone|datestyle|intervalstyle|search_path|server_version(?:_num)?|(?:server|client)_encoding|statement_timeout|transaction_(?:isolation|read_only))$/i;

/** `schema` describes tables and columns, and may be read. `restricted` must be listed in `tables`. */
export type CatalogKind = 'schema' | 'restricted' | undefined;

export function getPostgresCatalogKind(schema: string, name: string): CatalogKind {
  if (schema === 'information_schema')
    return INFORMATION_SCHEMA_VIEW.test(name) ? 'schema' : 'restricted';
  if (schema === 'pg_catalog' && POSTGRES_SCHEMA_CATALOG.test(name)) return 'schema';
  // Extensions create views such as `pg_stat_statements` in ordinary schemas.
  return /^pg_(?!temp)/.test(schema) || name.startsWith('pg_') ? 'restricted' : undefined;
}

export function getSqliteCatalogKind(_schema: string, name: string): CatalogKind {
  if (SQLITE_SCHEMA_TABLE.test(name)) return 'schema';
  return name.startsWith('sqlite_') || name === 'dbstat' ? 'restricted' : undefined;
}

/** The catalog comes first on every search path. */
export const getPostgresDefaultSchema = (name: string): string =>
  name.startsWith('pg_') ? 'pg_catalog' : 'public';
