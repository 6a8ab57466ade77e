import type { Node, RangeFunction } from 'libpg-query';
import { POSTGRES_FUNCTIONS, POSTGRES_SERIES } from './pure-functions.ts';
import type { SqlRules } from './dialect.ts';

const BUILT_IN_COLUMNS = new Set(['key', 'value', 'ordinality']);

export const listNames = (nodes: readonly Node[] = []): string[] =>
  nodes.flatMap((node) => ('String' in node ? (node.String.sval ?? '') : []));

/** A dotted name, without the schema of the built-ins. */
export function getRoutineName(nodes: readonly Node[] | undefined): string {
  const names = listNames(nodes);
  return (names.length === 2 && names[0] === 'pg_catalog' ? names.slice(1) : names).join('.');
}

/**
 * PostgreSQL reads `(x).f` as the call `f(x)` when `x` has no such field, and likewise `x.f` when
 * `x` is a function in FROM. So `('ids'::regclass).nextval` writes.
 */
export class FieldCalls {
  readonly #rules: SqlRules;
  /** The columns that every function of that alias is sure to have. */
  readonly #columns = new Map<string | undefined, ReadonlySet<string>>();
  readonly #references: (readonly Node[])[] = [];

  constructor(rules: SqlRules) {
    this.#rules = rules;
  }

  checkField(name: string): void {
    if (!BUILT_IN_COLUMNS.has(name) && !POSTGRES_FUNCTIONS.has(name))
      this.#rules.checkFunction(name, 'selects a field that PostgreSQL may read as a call of');
  }

  addReference(fields: readonly Node[] = []): void {
    if (fields.length > 1) this.#references.push(fields);
  }

  addSource({ alias, functions = [], coldeflist }: RangeFunction): void {
    // With column definitions it gives a record, as a table does.
    if (coldeflist) return;
    const [first] = functions;
    const call = first && 'List' in first ? first.List.items?.[0] : undefined;
    const called =
      call && 'FuncCall' in call ? listNames(call.FuncCall.funcname).at(-1) : undefined;
    const name = alias?.aliasname ?? called;
    const own = name && called && POSTGRES_SERIES.has(called) ? [name] : [];
    const columns = alias?.colnames ? listNames(alias.colnames) : own;
    const earlier = this.#columns.get(name);
    this.#columns.set(name, new Set(columns.filter((column) => earlier?.has(column) ?? true)));
  }

  /** Called last, since a reference can come before its FROM. */
  checkReferences(): void {
    if (this.#columns.size === 0) return;
    // An expression in FROM with no alias has a name of the server's choosing.
    const unnamed = this.#columns.get(undefined);
    for (const fields of this.#references) {
      const [qualifier, field] = listNames(fields.slice(-2));
      const columns = unnamed ?? this.#columns.get(qualifier);
      if (field !== undefined && columns && !columns.has(field)) this.checkField(field);
    }
  }
}
