import assert from 'node:assert/strict';
import { cpSync, mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { computeMedian, type Row, type Suite } from '../harness/index.ts';
import { GATE, runNode } from './cli/built-gate.ts';
import { writeHistory } from './console/history.ts';

const RECORDS = 5000;
const ROUNDS = 3;

/** In this order, since the last ones delete. Each entry includes its expected output. */
const COMMANDS: readonly (readonly [
  name: string,
  args: readonly string[],
  expectedOutput: RegExp,
])[] = [
  ['approvals list', [], /issue_refund/],
  ['approvals show', ['request-5'], /issue_refund/],
  ['approvals approve', ['request-5'], /approved/i],
  ['approvals reject', ['request-10'], /rejected/i],
  ['audit tail', [], /issue_refund/],
  ['audit prune', ['--before', '14d'], /Deleted [1-9]/],
  ['erase', ['--tenant', 'default'], /Deleted [1-9]/],
];

/** The median time of each command, on fresh copies of a store of this size. */
async function measureCommands(root: string, records: number): Promise<number[]> {
  const [original, cwd] = [join(root, String(records)), join(root, 'copy')];
  mkdirSync(original);
  await writeHistory(original, records);
  const env = { ...process.env, GATE_AUDIT_DIR: cwd, GATE_STORE: undefined };
  const rounds = Array.from({ length: ROUNDS }, () => {
    rmSync(cwd, { recursive: true, force: true });
    cpSync(original, cwd, { recursive: true });
    return COMMANDS.map(([name, args, expectedOutput]) => {
      const start = performance.now();
      assert.match(runNode([GATE, ...name.split(' '), ...args], { cwd, env }), expectedOutput);
      return performance.now() - start;
    });
  });
  return COMMANDS.map((_, index) => computeMedian(rounds.map((times) => times[index] as number)));
}

export default (async (): Promise<Row[]> => {
  const root = mkdtempSync(join(tmpdir(), 'gate-bench-'));
  try {
    const [small, large] = [
      await measureCommands(root, RECORDS),
      await measureCommands(root, 10 * RECORDS),
    ];
    return COMMANDS.map(([name], index) => ({
      feature: `${RECORDS.toLocaleString('en')} records and ${RECORDS / 100} requests, SQLite`,
      interface: `gate ${name}`,
      value: small[index] as number,
      growth: (large[index] as number) / (small[index] as number),
      limit: { of: 'growth', atMost: 15 },
    }));
  } finally {
    rmSync(root, { recursive: true });
  }
}) satisfies Suite;
