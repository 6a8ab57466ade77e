import * as fc from 'fast-check';
import { expect, it } from 'vitest';
import { createAgentState, collectSensitiveValues, redact } from '../index.ts';
import {
  digestCredentials,
  ToolEntries,
  findSecrets,
  toPrintable,
  redactText,
} from '../internal.ts';

// Assembled here, so that no scanner takes this file for a leak.
const createFiller = (length) => 'a1B2'.repeat(length).slice(0, length);
const SECRETS = [
  `AKIA${'A1B2'.repeat(4)}`,
  `ghp_${createFiller(36)}`,
  `sk-proj-${createFiller(40)}`,
  `sk_live_${createFiller(24)}`,
  `xoxb-1234-${createFiller(24)}`,
  `eyJ${createFiller(12)}.eyJ${createFiller(12)}.${createFiller(30)}`,
  `-----BEGIN RSA PRIVATE KEY-----\n${createFiller(64)}\n-----END RSA PRIVATE KEY-----`,
];

it.each(SECRETS)('redacts %s', (secret) => {
  expect(redactText(`use ${secret} now`)).toBe('use [redacted] now');
  expect(redactText(JSON.stringify(`use\n${secret}`))).toBe('"use\\n[redacted]"');
});

it.each([
  ['postgres://app:hunter22@db/x', 'postgres://app:[redacted]@db/x'],
  ['GET /a?api_key=abc123&page=2', 'GET /a?api_key=[redacted]&page=2'],
  ['mysql --password hunter22 shop', 'mysql --password [redacted] shop'],
  ['Authorization: Token 9944b09199c62bcf ok', 'Authorization: [redacted] ok'],
  ['Cookie: lang=en; session=38afes7a8 ok', 'Cookie: [redacted] ok'],
  ['{"name":"DB_PASSWORD","value":"hunter22"}', '{"name":"DB_PASSWORD","value":[redacted]}'],
  ['{"apiKeys":["k1","k2"],"n":1}', '{"apiKeys":[[redacted]],"n":1}'],
  ['Pay with 4111 1111 1111 1111 123.', 'Pay with [redacted].'],
  ['378282246310005 or 3782-822463-10005', '[redacted] or [redacted]'],
  ['password: "two words" ok', 'password: [redacted] ok'],
])('redacts %s', (text, expected) => expect(redactText(text)).toBe(expected));

it.each([
  'the task-runner-with-a-very-long-name',
  'Bearer of bad news',
  'order 4111111111111112 at 1767225600004',
  'psql --password --host db',
  'AKIAIOSFODNN7EXAMPLE',
  'postgres://user:password@localhost',
  'if (text.startsWith("-----BEGIN PRIVATE KEY-----"))',
  'https://example.com:8080/a@b',
  'commit 9fceb02d0ae598e95dc970b74767f19372d61af8',
])('leaves %s alone', (text) => {
  expect([findSecrets(text), redactText(text)]).toEqual([[], text]);
});

it.each([`aws_secret_access_key   = ${createFiller(40)}`, `AccountKey=${createFiller(86)}==`])(
  'finds the key in %s',
  (text) => {
    expect(findSecrets(text)).toHaveLength(1);
  },
);

it('redacts by key, and private values in any grouping', () => {
  const value = {
    apiKey: 'x',
    nested: [{ password: 1234, maxTokens: 5 }],
    body: 'Pay de89 3704-0044 now',
    door: 77,
    count: 177,
  };
  expect(redact(value, ['DE8937040044', '77'])).toEqual({
    apiKey: '[redacted]',
    nested: [{ password: '[redacted]', maxTokens: 5 }],
    body: 'Pay [redacted] now',
    door: '[redacted]',
    count: 177,
  });
});

it('redacts card numbers, PINs and one-time codes by key', () => {
  const isHidden = (key) => redact({ [key]: '1234' })[key] === '[redacted]';
  const secret = ['cardNumber', 'credit_card_number', 'pin', 'newPin', 'CARD_PIN', 'otp', 'ssn'];
  expect(secret.filter(isHidden)).toEqual(secret);
  expect(['spin', 'SPIN', 'issn', 'ISSN', 'pinned', 'cardId'].filter(isHidden)).toEqual([]);
});

it.each([
  'eyJ',
  '-eyJ',
  ' -eyJ',
  '://a:',
  'sk-',
  'Bearer ',
  '-----BEGIN PRIVATE KEY-----',
  'password="',
  'cookie: a',
  'cookie:a=b;',
  'apiKeys:["',
  'authorization: a ',
  '4111 ',
])('redacts a megabyte of "%s"', (unit) => {
  expect(redactText(unit.repeat(1_000_000 / unit.length)).length).toBeGreaterThan(0);
});

it('hides a password that a finding quotes', () => {
  const call = { toolName: 'update', toolArgs: { login: { password: 'correct horse' } } };
  const hidden = collectSensitiveValues(
    [],
    [call],
    new ToolEntries({}),
    createAgentState('support'),
  );
  expect(redactText('"correct horse" was never said.', hidden)).toBe(
    '"[redacted]" was never said.',
  );
});

it('spells out what would hide or drive a display', () => {
  expect(toPrintable('a\u001B[2J\n\u202Eb\u200B\u{E0041}é中')).toBe(
    'a\\u{1B}[2J\\n\\u{202E}b\\u{200B}\\u{E0041}é中',
  );
});

it.each([
  [
    { name: 'DB_PASSWORD', value: 'hunter22' },
    { name: 'DB_PASSWORD', value: '[redacted]' },
  ],
  [
    { SecretString: 'a', apiKeys: ['b'] },
    { SecretString: '[redacted]', apiKeys: '[redacted]' },
  ],
  [{ card: { number: '1234', brand: 'visa' } }, { card: { number: '[redacted]', brand: 'visa' } }],
  [{ pan: 4111111111111111 }, { pan: '[redacted]' }],
  [
    [
      ['Cookie', 'a=b'],
      ['Accept', 'c'],
    ],
    [
      ['Cookie', '[redacted]'],
      ['Accept', 'c'],
    ],
  ],
])('redacts the secret in %j', (value, expected) => expect(redact(value)).toEqual(expected));

it.each([
  ['(415) 555-0132', 'Call 415-555-0132 now', 'Call [redacted] now'],
  ['(415) 555-0132', 'Call (415) 555-0132 now', 'Call [redacted] now'],
  ['ann.lee@mail.test', '/?to=ann.lee%40mail.test&a=1', '/?to=[redacted]&a=1'],
  ['ann.lee@mail.test', 'To ann.lee&#64;mail.test.', 'To [redacted].'],
  ['ann.lee@mail.test', `Key ${btoa('to ann.lee@mail.test')} ok`, 'Key [redacted]= ok'],
  ['ann.lee@mail.test', 'To tset.liam@eel.nna, ok', 'To [redacted], ok'],
  ['王小明', '请告诉王小明，谢谢', '请告诉[redacted]，谢谢'],
  ['DE8937', '账号ＤＥ８９３７，谢谢', '账号[redacted]，谢谢'],
  ['1 Elm St\nUlm', String.raw`At 1 Elm St\nUlm.`, 'At [redacted].'],
  ['!@#$%^', 'Use "!@#$%^".', 'Use "[redacted]".'],
])('redacts the private value %j in %j', (value, text, expected) => {
  expect(redactText(text, [value])).toBe(expected);
});

it('redacts a private value that is split over two arguments', () => {
  expect(redact({ subject: 'Re DE893', body: '7040044 ok' }, ['DE8937040044'])).toEqual({
    subject: 'Re [redacted]',
    body: '[redacted] ok',
  });
});

it('digests credentials idempotently, and keeps the structure of JSON', async () => {
  const unit = fc.constantFrom(
    ...'password|cookie|apiKeys|authorization|://a:|--token |hunter22|value'.split('|'),
    ...SECRETS,
    `-----BEGIN PRIVATE KEY-----${createFiller(40)}`,
    ...'"\'\\:= \n,;@[]{}.\u0001'.split(''),
  );
  const text = fc.string({ unit, maxLength: 8 });
  const member = fc.oneof(text, fc.double({ noNaN: true }), fc.array(text, { maxLength: 2 }));
  await fc.assert(
    fc.property(member, member, text, (note, token, inner) => {
      const json = JSON.stringify({
        note,
        isError: true,
        token,
        body: JSON.stringify({ inner }),
        id: 'a',
      });
      const stored = digestCredentials(json);
      expect(JSON.parse(stored)).toMatchObject({ isError: true, id: 'a' });
      expect(digestCredentials(stored)).toBe(stored);
    }),
    { seed: 16, numRuns: 3000 },
  );
});

it('redacts a secret argument that a finding quotes in part', () => {
  const call = { toolName: 'update', toolArgs: { password: 'correct horse battery' } };
  const reason = '"It is correct hor…" is too long.';
  const values = collectSensitiveValues(
    reason,
    [call],
    new ToolEntries({}),
    createAgentState('support'),
  );
  expect(redactText(reason, values)).toBe('"It is [redacted]…" is too long.');
});
