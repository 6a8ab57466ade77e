// Utilities that GATE's own packages share. Applications and adapters use the main entry.
export { splitPrefixedToolName } from './adapter/tool-identity.ts';
export { findClosureValues } from './adapter/closure-values.ts';
export { isAsyncIterable } from './adapter/execute-call.ts';
export { DeadlineExceededError } from './engine/coroutine.ts';
export { assertGuardable, assertUnclaimed } from './guards/guard-mark.ts';
export { readAiSdkPart } from './history/ai-sdk-parts.ts';
export * from './history/langchain-messages.ts';
export * from './history/openai-items.ts';
export { loadPolicyFile } from './policy-file/load-policy.ts';
export { readPublishedBarriers } from './state/published-barriers.ts';
export { coversScope } from './stops/emergency-stop.ts';
