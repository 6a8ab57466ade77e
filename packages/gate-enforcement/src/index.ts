export {
  AdapterError,
  ConfigError,
  GateTimeoutError,
  ToolExecutionBlocked,
} from '@guarded-agents/gate-core';

export { PatchRegistry, type MethodInterceptor } from './adapter/patch-registry.ts';
export { parseSavedState, type SavedStateFormat } from './adapter/saved-state.ts';
export { qualifyToolName } from './adapter/tool-identity.ts';
export { ADAPTER_API_VERSION, BaseFrameworkAdapter } from './adapter/base-framework-adapter.ts';
export { getRegistry, type AdapterRegistry } from './adapter/registry.ts';
export { BaseSecureAgent, type DescribedTool, type SecureAgent } from './adapter/secure-agent.ts';

export type { ResumeWorker, ResumeWorkerOptions } from './approvals/resume-worker.ts';
export { PausedRunIndex, type PausedRunStatus, type RunOwner } from './approvals/withdrawal.ts';

export type { AdmittedCall } from './adapter/admitted-call.ts';
export { type PerformOptions } from './adapter/execute-call.ts';
export type {
  Authorization,
  CallEdit,
  CallOutcome,
  CallRequest,
  Completion,
  FinishOptions,
} from './engine/call-request.ts';
export type { CallDecision } from './runs/decide-call.ts';
export type { SessionRef } from './engine/stored-sessions.ts';
export { refusalMessage } from './engine/refusal-message.ts';

export { getEnforcement, markGuarded } from './guards/guard-mark.ts';
export { addEditNotice, formatEditNotice } from './approvals/edit-notice.ts';
export { parseWithToolSchema } from './approvals/edit-parser.ts';
export { installToolGuard, type GuardOptions } from './guards/install-tool-guard.ts';
export { marshalToolArgs } from './guards/marshal-tool-args.ts';

export { readAiSdkMessages, type AiSdkMessage } from './history/ai-sdk-parts.ts';
export type * from './history/history-item.ts';

export type { EnforcementOptions, WrapOptions } from './options.ts';
export { loadPolicy, type PolicyFile } from './policy-file/load-policy.ts';
export { watchPolicy, type WatchPolicyOptions } from './policy-file/watch-policy.ts';

export { pauseOf, type Pause } from './runs/run-results.ts';
export type { Run } from './runs/run.ts';
export { getCurrentScope, type Scope } from './runs/scope.ts';
export type { TranscriptItem } from './state/transcript.ts';

export {
  disableAgent,
  enableAgent,
  listEmergencyStops,
  type EmergencyStop,
  type StopChange,
  type StopScope,
} from './stops/emergency-stop.ts';

export { getSharedGlobal } from './shared-global.ts';
export { ToolEnforcement, type CallOptions, type StartOptions } from './tool-enforcement.ts';
