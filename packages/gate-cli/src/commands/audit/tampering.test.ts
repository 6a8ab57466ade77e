import { readdirSync, statSync, writeFileSync } from 'node:fs';
import { AuditLog, getPublicKey, verifyExport } from '@guarded-agents/gate-audit';
import { computeChainHash } from '@guarded-agents/gate-core/internal';
import { openStore } from '@guarded-agents/gate-store';
import { afterAll, beforeAll, describe, expect, it, onTestFinished, vi } from 'vitest';
import { startPostgres } from '../../../../gate-store/src/test-support/postgres.ts';
import { createProject } from '../../test-support/run-gate.ts';
import { runSql, createStoredAgent } from '../../test-support/stored-agent.ts';

let postgres;
beforeAll(async () => void (postgres = await startPostgres()));
afterAll(() => postgres?.remove());

describe.each(['SQLite', 'PostgreSQL'])('the audit log on %s', (kind) => {
  /** Twelve records, with checkpoints at 4, 8 and 12. */
  async function createWrittenLog() {
    const { path } = createProject();
    const url = kind === 'SQLite' ? path('gate.db') : await postgres.createDatabase();
    const kept = [];
    const writeRecords = async (calls, machine = 'a') => {
      const onCheckpoint = (checkpoint) => kept.push(checkpoint);
      const agent = await createStoredAgent(url, { directory: path(machine), onCheckpoint });
      for (let id = 1; id <= calls; id++) await agent.call('lookup', { id });
      await agent.close();
    };
    for (let round = 0; round < 3; round++) await writeRecords(2);
    const executeSql = (statement) => runSql(url, statement);
    await executeSql('delete from gate_checkpoints where seq not in (4, 8, 12)');
    const openLog = async (machine = 'a') => {
      const store = await openStore(url);
      onTestFinished(() => store.close());
      return new AuditLog({ store, directory: path(machine) });
    };
    const trustedKeys = [getPublicKey({ directory: path('a') })];
    const summarizeFaults = ({ faults }) =>
      faults.map((fault) => [fault.kind, fault.from, fault.to]);

    /** What the store shows. Its export must show the same. */
    const listFaults = async (machine = 'a', options = {}) => {
      const log = await openLog(machine);
      const found = summarizeFaults(await log.verify({ trustedKeys, ...options }));
      const settings = { trustedKeys, directory: path(machine), ...options };
      expect(summarizeFaults(await verifyExport(log.export(), settings))).toEqual(found);
      return found;
    };
    const truncateAfter = async (seq) => {
      await executeSql(`delete from gate_records where seq > ${seq}`);
      await executeSql(`delete from gate_checkpoints where seq > ${seq}`);
      await executeSql(
        `update gate_head set seq = ${seq}, hash = (select hash from gate_records where seq = ${seq})`,
      );
    };
    const rebuildChainFrom = async (first) => {
      const rows = await executeSql(
        `select * from gate_records where seq >= ${first} order by seq`,
      );
      let previous = rows[0].previous as string;
      for (const row of rows) {
        const text = JSON.stringify({
          ...JSON.parse(row.body),
          agentId: 'another',
          concealed: undefined,
        });
        const hash = computeChainHash({ seq: Number(row.seq), previous, text });
        await executeSql(
          `update gate_records set body = '${text}', previous = '${previous}', hash = '${hash}',
            user_id = null, key_id = null, ciphertext = null where seq = ${Number(row.seq)}`,
        );
        previous = hash;
      }
      await executeSql(`update gate_head set hash = '${previous}'`);
    };
    return {
      path,
      url,
      kept,
      writeRecords,
      executeSql,
      openLog,
      listFaults,
      truncateAfter,
      rewriteFrom: rebuildChainFrom,
    };
  }

  it('verifies untouched, with a private key and one checkpoint outside', async () => {
    const { openLog, path } = await createWrittenLog();
    expect(await (await openLog()).verify()).toMatchObject({
      intact: true,
      signedThrough: 12,
      witnessedThrough: 12,
    });
    expect(statSync(path('a/signing-key.pem')).mode & 0o777).toBe(0o600);
    const files = readdirSync(path('a'), { recursive: true });
    expect(files.filter((name) => name.endsWith('.json'))).toHaveLength(1);
  });

  it('locates edits, a gap, a swap and a forged checkpoint', async () => {
    const { executeSql, listFaults } = await createWrittenLog();
    await executeSql(`update gate_records set body = 'not JSON' where seq = 1`);
    await executeSql(`update gate_records set tenant_id = 'other' where seq = 3`);
    await executeSql(
      `update gate_checkpoints set body = replace(body, '"head"', '"pruned"') where seq = 4`,
    );
    await executeSql('delete from gate_records where seq = 6');
    for (const [from, to] of [
      [9, 99],
      [10, 9],
      [99, 10],
    ])
      await executeSql(`update gate_records set seq = ${to} where seq = ${from}`);
    expect(await listFaults()).toEqual([
      ['edited', 1, 1],
      ['edited', 3, 3],
      ['bad-checkpoint', 4, 4],
      ['missing', 6, 6],
      ['edited', 9, 10],
    ]);
  });

  it('locates a rewritten chain, also with its checkpoints deleted', async () => {
    const { executeSql, listFaults, rewriteFrom } = await createWrittenLog();
    await rewriteFrom(6);
    expect(await listFaults()).toEqual([['rewritten', 5, 8]]);
    await executeSql('delete from gate_checkpoints where seq > 4');
    expect(await listFaults()).toEqual([['rewritten', 5, 12]]);
  });

  it('locates a cut end, from a checkpoint outside the database', async () => {
    const { listFaults, truncateAfter, kept, openLog } = await createWrittenLog();
    await truncateAfter(8);
    expect(await listFaults()).toEqual([['cut-off', 9, 12]]);
    expect(await listFaults('elsewhere', { checkpoints: kept })).toEqual([['cut-off', 9, 12]]);
    expect((await (await openLog('elsewhere')).verify()).witnessedThrough).toBe(0);
  });

  it('is not washed clean by the records that follow, on any machine', async () => {
    const { listFaults, truncateAfter, writeRecords } = await createWrittenLog();
    const warning = vi.spyOn(process, 'emitWarning').mockImplementation(() => {});
    onTestFinished(() => warning.mockRestore());
    await truncateAfter(8);
    await writeRecords(3);
    await writeRecords(1);
    expect(warning.mock.calls[0][0]).toContain('no longer has record 12');
    expect((await listFaults())[0]).toEqual(['rewritten', 9, 12]);
    expect((await listFaults('elsewhere'))[0]).toEqual(['rewritten', 9, 12]);
  });

  it('does not pass a log that no trusted key signed for long', async () => {
    const { listFaults, executeSql, url } = await createWrittenLog();
    const store = await openStore(url);
    const createDecision = (at) => ({ type: 'decision', at, tenantId: 't', decision: 'allow' });
    await store.commit({ records: [createDecision(0), createDecision(1000)] });
    expect(await listFaults()).toEqual([]);
    await store.commit({ records: [createDecision(100_000)] });
    await store.close();
    expect(await listFaults()).toEqual([['unsigned', 13, 15]]);
    await executeSql('delete from gate_checkpoints');
    expect(await listFaults('elsewhere')).toEqual([['unsigned', 1, 15]]);
  });

  it('verifies what several machines wrote at once', async () => {
    const { writeRecords, openLog, path, listFaults } = await createWrittenLog();
    await Promise.all([writeRecords(5, 'a'), writeRecords(5, 'a'), writeRecords(5, 'b')]);
    await writeRecords(1, 'b');
    expect(await listFaults()).toEqual([]);
    const key = getPublicKey({ directory: path('b') });
    expect((await (await openLog()).verify()).unknownKeys).toEqual([key]);
    writeFileSync(path('a/trusted-keys'), `# Servers\r\n${key} # b\r\n`);
    expect(await (await openLog()).verify()).toMatchObject({ signedThrough: 44, unknownKeys: [] });
  });

  it('stays verifiable after pruning, and shows a start that was only deleted', async () => {
    const { openLog, listFaults, writeRecords, executeSql } = await createWrittenLog();
    const before = new Date(Date.now() + 60_000);
    expect((await (await openLog()).prune({ before })).deleted).toBe(12);
    expect(await listFaults()).toEqual([]);
    await writeRecords(2);
    await writeRecords(1);
    expect(await listFaults()).toEqual([]);
    await executeSql('delete from gate_records where seq <= 16');
    await executeSql('update gate_head set pruned_through = 16');
    expect(await listFaults()).toEqual([['missing', 1, 16]]);
    expect((await (await openLog()).prune({ before })).deleted).toBe(0);
  });
});
