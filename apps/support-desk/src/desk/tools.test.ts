import { expect, it } from 'vitest';
import { openDatabase, resetDatabase } from './database.ts';
import { createDeskTools } from './tools.ts';

it('refunds whole cents, up to what is left of the order', () => {
  const database = openDatabase(':memory:');
  resetDatabase(database);
  const tools = Object.fromEntries(createDeskTools(database).map((tool) => [tool.name, tool]));
  const issueRefund = (amount, orderId = 'A-1001') => tools.issue_refund.run({ orderId, amount });

  issueRefund(1.1);
  expect(() => issueRefund(17.41)).toThrow('Only $17.40 of order A-1001 is left');
  expect(() => issueRefund(0.001)).toThrow('whole cents');
  expect(() => issueRefund(-1)).toThrow('positive');
  expect(() => issueRefund(1, "' OR 1=1 --")).toThrow('There is no order');
  issueRefund(17.4);
  expect(tools.lookup_order.run({ orderId: 'A-1001' })).toMatchObject({
    total: 18.5,
    refunded: 18.5,
  });
});
