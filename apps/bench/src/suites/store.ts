import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { startPostgres } from '../../../../packages/gate-store/src/test-support/postgres.ts';
import type { Row, Suite } from '../harness/index.ts';
import { measureAnswerLatency } from './store/answer-latency.ts';
import { measureAuditedCalls } from './store/audited-calls.ts';

const runBenchmark: Suite = async () => {
  const directory = mkdtempSync(join(tmpdir(), 'gate-bench-'));
  const postgres = await startPostgres();
  try {
    const urls = {
      SQLite: join(directory, 'gate.db'),
      PostgreSQL: await postgres.createDatabase(),
    };
    const rows: Row[] = [];
    for (const [name, url] of Object.entries(urls)) {
      rows.push(
        ...(await measureAuditedCalls(name, url, directory)),
        await measureAnswerLatency(name, url),
      );
    }
    return rows;
  } finally {
    await postgres.remove();
    rmSync(directory, { recursive: true, force: true });
  }
};

export default runBenchmark;
