import type { Fault, FaultKind } from './verification.ts';

const MAX_FAULTS = 100;

interface MutableFault {
  kind: FaultKind;
  from: number;
  to: number;
  detail: string;
}

/** The faults found so far, in bounded memory. Adjacent faults of one kind are merged. */
export class FaultList {
  readonly #found: MutableFault[] = [];

  get isEmpty(): boolean {
    return this.#found.length === 0;
  }

  add(kind: FaultKind, from: number, to: number, detail: string): void {
    const last = this.#found.at(-1);
    if (last?.detail === detail && from >= last.from && from <= last.to + 1)
      last.to = Math.max(last.to, to);
    else if (this.#found.length < MAX_FAULTS) this.#found.push({ kind, from, to, detail });
  }

  covers(seq: number): boolean {
    return this.#found.some(({ from, to }) => from <= seq && seq <= to);
  }

  /** A record came after a later one. This replaces any `missing` fault for it. */
  recordOutOfOrder(seq: number): void {
    const detail = 'out of order, or repeated.';
    const gap = this.#found.find(
      ({ kind, from, to }) => ['missing', 'reordered'].includes(kind) && from <= seq && seq <= to,
    );
    if (!gap) this.add('reordered', seq, seq, detail);
    else if (gap.kind === 'missing')
      Object.assign(gap, { kind: 'reordered', to: gap.to + 1, detail });
  }

  list(): Fault[] {
    return this.#found.map(({ kind, from, to, detail }) => ({
      kind,
      from,
      to,
      message: `${from === to ? `Record ${from}` : `Records ${from} to ${to}`}: ${detail}`,
    }));
  }
}
