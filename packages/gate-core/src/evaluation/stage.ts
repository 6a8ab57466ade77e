import type { Policy } from '../policy/policy.ts';
import type { ToolEntries } from '../policy/tool-entries.ts';
import type { AgentState } from '../run/agent-state.ts';
import type { RunEvent } from '../run/run-event.ts';
import type { ToolAction } from '../run/tool-action.ts';
import type { Store } from '../store/store.ts';
import type { MaybePromise } from '../values/maybe-promise.ts';
import type { FactClaim } from './claim.ts';
import type { Escalation, JudgeVerdict } from './judge-verdict.ts';
import type { Memory } from './memory.ts';
import type { Finding } from './validation-result.ts';
import type { Verdict } from './verdict.ts';

/** Shared totals, to read. It is absent when a monitor is used without an enforcement. */
export type Totals = Pick<Store, 'totals'> | undefined;

export type ActionCheck = (
  action: ToolAction,
  state: Readonly<AgentState>,
  store: Totals,
) => MaybePromise<Verdict>;
export type ResultCheck = (
  output: unknown,
  action: ToolAction,
  state: Readonly<AgentState>,
) => MaybePromise<Verdict>;

/** What is checked about one tool's calls. A check changes nothing: it returns findings and claims. */
export interface ToolChecks {
  readonly before?: ActionCheck;
  /** Any finding withholds the result. */
  readonly after?: ResultCheck;
  /** Set this if a check may return a promise, so that a `sync` guard is refused at install. */
  readonly asynchronous?: boolean;
}

export interface Stage {
  readonly name: string;
  /** Called once for each tool, so that what depends on the tool alone is prepared once. */
  forTool(toolName: string): ToolChecks | readonly ToolChecks[] | undefined;
  /** A stage that sets this to false is not run again after an approval, and makes no claims. */
  readonly deterministic?: boolean;
  /** The memories that the stage's facts are applied to. */
  readonly memories?: readonly Memory<unknown, never>[];
  /** Turns what happened into facts. A stage with a conversation memory also observes history. */
  observe?(event: RunEvent, state: Readonly<AgentState>): readonly FactClaim[] | undefined;
  /**
   * The judge's hook, called before an approval request is created. It has its own timeout, and
   * resolves to `undefined` for a call that it does not cover.
   */
  reviewEscalation?(escalation: Escalation): Promise<JudgeVerdict | undefined>;
  /** Asked after each refusal. A finding ends the run, whatever `onBlock` says. */
  stopsRun?(state: Readonly<AgentState>): Finding | undefined;
  /** The path of a setting that needs a store which every process shares. */
  readonly needsStoreFor?: readonly string[];
  /** Advice for the policy's author about the tools that an agent really has. */
  advise?(toolNames: readonly string[]): string | undefined;
  close?(): MaybePromise<void>;
}

export interface StageContext {
  readonly policy: Policy;
  readonly tools: ToolEntries;
}
