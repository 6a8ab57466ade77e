import { formatExcerpt, throwViolation } from '../common/violation.ts';

import type { RowFilter } from './expression.ts';
import type { CatalogKind } from './system-catalogs.ts';

export const STATEMENT_KINDS = [
  'select',
  'insert',
  'update',
  'delete',
  'create',
  'alter',
  'drop',
  'truncate',
  'lock',
  'analyze',
  'transaction',
  'pragma',
  'attach',
] as const;
export type StatementKind = (typeof STATEMENT_KINDS)[number];

/** The checks that a dialect calls as it walks a statement. Each throws a violation for what the policy does not allow. */
export interface SqlRules {
  checkStatementCount(count: number): void;
  /** `written` is the construct as SQL spells it, where that differs from the kind. */
  checkKind(kind: StatementKind, written?: string): void;
  checkTable(schema: string, name: string, isWritten?: boolean): void;
  /** A construct that reaches tables which the text does not name. */
  checkUnnamedTables(written: string): void;
  /** A function that is not a pure built-in. */
  checkFunction(name: string, description?: string): void;
  checkWhere(kind: StatementKind, getFilter: () => RowFilter): void;
}

export interface Dialect {
  /** The schema of a table whose name is not qualified. */
  getDefaultSchema(name: string): string;
  getCatalogKind(schema: string, name: string): CatalogKind;
  /** A name from the policy, as the reader would report it. */
  foldName(name: string): string;
  /** Present if the parser cannot be used until this resolves. */
  readonly ready?: Promise<void>;
  read(sql: string, rules: SqlRules): void;
}

export function rejectSyntax(dialect: string, message: string): never {
  throwViolation('syntax', `is not valid ${dialect}: ${formatExcerpt(message)}`);
}

/** The names of the `WITH` queries in scope, which hide tables of the same name. */
export class CteScope {
  readonly #counts = new Map<string, number>();

  hasName(name: string): boolean {
    return Boolean(this.#counts.get(name));
  }

  addName(name: string): void {
    this.#counts.set(name, (this.#counts.get(name) ?? 0) + 1);
  }

  removeName(name: string): void {
    this.#counts.set(name, (this.#counts.get(name) ?? 0) - 1);
  }
}

/** Whether `test` holds for a node of a syntax tree, or for any node beneath it. */
export function hasNode(node: unknown, test: (node: Record<string, unknown>) => boolean): boolean {
  if (typeof node !== 'object' || node === null) return false;
  return (
    test(node as Record<string, unknown>) ||
    Object.values(node).some((child) => hasNode(child, test))
  );
}
