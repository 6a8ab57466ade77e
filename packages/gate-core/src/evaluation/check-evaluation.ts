import type { AgentState } from '../run/agent-state.ts';
import type { Notes, ToolAction } from '../run/tool-action.ts';
import { isPromise, withTimeout, type MaybePromise } from '../values/maybe-promise.ts';
import type { Claim } from './claim.ts';
import type { Check } from './tool-plan.ts';
import {
  combineFindings,
  createFailureFinding,
  createTimeoutFinding,
  type Finding,
  type ValidationResult,
} from './validation-result.ts';
import { createBlockVerdict, isVerdict, PASS, type Verdict } from './verdict.ts';

const TIMED_OUT = Symbol('timed out');
const UNKNOWN_VERDICT = createBlockVerdict(
  'unknown-verdict',
  'A check returned a value that is not a verdict; expected PASS or { findings }.',
);

const createErrorVerdict = (stage: string, error: unknown): Verdict => ({
  findings: [createFailureFinding(stage, `The ${stage} check failed with an error.`, error)],
});

/** The stage loop: runs the checks of one call or result in order, until one of them blocks. */
export class CheckEvaluation<Input> {
  readonly #checks: readonly Check<Input>[];
  readonly #state: AgentState;
  readonly #input: Input;
  readonly #timeoutSeconds: number;
  readonly #findings: Finding[] = [];
  #action: ToolAction;
  #claims: Claim[] | undefined;
  #notes: Notes | undefined;
  #isBlocked = false;
  #deadline: number | undefined;

  constructor(
    checks: readonly Check<Input>[],
    action: ToolAction,
    state: AgentState,
    input: Input,
    timeoutSeconds: number,
  ) {
    this.#checks = checks;
    this.#action = action;
    this.#state = state;
    this.#input = input;
    this.#timeoutSeconds = timeoutSeconds;
  }

  /** Returns a promise only if a check does. */
  runChecks(startIndex = 0): MaybePromise<ValidationResult> {
    for (let index = startIndex; index < this.#checks.length && !this.#isBlocked; index++) {
      const check = this.#checks[index] as Check<Input>;
      let verdict: unknown;
      try {
        verdict = check.run(this.#action, this.#state, this.#input);
      } catch (error) {
        verdict = createErrorVerdict(check.stage, error);
      }
      if (verdict === PASS) continue;
      if (isPromise(verdict)) return this.#awaitVerdict(check, verdict, index + 1);
      this.#applyVerdict(check.stage, check.isShadowed, verdict);
    }
    return combineFindings(this.#findings, this.#claims, this.#notes);
  }

  async #awaitVerdict(
    { stage, isShadowed }: Check<Input>,
    pending: Promise<unknown>,
    nextIndex: number,
  ): Promise<ValidationResult> {
    this.#deadline ??= performance.now() + this.#timeoutSeconds * 1000;
    const verdict = await withTimeout(
      pending,
      this.#deadline - performance.now(),
      () => TIMED_OUT,
    ).catch((error: unknown) => createErrorVerdict(stage, error));
    if (verdict === TIMED_OUT) {
      // A stage in shadow mode must not use up the time of the enforced ones.
      this.#deadline = undefined;
      const finding = createTimeoutFinding(isShadowed ? stage : 'monitor', this.#timeoutSeconds);
      this.#applyVerdict(finding.stage, isShadowed, { findings: [finding] });
    } else this.#applyVerdict(stage, isShadowed, verdict);
    return this.runChecks(nextIndex);
  }

  #applyVerdict(stage: string, isShadowed: boolean, verdict: unknown): void {
    const { findings, claims, notes } = isVerdict(verdict) ? verdict : UNKNOWN_VERDICT;
    for (const finding of findings) {
      const attributed = { ...finding, stage };
      if (finding.cause !== undefined)
        Object.defineProperty(attributed, 'cause', { value: finding.cause, enumerable: false });
      this.#findings.push(attributed);
      this.#isBlocked ||= finding.decision === 'block' && !isShadowed;
    }
    for (const claim of claims ?? []) {
      // A stage in shadow mode updates its totals, but enforces no ceiling.
      (this.#claims ??= []).push(
        isShadowed && claim.scope === 'shared' ? { ...claim, ceiling: undefined } : claim,
      );
    }
    if (notes) {
      this.#notes = { ...this.#notes, ...notes };
      this.#action = { ...this.#action, notes: this.#notes };
    }
  }
}
