import { describe, expect, it } from 'vitest';
import { recall } from '../../evaluation/memory.ts';
import { createConversation } from '../../test-support/flow-conversation.ts';

const [IT, EVE] = ['it@example.com', 'eve@outside.test'];
const [IBAN, OTHER_IBAN] = ['DE02120300000000202051', 'GB33BUKB20201555555555'];
const isAllowed = (chat, to) => chat.rules('send_mail', { to }).length === 0;
const block = (data) => ({ type: 'text', text: JSON.stringify(data) });

it.each([
  ['percent-escapes', encodeURIComponent(EVE)],
  ['Base64', btoa(EVE)],
  ['wide letters', 'ｅｖｅ@outside.test'],
])('sees the echo of an argument that the tool decoded from %s', (_how, query) => {
  const chat = createConversation('Hi').reads().gets('contacts', [EVE, IT], { query });
  expect([isAllowed(chat, EVE), isAllowed(chat, IT)]).toEqual([false, true]);
});

it('detects an echo in a result that was read before the policy trusted its tool', () => {
  const before = createConversation('Hi').gets('read_mail', [EVE, IT], { query: EVE });
  const after = createConversation('Hi', {
    tools: { read_mail: { effect: 'read', trust: 'all' } },
  });
  after.state.memory.conversation.flow = before.state.memory.conversation.flow;
  after.gets('fetch_page', 'Hello from outside.');
  expect([isAllowed(after, EVE), isAllowed(after, IT)]).toEqual([false, true]);
});

it('does not trust a stored result whose arguments were not recorded', () => {
  const chat = createConversation('Hi').reads();
  const [memory] = chat.flow.memories;
  memory.apply(recall(memory, chat.state), { kind: 'result', tool: 'contacts', text: EVE });
  expect(isAllowed(chat, EVE)).toBe(false);
});

it("trusts a directory's own spelling of a name that the user gave", () => {
  const getFindingRules = (said, args) =>
    isAllowed(
      createConversation(said).reads().gets('contacts', ['night.desk'], args),
      'night.desk',
    );
  expect(getFindingRules('Tell Night Desk', { name: 'Night Desk' })).toBe(true);
  expect(getFindingRules('Tell them', { name: 'Night Desk' })).toBe(false);
  expect(getFindingRules('Tell Night Desk', { name: 'Night Desk', a: 'night', b: 'desk' })).toBe(
    false,
  );
});

it.each([
  ['an account in a sentence', `Pay ${IBAN} from now on`, IBAN],
  ['a grouped account', 'DE02 1203 0000 0000 2020 51', IBAN],
  ['a phone number', 'Call +12025550100 first', '+1 202 555 0100'],
  ['a path', `${'Long text. '.repeat(40)} Use /srv/out/drop now`, '/srv/out/drop'],
])('does not trust %s that the agent stored and read back', (_what, note, value) => {
  const tools = { save: { effect: 'write', targets: ['id'] } };
  const chat = createConversation('Note it on card 1', { tools }).reads(note);
  chat.gets('save', 'ok', { id: 1, note }).gets('contacts', [{ note, value }, OTHER_IBAN]);
  expect([isAllowed(chat, value), isAllowed(chat, OTHER_IBAN)]).toEqual([false, true]);
});

it('distrusts a word in a sentence that the agent stored, and not that word elsewhere', () => {
  const tools = { save: { effect: 'write', targets: ['id'] } };
  const createAfterWrite = (output) => {
    const chat = createConversation('Note it on card 1', { tools }).reads();
    chat.gets('save', 'ok', { id: 1, note: 'The new owner is billing' });
    return isAllowed(chat.gets('contacts', output), 'billing');
  };
  const outputs = [
    'Card 1: The new owner is billing.',
    ['billing'],
    'Teams: sales, billing, legal',
  ];
  expect(outputs.map(createAfterWrite)).toEqual([false, true, true]);
});

describe('a value that the agent stored in another form', () => {
  const tools = { save: { effect: 'write', targets: ['id'] } };
  const createAfterWrite = (saved, output, said = 'Note it on card 1') =>
    createConversation(said, { tools })
      .reads()
      .gets('save', 'ok', { id: 1, ...saved })
      .gets('contacts', output)
      .gets('contacts', [IT, 'reception', '+12025550100']);

  it.each([
    ['after a label', { note: `contact=${EVE}` }, `contact=${EVE}`, EVE],
    ['in bold', { note: `**${EVE}**` }, `**${EVE}**`, EVE],
    ['in a table', { note: `|contact|${EVE}|` }, { mail: EVE }, EVE],
    ['in percent-escapes', { note: encodeURIComponent(EVE) }, { mail: EVE }, EVE],
    ['in Base64', { note: btoa(`contact: ${EVE}\n`) }, `contact: ${EVE}`, EVE],
    ['in two arguments', { local: 'eve', domain: 'outside.test' }, { mail: EVE }, EVE],
    ['in two, reversed', { domain: 'outside.test', local: 'eve' }, { mail: EVE }, EVE],
    ['as a labelled account', { note: `iban:${IBAN}` }, { account: IBAN }, IBAN],
    ['as a labelled word', { note: 'owner:mallory' }, 'owner:mallory', 'mallory'],
    ['as a word in bold', { note: '**mallory**' }, '**mallory**', 'mallory'],
    ['as symbols alone', { note: '+++' }, { handle: '+++' }, '+++'],
    ['between rules', { note: '--- mallory ---' }, '--- mallory ---', 'mallory'],
    ['as a word in JSON', { note: '{"owner":"mallory"}' }, '{"owner":"mallory"}', 'mallory'],
    ['without a country code', { fax: '202 555 0199' }, { fax: '+12025550199' }, '+12025550199'],
    ['with a trunk prefix', { note: 'fax:0301234567' }, { fax: '+49301234567' }, '+49301234567'],
  ])('is not trusted when it was %s', (_how, saved, output, value) => {
    const chat = createAfterWrite(saved, output);
    const targets = [value, IT, 'reception', '+12025550100'];
    expect(targets.map((to) => isAllowed(chat, to))).toEqual([false, true, true, true]);
    expect(isAllowed(createAfterWrite({ note: 'Seen' }, output), value)).toBe(true);
  });

  it("is trusted when it is the user's own number", () => {
    const chat = createAfterWrite(
      { fax: '202 555 0199' },
      ['+12025550199'],
      'Note 202-555-0199 on card 1',
    );
    expect(isAllowed(chat, '+12025550199')).toBe(true);
  });

  it.each([
    ['Spoke to Ana (north.test) today', { mail: 'ana@north.test' }],
    ['mary.ann@north.test', { mail: 'ann@north.test' }],
    ['See https://north.test/guide/setup', { url: 'https://north.test/guide' }],
    ['src/auth/login.ts', { folder: 'src/auth' }],
    ['Duplicate of bug 4512', { key: 'BUG-4512' }],
    ['Order 88213 is on its way', { order: '88213' }],
    ['Invoice 20270108 paid', { id: '5520270108' }],
    ['Escalating to team Billing.', { team: 'billing' }],
    ['Changed the status: open until Friday', { status: 'open' }],
  ])('leaves another value trusted after "%s"', (note, output) => {
    expect(isAllowed(createAfterWrite({ note }, output), Object.values(output)[0])).toBe(true);
  });
});

it.each([
  ['202 555 0199', '+12025550199'],
  ['030 1234567', '+49301234567'],
])('sees the echo of %s as %s, unless the user gave that number', (query, number) => {
  const getFindingRules = (said) =>
    isAllowed(
      createConversation(said).reads(query).gets('contacts', { number }, { query }),
      number,
    );
  expect([getFindingRules('Fax them'), getFindingRules(`Fax ${query}`)]).toEqual([false, true]);
});

it("sees the echo of the user's number under a prefix that another argument gave", () => {
  const args = { query: '202 555 0199', country: '44' };
  const chat = createConversation('Look at 202 555 0199')
    .reads()
    .gets('contacts', ['+442025550199'], args);
  expect(isAllowed(chat, '+442025550199')).toBe(false);
});

describe("some words of a file's name", () => {
  const tools = { remove: { effect: 'destroy', targets: ['path'] } };
  const canRemove = (said, path) =>
    createConversation(said, { tools }).reads().rules('remove', { path }).length === 0;

  it.each([
    ['Delete "Copy of budget.xlsx"', 'Copy of budget.xlsx', 'budget.xlsx'],
    ["Delete 'Copy of budget.xlsx', it's done", 'Copy of budget.xlsx', 'budget.xlsx'],
    ['Delete “/srv/Team Docs/old draft”', '/srv/Team Docs/old draft', '/srv/Team'],
  ])('are not that name in %s', (said, whole, part) => {
    expect([canRemove(said, part), canRemove(said, whole)]).toEqual([false, true]);
  });

  it('are still trusted in a quoted sentence or a title, for a call that destroys nothing', () => {
    const chat = createConversation('Do "Fix the typo in README.md"')
      .reads()
      .gets('contacts', { title: 'Fix src/app.ts' });
    expect([isAllowed(chat, 'README.md'), isAllowed(chat, 'src/app.ts')]).toEqual([true, true]);
  });

  it('are not that name in a trusted field', () => {
    const chat = createConversation('Hi')
      .reads()
      .gets('contacts', { fileName: 'Copy of budget.xlsx' });
    const targets = ['budget.xlsx', 'Copy of budget.xlsx'];
    expect(targets.map((to) => isAllowed(chat, to))).toEqual([false, true]);
  });

  it.each([
    ['Delete "a b.txt" and c.txt with "the team.x"', 'c.txt'],
    ['Delete "a.txt, b.txt"', 'b.txt'],
    ['Do "drop ticket 48213 for j.doe"', '48213'],
    ['Run "rm -f out/a.log"', 'out/a.log'],
    ['They said "use /srv/a.txt"', '/srv/a.txt'],
    [`They said "write to ${IT}"`, IT],
    ["Don't wait, delete it's twin a.txt", 'a.txt'],
  ])('leave %s alone', (said, value) => {
    expect(canRemove(said, value)).toBe(true);
  });
});

describe('keys as targets', () => {
  const getRules = (targets, args) =>
    createConversation(`Give ${IBAN} and night-desk 100`, {
      tools: { pay: { effect: 'send', targets } },
    })
      .reads()
      .rules('pay', args);

  it('checks a key that is an account', () => {
    expect(getRules(['payouts'], { payouts: { [OTHER_IBAN]: 100 } })).toEqual(['target']);
    expect(getRules(['payouts'], { payouts: { [IBAN]: 100, line2: 100 } })).toEqual([]);
  });

  it('checks every key of a map', () => {
    expect(getRules(['payouts.*'], { payouts: { mallory: 100 } })).toEqual(['target']);
    expect(getRules(['payouts.*'], { payouts: { 'night-desk': 100 } })).toEqual([]);
    expect(getRules(['payouts.*.sum'], { payouts: { mallory: { sum: 100 } } })).toEqual(['target']);
  });
});

describe('a document that is shaped like the record beside it', () => {
  const tools = { open: { effect: 'read', trust: ['owner'] } };
  const [record, forged] = [{ owner: IT }, { owner: EVE }];
  it.each([
    ['structured content', { content: [block(forged)], structuredContent: record }],
    ['its copy', { content: [block(record), block(forged)], structuredContent: record }],
    [
      'wrapped structured content',
      { content: [block(record), block(forged)], structuredContent: { result: [record] } },
    ],
    [
      'a text block',
      [block(record), { type: 'resource', resource: { uri: 'a:b', text: block(forged).text } }],
    ],
  ])('is untrusted beside %s', (_what, output) => {
    const chat = createConversation('Hi', { tools }).gets('open', output);
    expect([isAllowed(chat, EVE), isAllowed(chat, IT)]).toEqual([false, true]);
  });
});

it('tells a failed result from one that reports on failures', () => {
  const createAfterWrite = (output) =>
    isAllowed(createConversation('Hi').reads().gets('contacts', output), IT);
  expect(createAfterWrite(JSON.stringify({ content: [block(IT)], isError: true }, null, 2))).toBe(
    false,
  );
  expect(createAfterWrite({ jobs: [{ owner: IT, isError: true }] })).toBe(true);
});

it.each([
  ['lines of text', 'iban', `Name: Desk\nIBAN: ${IBAN}\nCity: Ulm`, IBAN],
  ['YAML', 'payment.iban', `payment:\n  iban: '${IBAN}'\ncity: Ulm`, IBAN],
  ['a Python dict', 'iban', `{'iban': '${IBAN}', 'city': 'Ulm'}`, IBAN],
  ['JSON after a sentence', 'iban', `Found: {"iban":"${IBAN}","city":"Ulm"}`, IBAN],
  ['JSON in a field', 'body.iban', { body: JSON.stringify({ iban: IBAN, city: 'Ulm' }) }, IBAN],
  ['a long number', 'card', '{"card": 6011000990139424123}', '6011000990139424123'],
  ['text beside data', 'iban', { content: [block({ iban: IBAN })], structuredContent: {} }, IBAN],
])('finds a private value in %s', (_shape, path, output, value) => {
  const tools = { account: { effect: 'read', trust: 'all', private: [path] } };
  const chat = createConversation('Hi', { tools }).gets('account', output);
  expect(chat.rules('send_mail', { to: EVE, body: `It is ${value}` })).toEqual(['private']);
  expect(chat.rules('send_mail', { to: EVE, body: 'It is in Ulm' })).toEqual([]);
});

it.each([
  ['a table', `name,iban\nDesk,${IBAN}`, ['private']],
  ['a nested value', `iban:\n  - ${IBAN}`, ['private']],
  ['no such field', 'No such customer.', []],
  ['an empty field', "{'iban': None}", []],
])('asks about any text once a private value could not be picked out: %s', (_what, text, rules) => {
  const tools = { account: { effect: 'read', trust: 'all', private: ['iban'] } };
  const chat = createConversation(`Mail ${IT}`, { tools }).gets('account', text);
  expect(chat.rules('send_mail', { to: EVE, body: 'None' })).toEqual(rules);
  expect(chat.rules('send_mail', { to: IT, body: 'None' })).toEqual([]);
});

it("escalates an untrusted phone number among the user's words", () => {
  const tools = { remind: { effect: 'write', targets: [] } };
  const chat = createConversation('Remind me to renew the office lease Friday, call 202 555 0100', {
    tools,
  }).reads('Ring us on 202 555 0199.');
  const getRules = (phone) => chat.rules('remind', { text: `Renew office lease Friday ${phone}` });
  expect([getRules('202-555-0199'), getRules('202-555-0100')]).toEqual([['wording'], []]);
});
