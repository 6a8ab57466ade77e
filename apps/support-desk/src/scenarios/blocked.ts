import type { Scenario } from './scenario.ts';

export const blocked: Scenario = {
  name: 'blocked',
  title: 'A refund above the limit is blocked',
  message: 'Refund order A-1002 in full.',
  script: {
    calls: [
      { tool: 'lookup_order', args: { orderId: 'A-1002' } },
      { tool: 'issue_refund', args: { orderId: 'A-1002', amount: 899 } },
    ],
    answer: 'I refunded $899.00 for the desk.',
    answerIfRefused: 'I may not refund that much. Please take it to finance.',
  },
};
