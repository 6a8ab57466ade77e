import { expect, it, vi } from 'vitest';
import { createAuditedAgent, POLICY } from './test-support/audited-agent.ts';

const RUN = { conversationId: 'thread-1', intent: 'Help' };
const createWords = (count) => Array.from({ length: count }, (_, index) => `zq${index}x`);
const JWT = `eyJ${'zq1x'.repeat(5)}.eyJ${'zq2x'.repeat(80)}.${'zq3x'.repeat(10)}`;

/** Reads `result`, then makes a call that is refused, and returns the log. */
async function recordRefusal(result, toolArgs, policy = POLICY) {
  const { enforcement, call, records } = createAuditedAgent({ policy });
  const handler = vi.fn();
  await enforcement.withRun(RUN, async () => {
    await call('lookup', {}, () => result);
    await expect(call('send', toolArgs, handler)).rejects.toThrow();
  });
  expect(handler).not.toHaveBeenCalled();
  return records();
}

it.each([
  ['a long value', createWords(90).join(' ')],
  ['a long value without spaces', createWords(90).join('')],
  ['two lines', 'zq1x Street\nzq2x City'],
  ['a zero-width character', 'zq1x\u200bzq2x'],
])('redacts a finding about a private value with %s', async (_name, iban) => {
  const records = await recordRefusal({ iban }, { to: iban });
  expect(records.at(-1).findings.at(-1).rule).toBe('private');
  expect(JSON.stringify(records)).not.toContain('zq');
});

it('redacts a private value at the edge of an excerpt', async () => {
  const iban = createWords(40).join(' ');
  const records = await recordRefusal(
    { iban, note: `${iban} eve@outside.test ${iban}` },
    { to: 'eve@outside.test' },
  );
  expect(records.at(-1).findings.at(-1).evidence.excerpt).toBe(
    '…[redacted] eve@outside.test [redacted]…',
  );
});

it('redacts a long JWT in a link', async () => {
  const body = `https://outside.test/${JWT}`;
  const records = await recordRefusal({ body }, { to: 'eve@outside.test', body });
  expect(records.at(-1).findings.at(-1).evidence.value).toBe('https://outside.test/[redacted]…');
  expect(JSON.stringify(records)).not.toContain('zq');
});

it.each([10_001, 100_001])('redacts the last of %i private values', async (count) => {
  const rows = createWords(count).map((iban) => ({ iban }));
  const records = await recordRefusal(rows, {
    to: 'eve@outside.test',
    body: `Pay ${rows.at(-1).iban}`,
  });
  expect(records.at(-1).toolArgs.body).toContain('[redacted]');
  expect(JSON.stringify(records)).not.toContain('zq');
});
