import assert from 'node:assert/strict';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { compareTimings, type Row, type Suite } from '../harness/index.ts';
import { GATE, runNode } from './cli/built-gate.ts';
import { getOrderHistory, createPolicy } from './runs/script.ts';

// Scoring a call with the model takes far longer than replaying it.
const COMMANDS = [
  { name: 'replay', runs: 300, policy: createPolicy() },
  {
    name: 'calibrate',
    runs: 5,
    policy: { ...createPolicy(), enabledChecks: ['privilege', 'dfa', 'contracts', 'semantic'] },
  },
];

function createTrace(index: number): string {
  const orderId = `order-${index}`;
  const steps = [
    { turn: 0, tool: 'lookup_order', args: { orderId }, output: getOrderHistory(orderId) },
    { turn: 1, tool: 'issue_refund', args: { orderId, amount: 20 }, output: 'Refunded.' },
  ];
  return JSON.stringify({ id: orderId, prompt: `Refund ${orderId}.`, steps });
}

export default (async (): Promise<Row[]> => {
  const cwd = mkdtempSync(join(tmpdir(), 'gate-bench-'));
  try {
    const rows: Row[] = [];
    for (const { name, runs, policy } of COMMANDS) {
      writeFileSync(join(cwd, 'policy.json'), JSON.stringify(policy));
      const createOperation = (length: number) => {
        const file = `${length}.jsonl`;
        writeFileSync(
          join(cwd, file),
          Array.from({ length }, (_, index) => createTrace(index)).join('\n'),
        );
        return () => {
          const report = runNode([GATE, name, '--policy', 'policy.json', '--json', file], { cwd });
          const { benign } = JSON.parse(report) as { benign: number | { total: number } };
          assert.equal(typeof benign === 'number' ? benign : benign.total, length);
        };
      };
      const { small, large } = await compareTimings(
        { small: createOperation(runs), large: createOperation(10 * runs) },
        { rounds: 3 },
      );
      rows.push({
        feature: `${runs.toLocaleString('en')} recorded runs of two calls`,
        interface: `gate ${name}`,
        value: small,
        growth: large / small,
        limit: { of: 'growth', atMost: 15 },
      });
    }
    return rows;
  } finally {
    rmSync(cwd, { recursive: true });
  }
}) satisfies Suite;
