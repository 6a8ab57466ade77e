import type { Verdict } from '@guarded-agents/gate-core';
import { toPrintable, redactText } from '@guarded-agents/gate-core/internal';

const MAX_QUOTED = 80;

/** A rule that an argument violates. Validators throw it, and `createBlockVerdict` turns it into a finding. */
export class ContractViolation extends Error {
  readonly rule: string;

  /** @param description - Completes "The argument "x" …". */
  constructor(rule: string, description: string) {
    super(description);
    this.rule = rule;
  }
}

export function throwViolation(rule: string, description: string): never {
  throw new ContractViolation(rule, description);
}

/** The blocking verdict for a violation. Any other error is rethrown for the monitor to report. */
export function createBlockVerdict(contract: string, argument: string, error: unknown): Verdict {
  const violation =
    error instanceof RangeError
      ? new ContractViolation('size', 'is nested too deeply to check')
      : error;
  if (!(violation instanceof ContractViolation)) throw error;
  const reason = `The argument "${argument}" ${violation.message}.`;
  return {
    findings: [
      {
        rule: `${contract}.${violation.rule}`,
        decision: 'block',
        reason,
        argument,
        evidence: { argument },
      },
    ],
  };
}

/** Redacts, truncates and escapes a part of the input for use in a reason. */
export function formatExcerpt(text: string): string {
  const safe = redactText(text);
  return toPrintable(safe.length > MAX_QUOTED ? `${safe.slice(0, MAX_QUOTED)}…` : safe);
}

export const quoteExcerpt = (text: string): string => `"${formatExcerpt(text)}"`;
