import type { ActionCheck } from '../../evaluation/stage.ts';
import { matchesPattern } from '../../policy/tool-pattern.ts';
import type { Barrier } from './barrier.ts';
import { createCounterCheck, formatScope } from './counter-check.ts';

/** The check of a `forbid` barrier, if it concerns this tool. */
export function createCombinationCheck(
  name: string,
  barrier: Barrier,
  toolName: string,
): ActionCheck | undefined {
  const { forbid = [], onBreach = 'block' } = barrier;
  const own = forbid.flatMap((pattern, index) => (matchesPattern(pattern, toolName) ? index : []));
  if (own.length === 0) return undefined;
  const reason = `The barrier "${name}" forbids calling all of ${forbid.join(', ')} ${formatScope(barrier)}, and this call would complete them.`;

  return createCounterCheck(name, barrier, forbid, (totals, claim) => {
    const claims = own.map((index) => claim(index, 1n));
    const unused = totals.findIndex((total, index) => total === 0n && !own.includes(index));
    if (unused < 0) return { findings: [{ rule: name, decision: onBreach, reason }], claims };
    // Another process may be admitting the missing tool at this moment.
    return { findings: [], claims: [...claims, claim(unused, 0n, 0n)] };
  });
}
