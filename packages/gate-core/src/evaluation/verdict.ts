import type { Notes } from '../run/tool-action.ts';
import type { Claim } from './claim.ts';
import type { Finding } from './validation-result.ts';

/** The return value of a check. Anything else that a check returns, `undefined` included, is a block. */
export interface Verdict {
  readonly findings: readonly Omit<Finding, 'stage'>[];
  readonly claims?: readonly Claim[];
  readonly notes?: Notes;
}

/** The verdict of a check that found nothing. */
export const PASS: Verdict = Object.freeze({ findings: Object.freeze([]) });

/** The verdict of a check that blocks the call under `rule`. */
export function createBlockVerdict(rule: string, reason: string): Verdict {
  return { findings: [{ rule, decision: 'block', reason }] };
}

export function isVerdict(value: unknown): value is Verdict {
  const { findings, claims } = (value ?? {}) as Partial<Record<keyof Verdict, unknown>>;
  return (
    Array.isArray(findings) &&
    findings.every(isFinding) &&
    (claims === undefined || (Array.isArray(claims) && claims.every(isClaim)))
  );
}

function isFinding(value: Partial<Finding> | undefined): boolean {
  return (
    (value?.decision === 'block' || value?.decision === 'escalate') &&
    typeof value.rule === 'string' &&
    typeof value.reason === 'string'
  );
}

function isClaim(value: Claim | undefined): boolean {
  if (value?.scope === 'shared') return typeof value.amount === 'bigint' && value.amount >= 0n;
  return value?.scope === 'run' || value?.scope === 'conversation';
}
