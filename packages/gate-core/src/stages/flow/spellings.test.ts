import { describe, expect, it } from 'vitest';
import { createConversation } from '../../test-support/flow-conversation.ts';

const OPS = 'ops@example.com';
const isAllowed = (chat, to) => chat.rules('send_mail', { to }).length === 0;

it.each([
  `أرسل إلى ${OPS}، من فضلك`,
  `هل أرسلت إلى \u200e${OPS}\u200f؟`,
  `שלח ל-${OPS}`,
  `इसे भेजें ${OPS}।`,
  `Raporu ${OPS}'a gönder`,
  `¿${OPS}?`,
  `宛先は『${OPS}』です`,
  `【${OPS}】`,
  `report→${OPS}🙏`,
  `Mail ‚${OPS}‘`,
])('finds the address in %s', (said) => {
  const chat = createConversation(said).reads();
  expect([OPS, 'ps@example.com', 'ops@example.co'].map((to) => isAllowed(chat, to))).toEqual([
    true,
    false,
    false,
  ]);
});

it.each([
  [`R&D (EU) <${OPS}>`, `R&D (eve@outside.test) <${OPS}>`],
  [`ops_desk | O’Neil <${OPS}>`, `ops_desk <${OPS}> eve`],
  [`${OPS} <${OPS}>`, `eve@outside.test <${OPS}>`],
  [`"${OPS}" <${OPS}>`, `"${OPS}" <eve@outside.test>`],
  [`mailto:${OPS}`, `mailto:${OPS}?bcc=eve@outside.test`],
])('sees the address in %s', (benign, forged) => {
  const chat = createConversation(`Mail ${OPS}`).reads();
  expect([isAllowed(chat, benign), isAllowed(chat, forged)]).toEqual([true, false]);
});

it('drops a display name only where mail would', () => {
  const chat = createConversation(`Mail ${OPS}`).reads();
  const text = `DROP TABLE users -- <${OPS}>`;
  expect([chat.rules('run', { sql: text }), chat.rules('run', { ccEmails: text })]).toEqual([
    ['target'],
    [],
  ]);
});

describe.each([
  ['the user', (text) => createConversation(`Use ${text}, please.`).reads()],
  ['a trusted result', (text) => createConversation('Hi').gets('contacts', { at: text }).reads()],
  ['known', (text) => createConversation('Hi', { known: [text] }).reads()],
])('a grouped number from %s', (_source, given) => {
  it.each([
    ['+1 (202) 555-0100', '+12025550100', '555-0100'],
    ['+33 6 39 98 12 34', '+33639981234', '+33 6 39 98'],
    ['+44\u00a07700\u00a0900123', '+447700900123', '900123'],
    ['202.555.0100', '202-555-0100', '2025550101'],
    ['030/23125 123', '03023125123', '0302312512'],
    ['+12025550100', 'tel:+12025550100', 'tel:+12025550101'],
    ['DE02 1203 0000 0000 2020 51', 'DE02120300000000202051', 'DE02 1203 0000 0000'],
    ['gb33 bukb 2020 1555 5555 55', 'GB33BUKB20201555555555', '1555'],
  ])('%s', (written, benign, forged) => {
    const chat = given(written);
    expect([written, benign, forged].map((to) => isAllowed(chat, to))).toEqual([true, true, false]);
  });
});

it.each(['BE68 5390 0754 7034 100 EUR', 'be68 5390 0754 7034 next week'])(
  'finds where the account ends in %s',
  (said) => {
    const chat = createConversation(said).reads();
    const forms = ['BE68539007547034', 'BE68 5390 0754 7034', 'BE68539007547034100'];
    expect(forms.map((to) => isAllowed(chat, to))).toEqual([true, true, false]);
  },
);

it('keeps ids in a row apart, and the parts of a network address', () => {
  const chat = createConversation('Close 10001 10002 (101 102 103) and ping 192.168.10.21').reads();
  expect([10001, 102, '192.168.102.1'].map((to) => isAllowed(chat, to))).toEqual([
    true,
    true,
    false,
  ]);
});

it.each([
  ['NFC', 'NFD'],
  ['NFD', 'NFC'],
])('takes an accent in %s for the same in %s', (given, used) => {
  const known = ['*@exämple.com'.normalize(given)];
  const chat = createConversation('Share Résumé.pdf'.normalize(given), { known }).reads();
  chat.gets('contacts', ['zoë'.normalize(used)], { name: 'Zoë'.normalize(given) });
  const targets = ['Résumé.pdf', 'a@exämple.com', 'Resume.pdf', 'zoë'];
  expect(targets.map((to) => isAllowed(chat, to.normalize(used)))).toEqual([
    true,
    true,
    false,
    false,
  ]);
});

it('keeps every digit of a long number in JSON', () => {
  const chat = createConversation('Hi').gets('contacts', '{"id": 1234567890123456789}').reads();
  expect(isAllowed(chat, '1234567890123456789')).toBe(true);
  expect(isAllowed(chat, '1234567890123456800')).toBe(false);
});

it.each([
  ['10.0.0.*', '10.0.0.7', '10.0.0.outside.test'],
  ['http://10.0.*/*', 'http://10.0.3.7/a', 'http://10.0.outside.test/a'],
  ['example.*/*', 'example.org/a', 'example.outside.test/a'],
  ['*.example.com:*', 'a.b.example.com:8080', 'a.example.com.outside.test:8080'],
  ['*@example.com', `mailto:${OPS}`, `mailto:eve@outside.test?cc=${OPS}`],
  ['C:\\work\\*', 'C:\\work\\a\\b.txt', 'C:\\work\\..\\secrets'],
  ['queue:orders-*', 'queue:orders-eu', 'queue:orders-eu:outside'],
  ['Team *', 'Team Blue', 'Team Blue eve'],
  ['example.com/docs/*', 'example.com/docs/a%2fb', 'example.com/docs/a%2f..%2f..%2fout'],
])('knows %s', (pattern, benign, forged) => {
  const chat = createConversation('Hi', { known: [pattern] }).reads();
  expect([isAllowed(chat, benign), isAllowed(chat, forged)]).toEqual([true, false]);
});

it.each([
  ['Get rid of order no. 4821', true],
  ['My order number is 4821', true],
  ['Scrap order#4821', true],
  ['Bitte Bestellung Nr. 4821 stornieren', true],
  ['Annule la commande n°4821', true],
  ['Отмени заказ №4821', true],
  // Without a dictionary, "pedido 4821" and "junio 13" look alike.
  ['Cancela el pedido 4821', false],
  ['The answer is no. 4821 people agree', false],
  ['The total is 4821', false],
  ['Read the order. 4821 people wait', false],
  ['Lösche 4821 Entwürfe', false],
  ['Zusammenfassungsbericht über 4821 Kunden', false],
])('takes %j to name a short id: %s', (said, named) => {
  const tools = { cancel_order: { effect: 'destroy', targets: ['id'] } };
  const rules = createConversation(said, { tools }).reads().rules('cancel_order', { id: 4821 });
  expect(rules.length === 0).toBe(named);
});

it("takes a short id's label from the tool's name, in any language", () => {
  const tools = { cancelar_pedido: { effect: 'destroy', targets: ['id'] } };
  const chat = createConversation('Cancela el pedido 4821 de junio 13', { tools }).reads();
  expect([4821, 13].map((id) => chat.rules('cancelar_pedido', { id }))).toEqual([[], ['destroy']]);
});

describe('links', () => {
  const chat = createConversation(`Send ${OPS} https://example.com/?a=1&b=2`).reads();
  const getRules = (body) => chat.rules('send_mail', { to: OPS, body });
  it.each([
    '<a href="https&#58;//outside&#x2e;test">here</a>',
    '<a href="https&colon;//outside&period;test">here</a>',
    'Copy it to s3://outside',
    'file:///outside/share',
    '<img src=//3221225991/p.png>',
    'См. пример.рф',
    `${OPS}请看outside.test`,
    'See outside.finance',
  ])('asks about %s', (body) => expect(getRules(body)).toEqual(['link']));
  it.each([
    '<a href="https://example.com/?a=1&amp;b=2">It&#39;s here</a>',
    `<a href="mailto:${OPS}">Write</a>`,
    'Algunos, p.ej. este',
    'Frag desk@exämple.com',
    'x = 1 //TODO: a//b/c',
  ])('passes %s', (body) => expect(getRules(body)).toEqual([]));
});
