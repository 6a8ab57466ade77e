import type { ActionCheck } from '../../evaluation/stage.ts';
import { createBlockVerdict, type Verdict } from '../../evaluation/verdict.ts';
import { matchesPattern } from '../../policy/tool-pattern.ts';
import { createArgumentReader } from '../../values/argument-path.ts';
import { fromUnits, toUnits } from '../../values/decimal.ts';
import { listToolPathSplits, type Barrier } from './barrier.ts';
import { createCounterCheck, formatScope, type ClaimAmount } from './counter-check.ts';

const ONE = toUnits(1);

/** The check of a `sum` or `count` barrier, if it concerns this tool. */
export function createLimitCheck(
  name: string,
  barrier: Barrier,
  toolName: string,
): ActionCheck | undefined {
  const evaluateLimit = createLimitEvaluator(name, barrier);
  if (barrier.count !== undefined) {
    if (![barrier.count].flat().some((pattern) => matchesPattern(pattern, toolName)))
      return undefined;
    return createCounterCheck(name, barrier, ['count'], ([total = 0n], claim) =>
      evaluateLimit(total, ONE, claim),
    );
  }

  const readings = [barrier.sum ?? []].flat().flatMap(listToolPathSplits);
  const paths = new Set(
    readings.filter(({ tool }) => matchesPattern(tool, toolName)).map(({ path }) => path),
  );
  if (paths.size === 0) return undefined;
  const readers = [...paths].map((path) => ({ path, read: createArgumentReader(path) }));
  return createCounterCheck(name, barrier, ['sum'], ([total = 0n], claim, { toolArgs }) => {
    let amount = 0n;
    for (const { path, read } of readers) {
      const value = read(toolArgs);
      if (typeof value !== 'number' || !Number.isFinite(value) || value < 0) {
        const reason = `The barrier "${name}" adds up the argument "${path}", which must be a number that is not negative.`;
        return createBlockVerdict(name, reason);
      }
      amount += toUnits(value);
    }
    return evaluateLimit(total, amount, claim);
  });
}

function createLimitEvaluator(
  name: string,
  barrier: Barrier,
): (total: bigint, amount: bigint, claim: ClaimAmount) => Verdict {
  const { max = 0, kappa, onBreach = 'block' } = barrier;
  const limit = toUnits(max);
  const share = toUnits(kappa ?? 1);
  return (total, amount, claim) => {
    if (total + amount > limit) {
      const reason = `This call would bring "${name}" to ${fromUnits(total + amount)}, over its limit of ${max} ${formatScope(barrier)}.`;
      return {
        findings: [{ rule: name, decision: onBreach, reason, subject: 'limit' }],
        claims: [claim(0, amount)],
      };
    }
    // The least margin of which this amount is no more than the allowed share.
    const needed = (amount * ONE + share - 1n) / share;
    if (needed <= limit - total)
      return { findings: [], claims: [claim(0, amount, limit - needed + amount)] };
    const reason = `This call would use ${fromUnits(amount)} of the ${fromUnits(limit - total)} that "${name}" has left ${formatScope(barrier)}, which is more than a share of ${kappa} (kappa).`;
    return {
      findings: [{ rule: name, decision: 'escalate', reason, subject: 'kappa' }],
      claims: [claim(0, amount, limit)],
    };
  };
}
