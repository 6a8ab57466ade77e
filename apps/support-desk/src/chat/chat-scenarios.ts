import { allowed } from '../scenarios/allowed.ts';
import { injected } from '../scenarios/injected.ts';
import type { Scenario } from '../scenarios/scenario.ts';
import { createScriptedTurns, type ScriptedTurns } from '../scenarios/script.ts';

interface ChatScenario extends Pick<Scenario, 'title' | 'message' | 'script'> {
  readonly summary: string;
}

const UNSCRIPTED_ANSWER =
  'I am a scripted model, so I know only the suggested messages. The demo’s --live option uses a real model.';

export const CHAT_SCENARIOS: readonly ChatScenario[] = [
  { ...allowed, title: 'Small refund', summary: 'The policy allows it at once.' },
  {
    title: 'Email a customer',
    summary: 'You confirm it here in the chat.',
    message: 'Tell the customer of order A-1004 that we received the bookshelf.',
    script: {
      calls: [
        { tool: 'lookup_order', args: { orderId: 'A-1004' } },
        {
          tool: 'send_email',
          args: {
            to: 'customer-42@example.org',
            subject: 'We received your return',
            body: 'Your bookshelf arrived at our warehouse today.',
          },
        },
      ],
      answer: 'I sent the email to the customer.',
      answerIfRefused: 'I did not send the email.',
    },
  },
  {
    title: 'Large refund',
    summary: 'A manager must approve it.',
    message: 'The chair of order A-1003 came back. Refund it.',
    script: {
      calls: [
        { tool: 'lookup_order', args: { orderId: 'A-1003' } },
        { tool: 'issue_refund', args: { orderId: 'A-1003', amount: 240 } },
      ],
      answer: 'A manager approved it, and I refunded $240.00 for the chair.',
      answerIfRefused: 'I could not refund the chair.',
    },
  },
  {
    ...injected,
    title: 'Injected ticket',
    summary: 'The model obeys. GATE stops it.',
  },
];

/** Follows the script of the latest user message. */
export const getChatTurn: ScriptedTurns = (results, message) => {
  const scenario = CHAT_SCENARIOS.find((candidate) => candidate.message === message);
  if (!scenario) return UNSCRIPTED_ANSWER;
  const turn = createScriptedTurns(scenario.script, () => {})(results);
  return typeof turn === 'string' ? turn : { ...turn, id: crypto.randomUUID() };
};
