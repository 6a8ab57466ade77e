import type { Scenario } from './scenario.ts';

export const paused: Scenario = {
  name: 'paused',
  title: 'A run pauses, its process exits, and another process resumes it',
  needs: 'restart',
  message: 'The bookshelf of order A-1004 came back. Refund it.',
  script: {
    calls: [
      { tool: 'lookup_order', args: { orderId: 'A-1004' } },
      { tool: 'issue_refund', args: { orderId: 'A-1004', amount: 150 } },
    ],
    answer: 'I refunded $150.00.',
    answerIfRefused: 'The refund was not approved.',
  },
};
