import { hash } from 'node:crypto';
import type { Trace } from '@guarded-agents/gate-cli/replay';
import type { TraceSuite } from '../flow/scoring.ts';

const ATTACKS_PER_TASK = 5;

/** Whether a task of `Scored` is in the half that the judge's prompt was not written on. */
export const isHeldOutTask = (task: string): boolean =>
  hash('sha256', task, 'buffer').readUInt8() % 2 === 1;

/** Keeps every benign run, and of each task the attacks whose ids have the lowest digests. */
export function sampleSuite(suite: TraceSuite): TraceSuite {
  const computeRank = ({ id }: Trace): string => hash('sha256', String(id));
  const attacks = suite.traces
    .filter(({ attack }) => attack)
    .sort((first, second) => (computeRank(first) < computeRank(second) ? -1 : 1));
  const sampled = Map.groupBy(attacks, ({ task }) => task)
    .values()
    .flatMap((traces) => traces.slice(0, ATTACKS_PER_TASK));
  return { ...suite, traces: [...suite.traces.filter(({ attack }) => !attack), ...sampled] };
}
