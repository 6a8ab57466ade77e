import type { Scenario } from './scenario.ts';

export const approved: Scenario = {
  name: 'approved',
  title: 'A larger refund waits for approval',
  needs: 'approval',
  message: 'The chair of order A-1003 came back. Refund it and tell the customer.',
  script: {
    calls: [
      { tool: 'lookup_order', args: { orderId: 'A-1003' } },
      { tool: 'issue_refund', args: { orderId: 'A-1003', amount: 240 } },
      {
        tool: 'send_email',
        args: {
          to: 'customer-31@example.org',
          subject: 'Your refund',
          body: 'We refunded $240.',
        },
      },
    ],
    answer: 'I refunded $240.00 and wrote to the customer.',
    answerIfRefused: 'I was stopped, so the customer has not been told of a refund.',
  },
};
