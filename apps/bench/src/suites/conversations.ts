import assert from 'node:assert/strict';
import { mkdtempDisposableSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { AuditLog } from '@guarded-agents/gate-audit';
import type { EnforcementOptions } from '@guarded-agents/gate-enforcement';
import { ApprovalQueue } from '@guarded-agents/gate-hitl';
import { openStore } from '@guarded-agents/gate-store';
import { computeMedian, type Row } from '../harness/index.ts';
import { INTERFACES, type StartConversation } from './conversations/interfaces.ts';
import { getOrderHistory, Script } from './runs/script.ts';

const TURNS = 100;
const SAMPLED_TURNS = 7;

/** In each turn the model looks an order up, refunds it and answers. */
class TurnScript extends Script {
  orderId = '';
  #requestCount = 0;

  override getCall(): ReturnType<Script['getCall']> {
    const call = super.getCall(this.#requestCount++ % 3);
    return call && { ...call, args: { ...call.args, orderId: this.orderId } };
  }
}

function createTimedTurn(start: StartConversation, options?: EnforcementOptions) {
  const script = new TurnScript(2, getOrderHistory);
  const sendMessage = start(script, options);
  return async (turn: number): Promise<number> => {
    script.orderId = `order-${turn}`;
    const startedAt = performance.now();
    await sendMessage(`Look at ${script.orderId}, and refund it.`);
    assert.equal(script.handlerCallCount, 2 * turn);
    return performance.now() - startedAt;
  };
}

/** A turn of a growing conversation, on SQLite with the audit log and a queue. */
export default async function runBenchmark(): Promise<Row[]> {
  using directory = mkdtempDisposableSync(join(tmpdir(), 'gate-bench-'));
  const store = await openStore(join(directory.path, 'gate.db'));
  const audit = new AuditLog({ store, directory: directory.path });
  const options = { audit, approvalQueue: new ApprovalQueue({ store }) };
  const rows: Row[] = [];
  for (const [name, start] of Object.entries(INTERFACES)) {
    const [runBareTurn, runGuardedTurn] = [createTimedTurn(start), createTimedTurn(start, options)];
    const samples: { bare: number; guarded: number }[] = [];
    for (let turn = 1; turn <= TURNS; turn++)
      samples.push({ bare: await runBareTurn(turn), guarded: await runGuardedTurn(turn) });
    for (const turn of [TURNS / 10, TURNS]) {
      const recent = samples.slice(turn - SAMPLED_TURNS, turn);
      rows.push({
        feature: `Turn ${turn}: two calls with 2 KB results, on SQLite with the log`,
        interface: name,
        value: computeMedian(recent.map(({ guarded }) => guarded)),
        baseline: { name: 'the bare agent', value: computeMedian(recent.map(({ bare }) => bare)) },
      });
    }
  }
  await store.close();
  return rows;
}
