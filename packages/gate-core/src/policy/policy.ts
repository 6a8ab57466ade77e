import type { Barrier } from '../stages/barriers/barrier.ts';
import type { ExampleCase } from './example-case.ts';
import type { ToolDescription } from './tool-description.ts';
import type { ToolRule } from './tool-rule.ts';
import type { ArgumentRule, ValueRule } from './value-rule.ts';

/** The built-in stages, in the order in which they run. All are on by default. */
export const BUILT_IN_CHECKS: readonly string[] = [
  'privilege',
  'dfa',
  'contracts',
  'flow',
  'barriers',
];

export type Mode = 'enforce' | 'shadow';

export interface ToolAccess {
  /** Names, or patterns in which `*` stands for any text without a `/`. */
  readonly allowedTools?: readonly string[];
  /** Wins over `allowedTools`. A pattern with no `/` applies under every server. */
  readonly forbiddenTools?: readonly string[];
}

export interface AgentProfile extends ToolAccess {
  readonly agentId: string;
  /** A label for approvers. */
  readonly role?: string;
  readonly allowedTools: readonly string[];
  readonly resourceBudget?: {
    /** The most calls in a run. */
    readonly maxSteps?: number;
    /** How often a run may make the same call with no other write between. */
    readonly maxLoopsPerPhase?: number;
    /** The most that the `costUsd` of a run's calls may add up to. */
    readonly maxCostUsd?: number;
  };
}

export interface Approvers {
  /** Who may answer. Anyone, when absent. */
  readonly ids?: readonly string[];
  /** How many different approvers must approve. */
  readonly quorum?: number;
  /** The run's own user may answer too, also from a chat page. */
  readonly requester?: boolean;
  /** The run's own user may not approve. */
  readonly notRequester?: boolean;
}

export interface ToolEntry extends ToolDescription {
  /** Tools that must have succeeded earlier in this conversation. */
  readonly after?: readonly string[];
  /** A rule for each argument, by dotted path. A call that breaks one is blocked. */
  readonly args?: Readonly<Record<string, ArgumentRule>>;
  /** A call that matches any of these rules requires approval. */
  readonly askWhen?: 'always' | Readonly<Record<string, ValueRule>>;
  /** Conditions over the arguments, the run and earlier calls. */
  readonly rules?: readonly ToolRule[];
  readonly approvers?: Approvers;
  /** Plug-ins' contracts, by name, with their settings. */
  readonly contract?: Readonly<Record<string, unknown>>;
}

/** A policy as it is written. A plug-in adds its key to this interface by declaration merging. */
export interface GateConfig {
  readonly $schema?: string;
  readonly agentProfile: AgentProfile;
  /** Narrower access for sub-agents and handoff targets, by agent name. */
  readonly subAgents?: Readonly<Record<string, ToolAccess>>;
  readonly enabledChecks?: readonly string[];
  /** `throw` rejects the run. With `respond`, the model gets a refusal and goes on. */
  readonly onBlock?: 'throw' | 'respond';
  /** `wait` holds the call. With `pause`, the run is saved and the process may exit. */
  readonly onEscalate?: 'wait' | 'pause';
  readonly mode?: Mode | Readonly<Record<string, Mode>>;
  /** The longest run, without the time spent waiting for approval. */
  readonly timeoutSeconds?: number;
  /** The longest decision. */
  readonly checkTimeoutSeconds?: number;
  readonly tenantId?: string;
  /** Values that are trusted wherever they occur, such as `*@example.com`. */
  readonly known?: readonly string[];
  /** Trusts instructions that are supplied at run time, until untrusted text has been read. */
  readonly trustDynamicInstructions?: boolean;
  /** Tools that run at the provider, beyond GATE's reach, and are accepted all the same. */
  readonly unmediatedTools?: readonly string[];
  /** By name or pattern. */
  readonly tools?: Readonly<Record<string, ToolEntry>>;
  readonly barriers?: Readonly<Record<string, Barrier>>;
  /** Cases for `gate check` to run. */
  readonly examples?: readonly ExampleCase[];
}

type Defaulted =
  | 'enabledChecks'
  | 'onBlock'
  | 'onEscalate'
  | 'mode'
  | 'checkTimeoutSeconds'
  | 'tenantId'
  | 'tools';

/** A valid policy, with its defaults filled in. */
export type Policy = GateConfig & Required<Pick<GateConfig, Defaulted>>;

export function isShadowed({ mode }: Policy, check: string): boolean {
  return (typeof mode === 'string' ? mode : mode[check]) === 'shadow';
}
