import { expect, it } from 'vitest';
import { recall } from '../../evaluation/memory.ts';
import { createConversation } from '../../test-support/flow-conversation.ts';
import { MAX_INPUT_CHARACTERS } from './memory/model-input.ts';

const IT = 'it@example.com';
const createNested = (depth) => `${'{"a":['.repeat(depth)}"${IT}"${']}'.repeat(depth)}`;
const cyclic = { email: IT };
cyclic.self = cyclic;

it.each([
  ['cyclic', cyclic],
  ['deep', JSON.parse(createNested(50_000))],
  ['deep, in a string', createNested(50_000)],
  ['huge', `${IT} ${'x'.repeat(MAX_INPUT_CHARACTERS)}`],
])('counts a result that is %s as untrusted', (_what, output) => {
  const tools = { contacts: { effect: 'read', trust: 'all', private: ['a'] } };
  const chat = createConversation('Hello', { tools }).gets('contacts', output).reads();
  expect(chat.rules('send_mail', { to: IT })).toContain('target');
  expect(
    createConversation('Hello')
      .gets('contacts', createNested(10))
      .reads()
      .rules('send_mail', { to: IT }),
  ).toEqual([]);
});

it('finds old and new values in a conversation that is long enough to be indexed', () => {
  const tools = { append: { effect: 'write', targets: { id: { from: ['contacts.id'] } } } };
  const chat = createConversation('Hello', { tools }).reads();
  for (let id = 0; id < 3000; id++)
    chat.gets('contacts', { id, rank: 7, note: `Write to user-${id}@example.com today` });
  for (const id of [0, 7, 1500, 2999]) {
    expect(chat.rules('send_mail', { to: `user-${id}@example.com` })).toEqual([]);
    expect(chat.rules('append', { id })).toEqual([]);
  }
  expect(chat.rules('send_mail', { to: 'user-3000@example.com' })).toEqual(['target']);
});

it('distrusts what it has forgotten, and keeps the newest', () => {
  const chat = createConversation('Write to old@example.com');
  for (let count = 0; count < 50; count++) chat.gets('contacts', 'filler '.repeat(15_000));
  chat.says('Write to new@example.com');
  expect(chat.findings('send_mail', { to: 'old@example.com' })[0].reason).toContain(
    'GATE has forgotten',
  );
  expect(chat.rules('send_mail', { to: 'new@example.com' })).toEqual([]);
  expect(recall(chat.flow.memories[0], chat.state).size).toBeLessThanOrEqual(4_000_000);
});

it('counts facts that the store lost as untrusted text', () => {
  const chat = createConversation('Write to new@example.com');
  const [memory] = chat.flow.memories;
  memory.forget(recall(memory, chat.state));
  expect(chat.rules('send_mail', { to: IT })).toEqual(['target']);
  expect(chat.rules('send_mail', { to: 'new@example.com' })).toEqual([]);
});

it('asks about a value or a text that is too long to check', () => {
  const chat = createConversation('word '.repeat(5000), {
    tools: { note: { effect: 'write', targets: [] } },
  }).reads();
  const text = (words) => 'word '.repeat(words).trim();
  expect(chat.rules('send_mail', { to: text(500) })).toEqual([]);
  expect(chat.findings('send_mail', { to: text(5000) })[0].reason).toContain('too long to trace');
  expect([500, 5000].map((words) => chat.rules('note', { text: text(words) }))).toEqual([
    [],
    ['wording'],
  ]);
});

it('lists a bounded number of findings, and says that there are more', () => {
  const to = Array.from({ length: 10_000 }, (_, index) => `u${index}@outside.test`);
  expect(createConversation('Hello').reads().rules('send_mail', { to })).toEqual([
    ...Array(20).fill('target'),
    'more',
  ]);
});
