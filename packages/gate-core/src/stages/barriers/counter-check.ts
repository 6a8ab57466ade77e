import type { Claim } from '../../evaluation/claim.ts';
import { recall, remember, type Memory } from '../../evaluation/memory.ts';
import type { ActionCheck } from '../../evaluation/stage.ts';
import { createBlockVerdict, type Verdict } from '../../evaluation/verdict.ts';
import type { ToolAction } from '../../run/tool-action.ts';
import {
  addToWindowCounter,
  getWindowTotal,
  type SlidingWindowCounter,
} from '../../store/sliding-window-counter.ts';
import { mapMaybeAsync } from '../../values/maybe-promise.ts';
import { parseWindowMs, type Barrier } from './barrier.ts';

type Addition = { key: string; amount: string; at: number; windowMs?: number };

/** The totals that belong to one run. They need no store, and are saved with the run at a pause. */
export const runCounters: Memory<Record<string, SlidingWindowCounter>, Addition> = {
  stage: 'barriers',
  scope: 'run',
  version: 1,
  create: () => ({}),
  apply(counters, { key, amount, at, windowMs }) {
    counters[key] = addToWindowCounter(counters[key], BigInt(amount), windowMs, at);
  },
};

/** Claims an amount of the total at `index`, provided that this stays at or under `ceiling`. */
export type ClaimAmount = (index: number, amount: bigint, ceiling?: bigint) => Claim;
export type TotalsEvaluator = (
  totals: readonly bigint[],
  claim: ClaimAmount,
  action: ToolAction,
) => Verdict;

/** A check that reads a barrier's totals, one for each of `parts`, wherever its `per` keeps them. */
export function createCounterCheck(
  name: string,
  barrier: Barrier,
  parts: readonly string[],
  evaluateTotals: TotalsEvaluator,
): ActionCheck {
  const { per = 'run' } = barrier;
  const windowMs = parseWindowMs(barrier);

  if (per === 'run') {
    const keys = parts.map((part) => JSON.stringify([name, part]));
    return (action, state) => {
      const [counters, at] = [recall(runCounters, state), Date.now()];
      const totals = keys.map((key) => getWindowTotal(counters[key], windowMs, at));
      const claim: ClaimAmount = (index, amount) =>
        remember(runCounters, { key: keys[index] as string, amount: String(amount), at, windowMs });
      return evaluateTotals(totals, claim, action);
    };
  }
  const block = (cause: string): Verdict =>
    createBlockVerdict(name, `The barrier "${name}" counts per ${per}, ${cause}.`);
  return (action, state, store) => {
    const { tenantId, agentId } = state;
    const userId = per === 'user' ? state.userId : undefined;
    if (per === 'user' && userId === undefined) return block('and this run has no userId');
    if (!store) return block('which needs a store');
    const counters = parts.map((part) => ({
      tenantId,
      userId,
      windowMs,
      key: JSON.stringify([agentId, name, part, userId]),
    }));
    const claim: ClaimAmount = (index, amount, ceiling) => ({
      ...(counters[index] as (typeof counters)[number]),
      stage: 'barriers',
      scope: 'shared',
      amount,
      ceiling,
      gauge: barrier.max === undefined ? undefined : { agentId, barrier: name, max: barrier.max },
    });
    return mapMaybeAsync(store.totals(counters), (totals) => evaluateTotals(totals, claim, action));
  };
}

/** As in "per tenant in 1d". */
export function formatScope({ per = 'run', window }: Barrier): string {
  return window ? `per ${per} in ${window}` : `per ${per}`;
}
