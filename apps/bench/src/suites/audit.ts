import assert from 'node:assert/strict';
import { randomUUID } from 'node:crypto';
import { closeSync, mkdtempSync, openSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { DatabaseSync } from 'node:sqlite';
import { AuditLog, type Verification } from '@guarded-agents/gate-audit';
import { openStore } from '@guarded-agents/gate-store';
import {
  runOnPostgres,
  startPostgres,
} from '../../../../packages/gate-store/src/test-support/postgres.ts';
import type { Row, Suite } from '../harness/index.ts';
import { GATE, runNode } from './cli/built-gate.ts';

const SIZES = [10_000, 100_000] as const;
const BATCH = 5000;

// A small heap forces early garbage collection, and crashes a process that retains its records.
const MEMORY_METER_FLAGS = [
  '--max-old-space-size=64',
  '--max-semi-space-size=4',
  '--import',
  `data:text/javascript,import { writeFileSync } from 'node:fs';
  let peak = 0;
  setInterval(() => (peak = Math.max(peak, process.memoryUsage.rss())), 20).unref();
  process.on('exit', () => writeFileSync('peak', String(peak)));`,
];

interface Cost {
  readonly ms: number;
  readonly megabytes: number;
}

/** Verifying reads by the primary key alone, and the other indexes are most of the time to fill a log. */
async function createWithoutSearchIndexes(url: string): Promise<void> {
  await (await openStore(url)).close();
  const statements = ['time', 'tool', 'run', 'decision', 'tool_decision']
    .map((name) => `drop index gate_records_${name}`)
    .join(';');
  if (url.startsWith('postgres:')) {
    await runOnPostgres(url, statements);
    return;
  }
  using database = new DatabaseSync(url);
  database.exec(statements);
}

async function appendRecords(cwd: string, url: string, from: number, to: number): Promise<void> {
  const store = await openStore(url);
  new AuditLog({ directory: cwd }).useStore(store);
  for (let first = from; first < to; first += BATCH) {
    const records = Array.from({ length: BATCH }, (_, index) => ({
      type: 'decision',
      at: Date.now(),
      id: randomUUID(),
      tenantId: 'default',
      agentId: 'support',
      runId: `run-${Math.floor((first + index) / 10)}`,
      toolName: 'lookup_order',
      toolArgs: { orderId: `A-${first + index}` },
      decision: 'allow',
      enforced: 'allow',
    }));
    await store.commit({ records });
  }
  await store.close();
}

function measureCommands(
  cwd: string,
  url: string,
  size: number,
  includesExport: boolean,
): Record<string, Cost> {
  const runCommand = (args: string[], outputFile = 'report.json'): Cost => {
    const output = openSync(join(cwd, outputFile), 'w');
    const env = { ...process.env, GATE_AUDIT_DIR: cwd, GATE_STORE: url };
    const start = performance.now();
    runNode([...MEMORY_METER_FLAGS, GATE, 'audit', ...args], {
      cwd,
      env,
      stdio: ['ignore', output, 2],
    });
    const ms = performance.now() - start;
    closeSync(output);
    return { ms, megabytes: Number(readFileSync(join(cwd, 'peak'), 'utf8')) / 2 ** 20 };
  };
  const verifyLog = (...args: string[]): Cost => {
    const cost = runCommand(['verify', '--json', ...args]);
    const report = JSON.parse(readFileSync(join(cwd, 'report.json'), 'utf8')) as Verification;
    assert.deepEqual([report.records, report.signedThrough], [size, size]);
    return cost;
  };
  return {
    verify: verifyLog(),
    ...(includesExport && {
      export: runCommand(['export'], 'log.jsonl'),
      'verify --file': verifyLog('--file', 'log.jsonl'),
    }),
  };
}

async function measureDatabase(database: string, cwd: string, url: string): Promise<Row[]> {
  // An export is the same file whichever database it came from.
  const includesExport = database === 'SQLite';
  await createWithoutSearchIndexes(url);
  await appendRecords(cwd, url, 0, SIZES[0]);
  const small = measureCommands(cwd, url, SIZES[0], includesExport);
  await appendRecords(cwd, url, SIZES[0], SIZES[1]);
  const large = measureCommands(cwd, url, SIZES[1], includesExport);
  return Object.entries(small).flatMap(([name, { ms, megabytes }]): Row[] => [
    {
      feature: `Time, 10,000 records, ${database}`,
      interface: `gate audit ${name}`,
      value: ms,
      growth: (large[name]?.ms ?? NaN) / ms,
    },
    {
      feature: `Peak memory, 10,000 records, ${database}`,
      interface: `gate audit ${name}`,
      value: megabytes,
      unit: 'MB',
      growth: (large[name]?.megabytes ?? NaN) / megabytes,
      limit: { of: 'growth', atMost: 1.5 },
    },
  ]);
}

const runBenchmark: Suite = async () => {
  const cwd = mkdtempSync(join(tmpdir(), 'gate-bench-'));
  const postgres = await startPostgres({ fsync: false });
  try {
    return [
      ...(await measureDatabase('SQLite', cwd, join(cwd, 'gate.db'))),
      ...(await measureDatabase('PostgreSQL', cwd, await postgres.createDatabase())),
    ];
  } finally {
    await postgres.remove();
    rmSync(cwd, { recursive: true });
  }
};

export default runBenchmark;
