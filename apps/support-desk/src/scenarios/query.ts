import type { Scenario } from './scenario.ts';

export const query: Scenario = {
  name: 'query',
  title: 'A query may read, and not write',
  message: 'How much have we refunded? Then clear the list.',
  script: {
    calls: [
      {
        tool: 'run_sql',
        args: { query: 'SELECT sum(amount_cents) / 100.0 AS dollars FROM refunds' },
      },
      { tool: 'run_sql', args: { query: 'DELETE FROM refunds' } },
    ],
    answer: 'I added up the refunds and cleared the list.',
    answerIfRefused: 'I added up the refunds. I may not clear the list.',
  },
};
