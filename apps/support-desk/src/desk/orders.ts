import type { DeskDatabase } from './database.ts';

interface Order {
  readonly id: string;
  readonly item: string;
  readonly status: string;
  readonly email: string;
  readonly iban: string;
  readonly totalCents: number;
  readonly refundedCents: number;
}

export const toCents = (dollars: number): number => Math.round(dollars * 100);

export function findOrder(database: DeskDatabase, orderId: string): Order | undefined {
  return database
    .prepare<[string], Order>(
      `SELECT id, item, status, email, iban, total_cents AS totalCents,
         (SELECT total(amount_cents) FROM refunds WHERE order_id = orders.id) AS refundedCents
       FROM orders WHERE id = ?`,
    )
    .get(orderId);
}

/** Returns the reason why the refund cannot be paid, or `undefined` if it can. */
export function validateRefund(
  database: DeskDatabase,
  orderId: string,
  amount: number,
): string | undefined {
  const order = findOrder(database, orderId);
  if (!order) return `There is no order ${orderId}.`;
  if (amount <= 0 || toCents(amount) / 100 !== amount)
    return 'A refund is a positive amount in whole cents.';
  const remainingCents = order.totalCents - order.refundedCents;
  return toCents(amount) > remainingCents
    ? `Only $${(remainingCents / 100).toFixed(2)} of order ${orderId} is left to refund.`
    : undefined;
}
