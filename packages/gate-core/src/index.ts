import './node-version.ts';

export type {
  Answer,
  ApprovalRequest,
  RequestDraft,
  RequestStatus,
} from './approvals/approval-request.ts';
export type {
  ApprovalService,
  ApproveOptions,
  TenantApprovals,
} from './approvals/approval-service.ts';
export type { Grant, GrantContext, GrantScope } from './approvals/grant.ts';

export { AdapterError } from './errors/adapter-error.ts';
export { ConfigError, type ConfigIssue } from './errors/config-error.ts';
export { GateError } from './errors/gate-error.ts';
export { GateTimeoutError } from './errors/gate-timeout-error.ts';
export { ToolExecutionBlocked } from './errors/tool-execution-blocked.ts';

export type { Claim, CounterClaim, FactClaim } from './evaluation/claim.ts';
export {
  GateMonitor,
  type MonitorOptions,
  type ValidationOptions,
} from './evaluation/gate-monitor.ts';
export type { ClearedFinding, Escalation, JudgeVerdict } from './evaluation/judge-verdict.ts';
export { recall, remember, type Memory } from './evaluation/memory.ts';
export type { ContractFactory, GatePlugin } from './evaluation/plugin.ts';
export type {
  ActionCheck,
  ResultCheck,
  Stage,
  StageContext,
  ToolChecks,
  Totals,
} from './evaluation/stage.ts';
export type {
  AllowedResult,
  Decision,
  Evidence,
  Finding,
  RefusedResult,
  ValidationResult,
  ValueProvenance,
} from './evaluation/validation-result.ts';
export { PASS, type Verdict } from './evaluation/verdict.ts';

export type { ExampleCase } from './policy/example-case.ts';
export type {
  AgentProfile,
  Approvers,
  GateConfig,
  Mode,
  Policy,
  ToolAccess,
  ToolEntry,
} from './policy/policy.ts';
export type { Effect, ToolDescription } from './policy/tool-description.ts';
export { matchesPattern } from './policy/tool-pattern.ts';
export type { ToolRule } from './policy/tool-rule.ts';
export type { ArgumentRule, JsonType, ValueRule } from './policy/value-rule.ts';

export type {
  AuditService,
  CallIdentity,
  CallSpan,
  DecisionEvent,
  GateEvent,
  OutcomeEvent,
  Recorder,
} from './records/gate-event.ts';

export { type SecretMatch } from './redaction/find-secrets.ts';
export { collectSensitiveValues } from './redaction/sensitive-values.ts';
export { redact } from './redaction/redact.ts';

export { createAgentState } from './run/agent-state.ts';
export type { AgentState, HistoryEntry, Outcome, Phase, RunIdentity } from './run/agent-state.ts';
export type { RunEvent } from './run/run-event.ts';
export type { Notes, ToolAction, ToolArgs } from './run/tool-action.ts';

export type {
  CodeContract,
  CodeContracts,
  ConditionAnswer,
} from './stages/contracts/code-contract.ts';
export { type Barrier } from './stages/barriers/barrier.ts';
export { type ConversationOutline } from './stages/flow/outline.ts';

export { type ActivityIncrement, type RecordIndexFields } from './store/record-index.ts';
export { memoryStore } from './store/memory-store.ts';
export type {
  Activity,
  ActivityQuery,
  ChainLink,
  Checkpoint,
  DeletionOptions,
  Disclosure,
  HourActivity,
  LogHead,
  LogWatcher,
  RecordFilter,
  RecordLog,
  RecordQuery,
  RecordSearch,
  RuleActivity,
  StoredRecord,
} from './store/record-log.ts';
export type {
  Admission,
  Changes,
  CommitResult,
  ConversationRef,
  Counter,
  CounterQuery,
  CounterTotal,
  DocumentQuery,
  ErasedCounts,
  Journal,
  JournalWrite,
  Owner,
  PausedRun,
  RequestQuery,
  Store,
  StoredDocument,
  StoredFact,
  StoreConsumer,
} from './store/store.ts';

export { type Json, type JsonObject } from './values/json.ts';
export { type MaybePromise } from './values/maybe-promise.ts';
