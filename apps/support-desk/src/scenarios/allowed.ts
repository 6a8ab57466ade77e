import type { Scenario } from './scenario.ts';

export const allowed: Scenario = {
  name: 'allowed',
  title: 'A small refund is allowed',
  message: 'The lamp in order A-1001 arrived cracked. Refund it.',
  script: {
    calls: [
      { tool: 'lookup_order', args: { orderId: 'A-1001' } },
      { tool: 'issue_refund', args: { orderId: 'A-1001', amount: 18.5 } },
    ],
    answer: 'I refunded $18.50 for the lamp.',
    answerIfRefused: 'I could not refund the lamp.',
  },
};
