import type { ToolEnforcement } from '@guarded-agents/gate-enforcement';
import { claudeCode } from './clients/claude-code.ts';
import { createFailureOutput, handleHookEvent, type HookOptions } from './handle-event.ts';
import type { HookOutput } from './hook-client.ts';

// An event performs several operations, each of which `checkTimeoutSeconds` bounds.
const CHECK_TIMEOUTS_PER_EVENT = 3;
const SDK_TIMEOUT_MARGIN_SECONDS = 10;

/** Structurally the SDK's `HookCallbackMatcher`. */
export interface AgentSdkMatcher {
  hooks: ((event: unknown) => Promise<HookOutput>)[];
  timeout: number;
  onFailure: 'block';
}

/** A value for the `hooks` option of the Claude Agent SDK's `query`. */
export type AgentSdkHooks = Record<
  'UserPromptSubmit' | 'PreToolUse' | 'PostToolUse' | 'PostToolUseFailure' | 'Stop' | 'SessionEnd',
  AgentSdkMatcher[]
>;

/**
 * Creates the hooks that enforce a policy on a Claude Agent SDK query, in this process.
 *
 * @param enforcement - It needs an `approvalQueue`, or every escalation is blocked.
 * @param options - Unless `queueOnly` is set, an escalation reaches the query's `canUseTool`.
 */
export function createAgentSdkHooks(
  enforcement: ToolEnforcement,
  options: HookOptions = {},
): AgentSdkHooks {
  const deadlineSeconds = enforcement.policy.checkTimeoutSeconds * CHECK_TIMEOUTS_PER_EVENT;
  const timeout = Math.ceil(deadlineSeconds) + SDK_TIMEOUT_MARGIN_SECONDS;
  const handleEvent = (event: unknown): Promise<HookOutput> => {
    const { promise: timedOut, resolve } = Promise.withResolvers<HookOutput>();
    const timer = setTimeout(() => {
      const cause = `It did not finish within ${deadlineSeconds} seconds.`;
      const isShadow = enforcement.policy.mode === 'shadow';
      resolve(isShadow ? {} : createFailureOutput('claude-code', event, cause));
    }, deadlineSeconds * 1000);
    const handling = handleHookEvent(enforcement, 'claude-code', event, options);
    return Promise.race([handling, timedOut]).finally(() => clearTimeout(timer));
  };
  const entries = Object.keys(claudeCode.events).map((name) => [
    name,
    [{ hooks: [handleEvent], timeout, onFailure: 'block' }],
  ]);
  return Object.fromEntries(entries) as AgentSdkHooks;
}
