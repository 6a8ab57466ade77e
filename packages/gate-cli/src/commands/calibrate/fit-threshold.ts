import type { StepDecision } from '../replay/replayer.ts';

/**
 * The lowest threshold that interrupts at most `rate` of these benign runs. Each is given as its
 * highest score: `-Infinity` if none of its calls was scored, and `Infinity` if one was too long.
 * It is `undefined` when the scores cannot settle one.
 */
export function fitThreshold(highestScores: readonly number[], rate: number): number | undefined {
  const descending = highestScores.toSorted((first, second) =>
    first === second ? 0 : second - first,
  );
  const allowed = Math.floor(rate * descending.length + 1e-9);
  const scored = descending.filter((score) => score > -Infinity);
  const threshold = scored[Math.min(allowed, scored.length - 1)];
  return threshold === Infinity ? undefined : threshold;
}

/** What a threshold must reach for a call to pass the semantic stage. */
export function getSemanticScore({ notes, findings }: StepDecision): number {
  if (typeof notes?.semanticScore === 'number') return notes.semanticScore;
  const unscored = findings.find(({ stage }) => stage === 'semantic');
  if (unscored?.decision === 'block') throw new Error(unscored.reason, { cause: unscored.cause });
  return unscored ? Infinity : -Infinity;
}
