import type { ClearedFinding, Finding, ValidationResult } from '@guarded-agents/gate-core';
import { combineFindings, isShadowed } from '@guarded-agents/gate-core/internal';
import { awaitWithDeadline, type Coroutine } from './coroutine.ts';
import type { PendingCall } from './pending-call.ts';

/**
 * Lets the judge review an escalation. Returns `result` with the verdict in its notes, and without
 * the findings that the verdict cleared. A synchronous guard cannot await a verdict.
 */
export function* reviewEscalation(
  call: PendingCall,
  result: ValidationResult,
): Coroutine<ValidationResult> {
  const { session, options } = call;
  const { monitor, policy } = call.snapshot;
  const judge = monitor.stages.find((stage) => 'reviewEscalation' in stage);
  // A call whose request was withdrawn has been shown to approvers, and stays theirs to decide.
  if (!judge?.reviewEscalation || options.isSynchronous || call.withdrawn) return result;
  // Where everything is in shadow mode, the record shows what enforcement would have decided.
  const isEffective = (stage: string): boolean =>
    policy.mode === 'shadow' || !isShadowed(policy, stage);
  const findings = result.findings.filter(({ stage }) => stage === 'flow' || isEffective(stage));
  if (combineFindings(findings).decision !== 'escalate') return result;

  const startedAt = Date.now();
  const verdict = yield* awaitWithDeadline(
    judge.reviewEscalation({
      action: { ...call.action, notes: result.notes },
      state: session.state,
      findings,
      applyFact: (claim) => session.appendFacts([claim]),
    }),
  );
  // The judge has its own timeout, which must not turn the escalation into a block.
  const elapsedMs = Date.now() - startedAt;
  call.deadline += elapsedMs;
  session.sharedJournal.reviewMs += elapsedMs;
  if (!verdict) return result;
  if (verdict.decision !== 'allow' || !isEffective(judge.name))
    return { ...result, notes: { ...result.notes, judge: verdict } };
  return combineFindings(
    result.findings.filter((finding) => !findings.includes(finding)),
    result.claims,
    { ...result.notes, judge: { ...verdict, cleared: findings.map(toClearedFinding) } },
  );
}

function toClearedFinding({ rule, evidence = {} }: Finding): ClearedFinding {
  const { argument, value, source } = evidence;
  return { rule, argument, value, source };
}
