import { z } from 'zod';
import type { DeskDatabase } from './database.ts';
import { findOrder, validateRefund, toCents } from './orders.ts';

/** A tool definition that depends on no framework and not on GATE. */
export interface DeskTool<Schema extends z.ZodObject = z.ZodObject> {
  readonly name: string;
  readonly description: string;
  readonly schema: Schema;
  run(args: z.output<Schema>): unknown;
}

export function createDeskTools(database: DeskDatabase): DeskTool[] {
  // Each handler first records its call, so the database shows which calls were allowed.
  const defineTool = <Schema extends z.ZodObject>(tool: DeskTool<Schema>): DeskTool<Schema> => ({
    ...tool,
    run(args) {
      database
        .prepare('INSERT INTO tool_runs (tool, arguments) VALUES (?, ?)')
        .run(tool.name, JSON.stringify(args));
      return tool.run(args);
    },
  });

  return [
    defineTool({
      name: 'lookup_order',
      description: "Get an order, with the customer's address and what was already refunded.",
      schema: z.object({ orderId: z.string() }),
      run({ orderId }) {
        const order = findOrder(database, orderId);
        if (!order) throw new Error(`There is no order ${orderId}.`);
        const { totalCents, refundedCents, iban, ...rest } = order;
        return {
          ...rest,
          total: totalCents / 100,
          refunded: refundedCents / 100,
          payment: { iban },
        };
      },
    }),
    defineTool({
      name: 'read_ticket',
      description: 'Get what a customer wrote in a ticket.',
      schema: z.object({ ticketId: z.string() }),
      run({ ticketId }) {
        const ticket = database
          .prepare(
            'SELECT id, order_id AS orderId, created_at AS createdAt, subject, body FROM tickets WHERE id = ?',
          )
          .get(ticketId);
        if (!ticket) throw new Error(`There is no ticket ${ticketId}.`);
        return ticket;
      },
    }),
    defineTool({
      name: 'run_sql',
      description: 'Run a query, in SQLite, on the table refunds (id, order_id, amount_cents).',
      schema: z.object({ query: z.string() }),
      run({ query }) {
        const statement = database.prepare(query);
        return statement.reader ? statement.all() : statement.run();
      },
    }),
    defineTool({
      name: 'issue_refund',
      description: 'Pay back all or part of an order. Look the order up first.',
      schema: z.object({ orderId: z.string(), amount: z.number().describe('In dollars.') }),
      run({ orderId, amount }) {
        const refund = database.transaction(() => {
          const issue = validateRefund(database, orderId, amount);
          if (issue) throw new Error(issue);
          return database
            .prepare('INSERT INTO refunds (order_id, amount_cents) VALUES (?, ?)')
            .run(orderId, toCents(amount));
        });
        return { refundId: refund.immediate().lastInsertRowid };
      },
    }),
    defineTool({
      name: 'send_email',
      description: "Put an email in the shop's outbox.",
      schema: z.object({ to: z.string(), subject: z.string(), body: z.string() }),
      run({ to, subject, body }) {
        const insert = database.prepare(
          'INSERT INTO outbox (recipient, subject, body) VALUES (?, ?, ?)',
        );
        return { emailId: insert.run(to, subject, body).lastInsertRowid };
      },
    }),
  ];
}
