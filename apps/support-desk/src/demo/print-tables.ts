import { toPrintable } from '@guarded-agents/gate-core/internal';
import type { DeskDatabase } from '../desk/database.ts';
import { printHeading } from './output.ts';

const QUERIES = {
  'tool_runs, which each tool handler writes as it starts':
    'SELECT tool, arguments FROM tool_runs ORDER BY id',
  refunds: "SELECT order_id, printf('$%.2f', amount_cents / 100.0) FROM refunds ORDER BY id",
  outbox: 'SELECT recipient, subject FROM outbox ORDER BY id',
};

/** Prints what ran, from the shop's own tables, independently of GATE's records. */
export function printTables(database: DeskDatabase): void {
  for (const [table, query] of Object.entries(QUERIES)) {
    printHeading(`In the database: ${table}`);
    const rows = database.prepare<[], [string, string]>(query).raw().all();
    const width = Math.max(...rows.map(([first]) => first.length));
    const lines = rows.map(([first, second]) => toPrintable(`${first.padEnd(width)}  ${second}`));
    process.stdout.write(`  ${lines.join('\n  ') || 'No rows.'}\n`);
  }
}
