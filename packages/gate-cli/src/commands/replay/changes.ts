import type { StepDecision } from './replayer.ts';
import type { Trace } from './trace.ts';

type Verdict = Pick<StepDecision, 'decision' | 'stage' | 'reason'>;

/** A call that two policies decide differently. */
export interface Change {
  readonly trace: Trace['id'];
  readonly step: number;
  readonly tool: string;
  readonly before: Verdict;
  readonly after: Verdict;
}

export function findChanges(
  trace: Trace,
  before: readonly StepDecision[],
  after: readonly StepDecision[],
): Change[] {
  const toVerdict = ({ decision, stage, reason }: StepDecision): Verdict => ({
    decision,
    stage,
    reason,
  });
  return after.flatMap((current, index) => {
    const previous = before[index] as StepDecision;
    const { step, tool } = current;
    return previous.decision === current.decision
      ? []
      : { trace: trace.id, step, tool, before: toVerdict(previous), after: toVerdict(current) };
  });
}
