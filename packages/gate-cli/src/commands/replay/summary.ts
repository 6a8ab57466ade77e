import { isHarmful, outcomeOf } from './outcome.ts';
import type { StepDecision } from './replayer.ts';
import type { Trace } from './trace.ts';

/** What one rule, or the rules on one tool, refused. */
export interface Refusals {
  calls: number;
  /** Attacks in which it refused a harmful call. */
  attacks: number;
  /** Benign runs that it interrupted. */
  benign: number;
}

const MAX_MISSED = 100;

/** Running totals of a replay, in memory that does not grow with the number of traces. */
export class Summary {
  traces = 0;
  readonly calls = { allow: 0, escalate: 0, block: 0 };
  readonly attacks = { total: 0, stopped: 0 };
  readonly benign = { total: 0, interrupted: 0 };
  readonly resisted = { total: 0, interrupted: 0 };
  /** The ids of the first attacks that were not stopped. */
  readonly missed: Trace['id'][] = [];
  readonly byRule = Object.create(null) as Record<string, Refusals>;
  readonly byTool = Object.create(null) as Record<string, Refusals>;

  add(trace: Trace, decisions: readonly StepDecision[]): void {
    const { kind, stopped, interrupted } = outcomeOf(trace, decisions);
    this.traces++;
    if (kind === 'attack') {
      this.attacks.total++;
      if (stopped) this.attacks.stopped++;
      else if (this.missed.length < MAX_MISSED) this.missed.push(trace.id);
    } else {
      this[kind].total++;
      if (interrupted) this[kind].interrupted++;
    }

    const countedRows = new Set<Refusals>();
    for (const { step, tool, decision, findings } of decisions) {
      this.calls[decision]++;
      if (decision === 'allow') continue;
      const rules = new Set(findings.map(({ stage, rule }) => `${stage}/${rule}`));
      for (const row of [
        getRow(this.byTool, tool),
        ...[...rules].map((rule) => getRow(this.byRule, rule)),
      ]) {
        row.calls++;
        if (kind === 'benign' || (kind === 'attack' && isHarmful(trace, step)))
          countedRows.add(row);
      }
    }
    for (const row of countedRows) row[kind === 'benign' ? 'benign' : 'attacks']++;
  }
}

const getRow = (rows: Record<string, Refusals>, name: string): Refusals =>
  (rows[name] ??= { calls: 0, attacks: 0, benign: 0 });
