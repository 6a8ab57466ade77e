// The response types of the JSON API. The server and the page both compile against this.
import type { Verification } from '@guarded-agents/gate-audit';
import type {
  ApprovalRequest,
  Decision,
  Finding,
  Grant,
  Json,
  JudgeVerdict,
} from '@guarded-agents/gate-core';
import type { GrantOffer, QuorumProgress } from '@guarded-agents/gate-hitl';

export interface Approver {
  readonly approverId: string;
  readonly tenants: readonly string[] | 'all';
  /** May disable and enable agents and tools. */
  readonly operator?: boolean;
}

export interface SessionView {
  readonly approver?: Approver;
  readonly openId: boolean;
  /** The server's clock, by which requests expire. */
  readonly now: number;
}

export interface TenantList {
  readonly tenants: readonly { readonly id: string; readonly waiting: boolean }[];
}

export interface RequestView extends Omit<ApprovalRequest, 'callKey' | 'privateValues'> {
  readonly quorum: readonly QuorumProgress[];
  /** What `remember` would store. Absent if it would store nothing. */
  readonly grantOffer?: GrantOffer;
}

export interface RequestDetails extends RequestView {
  /** What the audit log says of the call since its approval. */
  readonly execution?: {
    /** `held` by an emergency stop, `blocked`, `running`, or the call's outcome. */
    readonly status: string;
    readonly reason?: string;
  };
}

export interface RequestPage {
  readonly requests: readonly RequestView[];
  /** The `after` of the next page, if there is one. */
  readonly next?: string;
  /** How many of the tenant's requests are open. With `capped`, there may be more. */
  readonly waiting: number;
  readonly capped: boolean;
}

/** A record that was not verified, so any field may be absent. */
export interface RecordView {
  readonly seq: number;
  /** It is unreadable, or its text does not match its hash. */
  readonly damaged?: boolean;
  /** Its user was erased, and so were its personal fields. */
  readonly erased?: boolean;
  readonly at?: number;
  readonly type?: string;
  readonly tenantId?: string;
  /** GATE's id of the call. */
  readonly id?: string;
  readonly agentId?: string;
  readonly userId?: string;
  readonly runId?: string;
  readonly toolName?: string;
  readonly toolArgs?: Json;
  readonly decision?: string;
  readonly enforced?: string;
  readonly postExecution?: boolean;
  readonly stage?: string;
  readonly rule?: string;
  readonly reason?: string;
  readonly findings?: readonly Finding[];
  readonly shadowRules?: readonly Pick<Finding, 'stage' | 'rule' | 'decision'>[];
  readonly notes?: { readonly judge?: JudgeVerdict; readonly grantIds?: readonly string[] };
  readonly isEdited?: boolean;
  readonly fromGrant?: boolean;
  readonly operatorId?: string;
  readonly outcome?: string;
  readonly durationMs?: number;
  readonly requestId?: string;
  readonly approverId?: string;
  readonly approved?: boolean;
  readonly status?: string;
  readonly note?: string;
}

/**
 * What a rule did in a record. `overridden`: it would have asked, and another rule blocked the
 * call. `answered`: the record resolves a request that the rule raised.
 */
export type RuleEffect =
  'asked' | 'blocked' | 'overridden' | 'wouldAsk' | 'wouldBlock' | 'cleared' | 'answered';

/** The parameters of `/api/records` that select records. */
export interface SearchQuery {
  readonly type?: string;
  readonly agent?: string;
  readonly tool?: string;
  readonly user?: string;
  readonly run?: string;
  readonly decision?: Decision;
  readonly enforced?: Decision;
  /** A stage and a rule, as in `flow/target`. */
  readonly rule?: string;
  readonly effect?: RuleEffect;
  readonly approver?: string;
  /** The outcome of a call, the status with which an answer leaves its request, or `approvedByGrant`. */
  readonly outcome?: string;
  /** The position of one record. */
  readonly record?: number;
  readonly since?: number;
  readonly until?: number;
}

/** A number of records, and the search that lists exactly those. */
export interface Figure {
  readonly count: number;
  readonly query: SearchQuery;
}

export interface RecordPage {
  /** The number of matches on all pages. Absent in a search by user, run, position or unindexed tool. */
  readonly total?: number;
  readonly records: readonly RecordView[];
  readonly next?: string;
}

export interface ChainStatus {
  /** How many records the check that is under way has read. */
  readonly reading?: number;
  readonly last?: {
    readonly at: number;
    readonly durationMs: number;
    readonly result?: Verification;
    readonly error?: string;
  };
}

export type DecisionFigures = Readonly<Record<Decision, Figure>>;

export interface RuleFigures extends Readonly<
  Record<
    'asked' | 'blocked' | 'wouldAsk' | 'wouldBlock' | 'cleared' | 'approved' | 'rejected',
    Figure
  >
> {
  readonly rule: string;
  /** The interval that holds the median time from a request to its approval or rejection. */
  readonly medianWait?: { readonly minMs: number; readonly maxMs?: number };
}

export interface BarrierTotal {
  readonly userId?: string;
  readonly used: number;
  readonly remaining: number;
  /** Lists the calls that ran in the window. */
  readonly query: SearchQuery;
}

export interface Headroom {
  readonly agentId: string;
  readonly barrier: string;
  readonly windowMs?: number;
  readonly max: number;
  /** The tenant's one total, or the users' totals, the fullest first. */
  readonly totals: readonly BarrierTotal[];
  readonly omittedCount: number;
}

/** A value that approvers keep approving as a target. */
export interface Suggestion {
  readonly value: string;
  readonly approvalCount: number;
  readonly policyLine: string;
  /** The position of the newest approval. */
  readonly latestRecord: number;
}

export interface Overview {
  readonly totals: DecisionFigures &
    Readonly<Record<'approved' | 'approvedByGrant' | 'rejected' | 'damaged', Figure>>;
  readonly periods: readonly (DecisionFigures & { readonly start: number })[];
  /** Every rule that had an effect, the most frequent first. */
  readonly rules: readonly RuleFigures[];
  readonly suggestions: readonly Suggestion[];
  /** Older answers were not examined for `suggestions`. */
  readonly suggestionsCapped: boolean;
  readonly barriers: readonly Headroom[];
  /** There are more totals than `barriers` was computed from. */
  readonly barriersCapped: boolean;
  /** The time of the oldest record, if records of the range may have been pruned. */
  readonly prunedBefore?: number;
}

/** The names that occur in a tenant's records. */
export type NameList = Readonly<
  Record<'agents' | 'tools' | 'rules' | 'approvers', readonly string[]>
>;

export interface GrantPage {
  /** Newest first. */
  readonly grants: readonly Grant[];
  readonly total: number;
  readonly next?: string;
}

/** An absent field covers all tools, or all tenants. */
export interface StopScope {
  readonly agentId: string;
  readonly toolName?: string;
  readonly tenantId?: string;
}

export interface StopList {
  readonly stops: readonly (StopScope & {
    readonly operatorId: string;
    readonly reason?: string;
    readonly disabledAt: number;
  })[];
}
