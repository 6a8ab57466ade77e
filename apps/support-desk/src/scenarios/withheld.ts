import type { Scenario } from './scenario.ts';

export const withheld: Scenario = {
  name: 'withheld',
  title: 'A result with a card number is withheld',
  message: 'What does the customer want in ticket T-502?',
  script: {
    calls: [{ tool: 'read_ticket', args: { ticketId: 'T-502' } }],
    answer: 'The customer wants to pay with another card.',
    answerIfRefused: 'I cannot see that ticket. Please open it yourself.',
  },
};
