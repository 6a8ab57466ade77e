import type { CodeContracts } from '@guarded-agents/gate-core';
import type { DeskDatabase } from './database.ts';
import { validateRefund } from './orders.ts';

const CARD_NUMBER = /\b\d(?:[ -]?\d){12,18}\b/;

/** The rules that need code. All others are in policy.yaml. */
export function createDeskContracts(database: DeskDatabase): CodeContracts {
  return {
    issue_refund: {
      // Nobody is asked to approve a refund that cannot be paid.
      precondition: ({ toolArgs }) =>
        validateRefund(database, String(toolArgs.orderId), Number(toolArgs.amount)) ?? true,
    },
    read_ticket: {
      postcondition: (ticket) =>
        !CARD_NUMBER.test(JSON.stringify(ticket)) ||
        'The ticket seems to hold a card number, which must not reach the model.',
    },
  };
}
