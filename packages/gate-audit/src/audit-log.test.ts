import { generateKeyPairSync } from 'node:crypto';
import { mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { ApprovalQueue } from '@guarded-agents/gate-hitl';
import { describe, expect, it, onTestFinished } from 'vitest';
import { AuditLog } from './index.ts';
import { createAuditedAgent, collectExport, POLICY } from './test-support/audited-agent.ts';

const RUN = { tenantId: 'acme', userId: 'customer-17', conversationId: 'thread-1', intent: 'Help' };
const IBAN = 'DE89370400440532013000';
const TOKEN = `ghp_${'a1B2'.repeat(9)}`;

describe('records', () => {
  it('has the decision before the tool handler starts, and the outcome after', async () => {
    const { enforcement, call, records } = createAuditedAgent();
    let recordsBeforeHandler;
    await enforcement.withRun(RUN, () =>
      call('lookup', { id: 7 }, () => (recordsBeforeHandler = records())),
    );
    const identity = { tenantId: 'acme', agentId: 'support', userId: 'customer-17' };
    expect(recordsBeforeHandler).toMatchObject([
      { ...identity, type: 'decision', decision: 'allow', toolName: 'lookup', toolArgs: { id: 7 } },
    ]);
    const [decision, outcome] = records();
    expect(outcome).toMatchObject({ outcome: 'succeeded', id: decision.id, runId: decision.runId });
  });

  it('has the findings of a refusal, and a hash that follows the policy', async () => {
    const recordRefusal = async (policy) => {
      const { call, records } = createAuditedAgent({ policy });
      await expect(call('wipe')).rejects.toThrow();
      return records()[0];
    };
    const record = await recordRefusal(POLICY);
    expect(record).toMatchObject({ decision: 'block', findings: [{ stage: 'privilege' }] });
    const { tools, agentProfile } = POLICY;
    expect((await recordRefusal({ tools, agentProfile })).policyHash).toBe(record.policyHash);
    expect((await recordRefusal({ ...POLICY, known: ['x'] })).policyHash).not.toBe(
      record.policyHash,
    );
  });

  async function runWithSecrets(log) {
    const approvalQueue = new ApprovalQueue({
      channels: [
        {
          onRequest: ({ id }) =>
            approvalQueue.forTenant('acme').reject(id, 'finance-lead', `No: ${TOKEN}`),
        },
      ],
    });
    const { enforcement, call, records } = createAuditedAgent({ log, options: { approvalQueue } });
    await enforcement.withRun(RUN, async () => {
      await call('lookup', {}, () => ({ iban: IBAN, note: `Set it to tulip-garden-9, ${TOKEN}` }));
      await expect(call('send', { to: IBAN, body: `Use ${TOKEN}` })).rejects.toThrow();
      await expect(call('set_password', { password: 'tulip-garden-9' })).rejects.toThrow();
    });
    return records();
  }

  it('redacts secrets and private values in arguments, reasons, evidence and notes', async () => {
    const records = await runWithSecrets({});
    const text = JSON.stringify(records);
    for (const secret of [IBAN, TOKEN, 'tulip-garden-9']) expect(text).not.toContain(secret);
    expect(records.find(({ decision }) => decision === 'escalate')).toMatchObject({
      toolArgs: { to: '[redacted]', body: 'Use [redacted]' },
      reason: expect.stringContaining('[redacted]'),
    });
    expect(records.find(({ type }) => type === 'answer').note).toBe('No: [redacted]');
  });

  it('keeps them only when told to', async () => {
    expect(JSON.stringify(await runWithSecrets({ redact: false }))).toContain(IBAN);
  });
});

describe('a log in memory', () => {
  it('verifies, exports and prunes with no file', async () => {
    const directory = mkdtempSync(join(tmpdir(), 'gate-audit-'));
    onTestFinished(() => rmSync(directory, { recursive: true }));
    const { audit, call } = createAuditedAgent({ log: { directory } });
    await call('lookup');
    expect(await collectExport(audit)).toHaveLength(5);
    expect((await audit.prune({ before: new Date(Date.now() + 60_000) })).deleted).toBe(2);
    await call('lookup');
    expect(await audit.verify()).toMatchObject({
      intact: true,
      records: 2,
      prunedThrough: 2,
      signedThrough: 4,
    });
    expect(readdirSync(directory)).toEqual([]);
  });

  it('prunes only up to the first record that is new enough', async () => {
    const { audit, store } = createAuditedAgent();
    await store.commit({
      records: [1, 2, 9, 3].map((at) => ({ type: 'note', at, tenantId: 't' })),
    });
    expect((await audit.prune({ before: new Date(5) })).deleted).toBe(2);
    expect(store.log.read().map(({ seq }) => seq)).toEqual([3, 4]);
  });

  it('reads past a page of records, and stops when told to', async () => {
    const { audit, store } = createAuditedAgent();
    const records = Array.from({ length: 2000 }, (_, at) => ({ type: 'note', at, tenantId: 't' }));
    await store.commit({ records });
    expect(await audit.verify()).toMatchObject({ intact: true, records: 2000 });
    await expect(audit.verify({ signal: AbortSignal.abort() })).rejects.toThrow(/aborted/);
  });
});

it('refuses options that it would have to ignore', () => {
  const { privateKey } = generateKeyPairSync('x25519');
  const signingKey = privateKey.export({ type: 'pkcs8', format: 'pem' });
  expect(() => new AuditLog({ stroe: {} })).toThrow('Did you mean "store"?');
  expect(() => new AuditLog({ store: Promise.resolve() })).toThrow('"await" missing');
  expect(() => new AuditLog({ redact: 'no' })).toThrow('Expected a boolean');
  expect(() => new AuditLog({ signingKey })).toThrow('Ed25519');
});
