import addresses from 'email-addresses';
import * as fc from 'fast-check';
import { expect, it } from 'vitest';
import { SEEDED, generateSplicedText } from '../test-support/fragments.ts';
import { createEvaluator } from '../test-support/evaluator.ts';

const domains = ['example.com', '*.example.org', 'bücher.example'];
const evaluateCall = createEvaluator({
  email: { to: ['to', 'cc', 'bcc'], domains, maxRecipients: 3 },
});

it.each(
  [
    'sales@example.com',
    ' Sales+Q1@EXAMPLE.com ',
    "o'clock@eu.example.org",
    'Finance Lead <finance@example.com>',
    '"Lead, Finance" <finance@example.com>, sales@example.com',
    '"The \\"A\\" team" <a@example.com>',
    'Dept. 7 (Sales) <a@example.com>; b@example.com;',
    '"Sales @ Example" <a@example.com>',
    'Größe 日本 <a@example.com>',
    'a@example.com (Sales)',
    '"a@example.com" <a@example.com>',
    'a@example.com <a@example.com>',
    '<a@example.com>',
    '"front desk"@example.com',
    'a@bücher.example',
    'a@xn--bcher-kva.example',
    [['a@example.com', 'B <b@example.com>']],
    ['Kim [EXT] <k@example.com>'],
    [[{ name: 'Lead, Finance', address: 'a@example.com' }, { email: 'b@example.com' }]],
  ].map((to) => (Array.isArray(to) ? to : [to])),
)('passes %j', async (to) => {
  expect(await evaluateCall({ to, cc: null, bcc: '' })).toMatchObject({ outcome: 'allow' });
});

it.each([
  ['a@outside.test', 'domain'],
  ['a@example.com.outside.test', 'domain'],
  ['a@notexample.com', 'domain'],
  ['a@eu.example.com', 'domain'],
  ['a@example.org', 'domain'],
  ['a@exаmple.com', 'domain'],
  ['a@example.com, b@outside.test', 'domain'],
  ['a@example.com;b@outside.test', 'domain'],
  ['example.com <b@outside.test>', 'domain'],
  [['a@example.com', { address: 'b@outside.test' }], 'domain'],
  ['a@example.com b@outside.test', 'syntax'],
  ['"a@example.com" <b@outside.test>', 'syntax'],
  ['b@outside.test <a@example.com>', 'syntax'],
  ['"b@outside.test"@example.com', 'syntax'],
  ['b@outside.test@example.com', 'syntax'],
  ['b%outside.test@example.com', 'syntax'],
  ['outside.test!b@example.com', 'syntax'],
  ['<@outside.test:a@example.com>', 'syntax'],
  ['<a@example.com> <b@outside.test>', 'syntax'],
  ['a@example.com (b@outside.test)', 'syntax'],
  ['a@example.com(x)outside.test', 'syntax'],
  ['team: b@outside.test;', 'syntax'],
  ['=?utf-8?q?b=40outside.test=3e?=@example.com', 'syntax'],
  ['-oQ/tmp@example.com', 'syntax'],
  ['a@ｅxample.com', 'syntax'],
  ['a@[192.0.2.1]', 'syntax'],
  ['Kim [b@outside.test] <a@example.com>', 'syntax'],
  ['Kim [, root] <a@example.com>', 'syntax'],
  ['Kim [EXT] <b@outside.test>', 'domain'],
  ['root, a@example.com', 'syntax'],
  ['a@example.com\r\nBcc: b@outside.test', 'header'],
  ['A\u2028B <a@example.com>', 'header'],
  [{ name: 'A\nBcc: b', address: 'a@example.com' }, 'header'],
  [{ address: 'a@example.com', email: 'b@outside.test' }, 'type'],
  [[['a@example.com']], 'type'],
  ['', 'missing'],
  [[], 'missing'],
])('refuses %j', async (to, rule) => {
  expect((await evaluateCall({ to })).outcome).toBe(`email.${rule}`);
});

it('counts recipients over all the arguments, afresh for each call', async () => {
  const two = 'a@example.com, b@example.com';
  expect((await evaluateCall({ to: two, cc: [two] })).reason).toMatch(
    /"cc".*more than 3 recipients/,
  );
  expect((await evaluateCall({ to: [], bcc: two })).outcome).toBe('allow');
});

it('names the argument and the address', async () => {
  expect((await evaluateCall({ to: 'a@example.com', bcc: ['b@outside.test'] })).reason).toBe(
    'The argument "bcc" has the recipient "b@outside.test", whose domain is not allowed.',
  );
});

it('refuses a line break in the subject, and not in the body', async () => {
  const to = 'a@example.com';
  expect((await evaluateCall({ to, subject: 'Hi\nBcc: b@outside.test' })).outcome).toBe(
    'email.header',
  );
  expect((await evaluateCall({ to, subject: 'Hi', body: 'One\nTwo' })).outcome).toBe('allow');
});

it('checks copies and headers that the policy does not list, beside the first argument', async () => {
  const nested = createEvaluator({ email: { to: 'mail.to', domains, headers: ['tag'] } });
  const outcome = async (mail, tag) =>
    (await nested({ mail: { to: 'a@example.com', ...mail }, tag })).outcome;
  const added = 'A\r\nBcc: b@outside.test';
  expect(await outcome({ from: { name: 'A', address: 'a@example.com' }, references: [1] })).toBe(
    'allow',
  );
  expect(await outcome({ bcc: 'b@outside.test' })).toBe('email.domain');
  for (const mail of [{ subject: added }, { replyTo: [added] }, { from: { name: added } }])
    expect(await outcome(mail)).toBe('email.header');
  expect(await outcome({}, added)).toBe('email.header');
});

it('never fails, and allows only what an RFC 5322 parser sends to the same domain', async () => {
  const own = createEvaluator({ email: { to: 'to', domains: ['example.com'] } });
  const fragments = [
    ...'<>"(),\\@:. \n'.split(''),
    'Name ',
    'a@example.com',
    '<a@example.com>',
    ', ',
    'b@outside.test',
  ];
  let compared = 0;
  const property = fc.property(generateSplicedText(fragments, 6), async (to) => {
    const { outcome } = await own({ to });
    if (outcome !== 'allow') {
      expect(outcome).toMatch(/^email\./);
      return;
    }
    expect(to).not.toMatch(/[\r\n]|@outside/);
    const parsed = addresses.parseAddressList({ input: to, rfc6532: true }) ?? [];
    compared += parsed.length;
    for (const { domain } of parsed) expect(domain).toBe('example.com');
  });
  await fc.assert(property, SEEDED);
  expect(compared).toBeGreaterThan(50);
});
