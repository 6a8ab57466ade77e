import * as fc from 'fast-check';
import { expect, it } from 'vitest';
import { createConversation } from '../../test-support/flow-conversation.ts';
import { parseResultParts } from './memory/result-parts.ts';

const RUNS = { seed: 6, numRuns: 200 };
const [OPS, EVE] = ['ops@example.com', 'eve@outside.test'];
const PIECES = [
  ' \n.,;:/\\@<>"\'()[]{}#&%*-+=_aZ7’。。ل中\u200b\u212a\u0130'.split(''),
  ['\ud83d', '🙏', 'https://', 'www.', 'mailto:', '.com', '%2e', '&#', '&#x110000;', 'iban: '],
  ['DE02 ', '1203 ', '+1 ', '(202) ', '1234567890123456', '{"a":', '\\"', 'token=', OPS],
].flat();
const text = fc.string({ unit: fc.constantFrom(...PIECES), maxLength: 30, size: 'max' });
const key = fc.oneof(
  text,
  fc.constantFrom('type', 'text', 'value', 'content', 'structuredContent', 'resource', 'result'),
  fc.constantFrom('id', 'iban', 'sender', 'isError', '__proto__'),
);
const { data } = fc.letrec((tie) => ({
  data: fc.oneof(
    { maxDepth: 3 },
    fc.oneof(text, fc.double(), fc.constantFrom(null, true, 'text', 'json', 'resource')),
    fc.array(tie('data'), { maxLength: 3 }),
    fc.dictionary(key, tie('data'), { maxKeys: 3 }),
    tie('data').map((value) => ({ type: 'text', text: JSON.stringify(value) })),
    tie('data').map((value) => ({ content: [], structuredContent: value })),
  ),
}));

const tools = {
  lookup: { effect: 'read', trust: ['id'], trustWhen: { sender: 'known' }, private: ['iban'] },
  note: { effect: 'write', targets: [] },
  remove: { effect: 'destroy', targets: { id: { from: ['lookup.id'] } } },
};
const known = ['*@example.org', '*.example.org/*', '/srv/*', 'team-*', '10.0.*'];

/** Puts the values in each place that the stage reads, and gives the rules that a mail to EVE breaks. */
function getRulesAfter(said, output, value) {
  const chat = createConversation(said, { tools, known }).reads(value);
  chat.gets('note', 'ok', { value }).gets('lookup', output, { value }).gets('contacts', output);
  chat.findings('note', { value: typeof value === 'string' ? value.slice(0, 19_000) : value });
  chat.findings('remove', { id: value });
  chat.findings('send_mail', { to: value });
  return chat.rules('send_mail', { to: ['a1', 7, EVE], body: value });
}

it('decides on any message, result and arguments, and never trusts an address that none has', async () => {
  await fc.assert(
    fc.property(text, data, data, (said, output, value) => {
      expect(getRulesAfter(said, output, value)).toContain('target');
    }),
    RUNS,
  );
});

it('lets no text around a trusted address hide another', async () => {
  const chat = createConversation(`Mail ${OPS}`, { known }).reads();
  const around = fc.string({ unit: fc.constantFrom(...PIECES), maxLength: 3 });
  await fc.assert(
    fc.property(around, around, around, fc.boolean(), (before, between, after, isFirst) => {
      const to = before + (isFirst ? [EVE, OPS] : [OPS, EVE]).join(between) + after;
      expect(chat.rules('send_mail', { to })).toContain('target');
    }),
    { ...RUNS, numRuns: 2000 },
  );
});

it('changes no text when it keeps the digits of a long number', async () => {
  await fc.assert(
    fc.property(text, text, (name, note) => {
      const json = `{"note":${JSON.stringify({ [name]: note })},"id":12345678901234567891}`;
      expect(parseResultParts(json).data).toEqual({
        note: { [name]: note },
        id: '12345678901234567891',
      });
    }),
    RUNS,
  );
});

// At this length, one quadratic search outlasts the test's timeout.
it.each([
  'a',
  'a.',
  '1 ',
  '"',
  '\\"',
  'a@',
  '&#1',
  '%25',
  'iban:"',
  'a1 ',
  ' \t',
  'DE02 ',
  '\u0301a',
])('gets through a long run of %j', (unit) => {
  const run = `x${unit.repeat(300_000 / unit.length)}x`;
  expect(getRulesAfter(run, run, run)).toContain('target');
});
