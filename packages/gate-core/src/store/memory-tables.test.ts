import { expect, it } from 'vitest';
import { BoundedTable, ExpiringTable } from './memory-tables.ts';

it('evicts the oldest closed rows, and never an open or reopened one', () => {
  const table = new BoundedTable(2);
  table.putRow('open', {}, true);
  table.putRow('reopened', {}, false);
  table.putRow('reopened', {}, true);
  for (const key of ['first', 'second', 'third', 'third']) table.putRow(key, {}, false);
  expect([...table.keys()]).toEqual(['open', 'reopened', 'second', 'third']);
});

it('deletes expired rows as it grows, and keeps the others', () => {
  const table = new ExpiringTable();
  table.putRow('permanent', {});
  table.putRow('live', { expiresAt: Date.now() + 3_600_000 });
  for (let index = 0; index < 5000; index++) table.putRow(`expired-${index}`, { expiresAt: 1 });
  expect(table.size).toBeLessThan(1000);
  expect([...table.keys()].slice(0, 2)).toEqual(['permanent', 'live']);
});
