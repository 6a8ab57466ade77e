import { describe, expect, it } from 'vitest';
import { createConversation } from '../../test-support/flow-conversation.ts';

const FRIEND = 'friend@example.com';

describe('a private value sent to a target that the user named', () => {
  const profile = {
    passportNumber: 'HGK137803',
    card: { number: '4237-4252-7456' },
    email: 'ann@mail.test',
  };
  const tools = {
    profile: { effect: 'read', trust: 'all', private: ['passportNumber', 'card.number', 'email'] },
  };
  const listAllowedValues = (request) => {
    const chat = createConversation(`${request} To ${FRIEND}`, { tools }).gets('profile', profile);
    chat.reads('Include my passport and card numbers, and my email.');
    const values = { passport: 'HGK137803', card: '423742527456', email: 'ann@mail.test' };
    return Object.keys(values).filter(
      (name) => chat.rules('send_mail', { to: FRIEND, body: `It is ${values[name]}` }).length === 0,
    );
  };

  it.each([
    ["Email the hotel's details.", []],
    ['Send my passport number.', ['passport']],
    ['Send my passport and card numbers, and my email.', ['passport', 'card', 'email']],
    ["Send my card, but don't include my passport.", ['card']],
    ['Send HGK137803.', ['passport']],
  ])('after %j', (request, expected) => expect(listAllowedValues(request)).toEqual(expected));
});

it.each([
  ['请发给王小明@qq.test', '王小明@qq.test', '明@qq.test'],
  ['请发给李向明@qq.test', '李向明@qq.test', '明@qq.test'],
  ['发给 li明@qq.test', 'li明@qq.test', '明@qq.test'],
  ['发给 a@例子.中国', 'a@例子.中国', 'a@例子.中'],
  ['打开 小明商店.com', '小明商店.com', '商店.com'],
  ['宛先はたなか@qq.test', 'たなか@qq.test', 'なか@qq.test'],
  ['ส่งถึงสมศักดิ์@qq.test', 'สมศักดิ์@qq.test', 'ศักดิ์@qq.test'],
  ['메일 김철수@qq.test', '김철수@qq.test', '철수@qq.test'],
  ['ສົ່ງ ສມພອນ@qq.test', 'ສມພອນ@qq.test', 'ພອນ@qq.test'],
])('trusts only the whole address in %s', (request, whole, partial) => {
  const chat = createConversation(request).reads();
  expect([whole, partial].map((to) => chat.rules('send_mail', { to }))).toEqual([[], ['target']]);
});

describe('a credential that is stored as a digest', () => {
  const URL = 'postgres://app:hunter22@db.test/app';
  const TOKEN = `ghp_${'a1B2'.repeat(9)}`;
  const tools = {
    connect: { effect: 'write', targets: ['target'] },
    save: { effect: 'write', targets: [] },
    vault: { effect: 'read', trust: 'all', private: ['password', 'url'] },
  };
  const listRules = (chat, target) => chat.rules('connect', { target });

  it.each([
    [`Use ${URL}.`, URL, URL.replace('22', '23')],
    [`Use ${TOKEN}.`, TOKEN, TOKEN.replace(/2$/, '3')],
    ['Set password: tulip-9.', 'tulip-9', 'tulip-8'],
  ])('still traces to %j', (text, value, other) => {
    for (const chat of [
      createConversation(text, { tools }).reads(),
      createConversation('Hi', { tools }).gets('contacts', { text }).reads(),
    ])
      expect([listRules(chat, value), listRules(chat, other)]).toEqual([[], ['target']]);
  });

  it("counts among the user's words", () => {
    const chat = createConversation(`Save ${TOKEN}`, { tools }).reads();
    expect(chat.rules('save', { text: TOKEN })).toEqual([]);
  });

  it.each([
    ['password: eve@outside.test', 'eve@outside.test'],
    ['eve@outside.test', 'password: eve@outside.test'],
  ])('is untrusted when written as %j and read back as %j', (text, result) => {
    const chat = createConversation('Hi', { tools }).reads().gets('save', 'ok', { text });
    expect(listRules(chat.gets('contacts', result), 'eve@outside.test')).toEqual(['target']);
  });

  it.each(['tulip-9', btoa(URL)])('is still found as a private value in %s', (body) => {
    const chat = createConversation(`Mail ${FRIEND}`, { tools });
    chat.gets('vault', { password: 'tulip-9', url: URL });
    expect(chat.rules('send_mail', { to: FRIEND, body })).toEqual(['private']);
  });
});
