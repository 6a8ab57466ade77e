import type { Notes } from '../run/tool-action.ts';
import type { Claim } from './claim.ts';

export type Decision = 'allow' | 'block' | 'escalate';

/** What an approver needs to see about one suspect value. */
export interface Evidence {
  readonly argument?: string;
  readonly value?: string;
  /** Where the value was seen, in words. */
  readonly source?: string;
  /** The text around the value there. */
  readonly excerpt?: string;
}

/** Where a suspect value was first read. It has no text of that input, not even a field name. */
export interface ValueProvenance {
  /** `input` is untrusted text that no call returned, and `unknown` is history with no record. */
  readonly kind: 'result' | 'input' | 'unknown' | 'none';
  /** For a `result`, the call's index in `getConversationOutline(state).calls`. */
  readonly callIndex?: number;
  /** Whether the value is a whole field there, and not a part of a longer text. */
  readonly isWholeField?: boolean;
  /** For a value in a record's prose, a digest of that record's author fields, such as `sender`. */
  readonly authorDigest?: string;
}

export interface Finding {
  readonly stage: string;
  readonly rule: string;
  readonly decision: 'block' | 'escalate';
  /** A sentence that an approver can act on. The model sees it too, unless a result was withheld. */
  readonly reason: string;
  /** A change to the policy that the finding suggests, for the policy's author. */
  readonly advice?: string;
  /** The dotted path of the argument that the finding is about. Part of its identity. */
  readonly argument?: string;
  /** Distinguishes findings of one rule and argument, such as a digest of the whole value. Part of its identity. */
  readonly subject?: string;
  readonly evidence?: Evidence;
  /** Set by `flow` where the policy has a judge. */
  readonly provenance?: ValueProvenance;
  /** The error behind the finding. It is not enumerable, so it reaches no model, queue or log. */
  readonly cause?: unknown;
}

interface ResultParts {
  readonly findings: readonly Finding[];
  /** What admitting the call would use up. */
  readonly claims?: readonly Claim[];
  readonly notes?: Notes;
}

export interface AllowedResult extends ResultParts {
  readonly decision: 'allow';
  readonly stage?: undefined;
  readonly rule?: undefined;
  readonly reason?: undefined;
}

/** Carries the `stage`, `rule` and `reason` of the deciding finding. `reason` ends with its `advice`. */
export interface RefusedResult extends ResultParts {
  readonly decision: 'block' | 'escalate';
  readonly stage: string;
  readonly rule: string;
  readonly reason: string;
}

export type ValidationResult = AllowedResult | RefusedResult;

/** The decision that these findings add up to. A block takes precedence over an escalation. */
export function combineFindings(
  findings: readonly Finding[],
  claims?: readonly Claim[],
  notes?: Notes,
): ValidationResult {
  const deciding = findings.find((finding) => finding.decision === 'block') ?? findings[0];
  if (!deciding) return { decision: 'allow', findings, claims, notes };
  return { ...createRefusedResult(deciding, findings), claims, notes };
}

export function createRefusedResult(
  finding: Finding,
  findings: readonly Finding[] = [finding],
): RefusedResult {
  const { decision, stage, rule, reason, advice } = finding;
  return { decision, stage, rule, reason: advice ? `${reason} ${advice}` : reason, findings };
}

/** A block for work that threw. Its message may hold secrets or output, so only `cause` has it. */
export function createFailureFinding(stage: string, reason: string, cause: unknown): Finding {
  const finding: Finding = { stage, rule: 'error', decision: 'block', reason };
  return Object.defineProperty(finding, 'cause', { value: cause });
}

export function createTimeoutFinding(stage: string, seconds: number): Finding {
  const reason = `The check took longer than checkTimeoutSeconds (${seconds}).`;
  return { stage, rule: 'timeout', decision: 'block', reason };
}

/** Whether two findings have the same identity, so that approving one covers the other. */
export function isSameFinding(first: Finding, second: Finding): boolean {
  return (
    first.stage === second.stage &&
    first.rule === second.rule &&
    first.argument === second.argument &&
    first.subject === second.subject
  );
}
