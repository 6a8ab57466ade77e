import { AIMessage, HumanMessage, SystemMessage, ToolMessage } from '@langchain/core/messages';
import { expect, it } from 'vitest';
import { parseMessages, toTranscriptItems } from '@guarded-agents/gate-enforcement/internal';

const CALL = { id: 'call-1', name: 'read', args: { path: 'notes' } };
const MESSAGES = [
  new SystemMessage('Be brief.'),
  new HumanMessage({ content: [{ type: 'text', text: 'Read it' }] }),
  new AIMessage({ content: 'Reading', tool_calls: [CALL] }),
  new ToolMessage({ content: 'not found', tool_call_id: 'call-1', status: 'error' }),
];

it.each([
  ['instances', MESSAGES],
  ['serialized messages', JSON.parse(JSON.stringify({ messages: MESSAGES }))],
])('reads %s', (_form, source) => {
  const messages = parseMessages(source);
  expect(messages[2].calls).toMatchObject([CALL]);
  expect(messages[3].isError).toBe(true);
  expect(messages.flatMap((message) => toTranscriptItems(message))).toEqual([
    { role: 'dynamic-instructions', text: 'Be brief.' },
    { role: 'user', text: 'Read it', held: false },
    { role: 'assistant', text: 'Reading', held: false },
    { role: 'tool', callId: 'call-1', output: 'not found' },
  ]);
});
