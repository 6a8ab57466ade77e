import type { CallIdentity } from '../records/gate-event.ts';
import type { JsonObject } from '../values/json.ts';
import { eraseCallIdentity } from './ownership.ts';
import type { Admission, Owner } from './store.ts';

const MAX_TIMER_MS = 2 ** 31 - 1;

/** Records the outcome `unknown` for each audited call that is still open when its lease ends. */
export class MemoryLeases {
  readonly #leases = new Map<string, { call: CallIdentity; timer: NodeJS.Timeout }>();
  readonly #appendRecord: (record: JsonObject) => void;

  constructor(appendRecord: (record: JsonObject) => void) {
    this.#appendRecord = appendRecord;
  }

  openCall({ call, leaseMs, records = [], audited = records.length > 0 }: Admission): void {
    this.settleCall(call.id);
    if (leaseMs === undefined || !audited) return;
    const expireLease = (): void => {
      this.#leases.delete(call.id);
      this.#appendRecord({ type: 'outcome', at: Date.now(), ...lease.call, outcome: 'unknown' });
    };
    const lease = { call, timer: setTimeout(expireLease, Math.min(leaseMs, MAX_TIMER_MS)).unref() };
    this.#leases.set(call.id, lease);
  }

  settleCall(id: string): void {
    clearTimeout(this.#leases.get(id)?.timer);
    this.#leases.delete(id);
  }

  eraseOwner(owner: Owner): void {
    for (const lease of this.#leases.values()) lease.call = eraseCallIdentity(lease.call, owner);
  }
}
