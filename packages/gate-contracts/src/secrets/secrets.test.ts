import { createAgentState } from '@guarded-agents/gate-core';
import * as fc from 'fast-check';
import { expect, it } from 'vitest';
import { SEEDED } from '../test-support/fragments.ts';
import { createEvaluator, createMonitor } from '../test-support/evaluator.ts';

const BODY = 'a1B2'.repeat(9);
const TOKEN = `ghp_${BODY}`;
const evaluateCall = createEvaluator({ secrets: {} });
const evaluateResult = (output, settings = {}) =>
  createMonitor({ secrets: settings }).validateResult(
    { toolName: 'tool', toolArgs: {} },
    output,
    createAgentState('test'),
  );

const form = new FormData();
form.set('key', TOKEN);
const HOLDERS = {
  text: `Use\n${TOKEN}.`,
  'a nested list': { a: [{ b: [TOKEN] }] },
  'a key': { [TOKEN]: 1 },
  'a key above another secret': { [TOKEN]: { inner: TOKEN } },
  'an escaped key': { [`a%20${TOKEN}`]: 'x' },
  'an escaped URL': `https://example.com/?a=100%&q=use%20${TOKEN}`,
  'a header': { Authorization: `Basic ${BODY}` },
  'a header with several values': { Authorization: [`Basic ${BODY}`] },
  'a named key': { secretAccessKey: `${BODY}abcd` },
  'a connection string': `postgres://app:${BODY}@db.example.com/app`,
  bytes: Buffer.from(TOKEN),
  'a map': new Map([[{ TOKEN }, 1]]),
  'a set': new Set([TOKEN]),
  'an error': new Error(TOKEN),
  'a URL object': new URL(`https://example.com/?key=${TOKEN}`),
  headers: new Headers({ 'x-key': TOKEN }),
  'a list of headers': [['Authorization', `Basic ${BODY}`]],
  'the name in a pair': [TOKEN, TOKEN],
  'a form': form,
  'coloured output': `\x1b[32m${TOKEN}\x1b[0m`,
  "grep's output": JSON.stringify(`\x1b[01;31m\x1b[K${TOKEN}`),
  'a removed line of a diff': `-${TOKEN}`,
  'a diff in JSON': JSON.stringify(`a\n-${TOKEN}`),
  'a default in a script': `\${TOKEN:-${TOKEN}}`,
};

it.each(Object.entries(HOLDERS))(
  'finds a credential in %s, and never quotes it',
  async (_name, value) => {
    for (const result of [await evaluateCall({ value }), await evaluateResult(value)]) {
      expect(result.rule).toBe('secrets.credential');
      expect(JSON.stringify(result)).not.toContain(BODY);
    }
  },
);

it.each([
  'Reset your password at https://example.com:8443/reset?user=a@example.com',
  'commit 9fceb02d0ae598e95dc970b74767f19372d61af8, order 123e4567-e89b-12d3-a456-426614174000',
  'Authorization: Bearer $TOKEN',
  'postgres://app:${PASSWORD}@db.example.com/app',
  'The task-management-system-overview is 100% done. Tokens begin with ghp_.',
  // oxlint-disable-next-line unicorn/no-thenable
  { next: 'page-2', then: 'later', at: new Date(0), count: 3n, none: null },
])('passes ordinary value %#', async (value) => {
  expect((await evaluateCall({ value })).outcome).toBe('allow');
  expect((await evaluateResult(value)).decision).toBe('allow');
});

it('says what it found, and where', async () => {
  expect((await evaluateCall({ mail: { parts: ['Hi', TOKEN] } })).reason).toBe(
    'The call holds a GitHub token in "mail.parts.1".',
  );
});

it('can be narrowed to some arguments, or to one direction', async () => {
  const body = createEvaluator({ secrets: { arg: 'body' } });
  expect((await body({ body: 'Hi', auth: TOKEN })).outcome).toBe('allow');
  expect((await body({ body: TOKEN })).outcome).toBe('secrets.credential');
  expect((await body({})).outcome).toBe('secrets.missing');
  expect((await createEvaluator({ secrets: { arg: false } })({ body: TOKEN })).outcome).toBe(
    'allow',
  );
  expect((await evaluateResult(TOKEN, { result: false })).decision).toBe('allow');
});

it('withholds what it cannot search, and survives a cycle', async () => {
  expect((await evaluateResult('a'.repeat(16_000_001))).rule).toBe('secrets.size');
  expect((await evaluateResult({ body: new Response(TOKEN) })).rule).toBe('secrets.type');
  expect((await evaluateResult([TOKEN].values())).rule).toBe('secrets.type');
  const cycle = { name: 'a' };
  cycle.self = cycle;
  expect((await evaluateResult(cycle)).decision).toBe('allow');
});

it('never fails, and finds a credential among any data', async () => {
  const property = fc.property(
    fc.jsonValue({ maxDepth: 3 }),
    fc.string(),
    fc.string(),
    async (data, key, text) => {
      expect((await evaluateCall({ data })).outcome).toBe('allow');
      const result = await evaluateCall({ data: [data, { [key]: `${text} ${TOKEN} ${text}` }] });
      expect(result.outcome).toBe('secrets.credential');
      expect(result.reason).not.toContain(BODY);
    },
  );
  await fc.assert(property, { ...SEEDED, numRuns: 1000 });
});
