export { createAgentSdkHooks, type AgentSdkHooks, type AgentSdkMatcher } from './agent-sdk.ts';
export { HOOK_CLIENTS, type HookClientName } from './clients/index.ts';
export { createFailureOutput, handleHookEvent, type HookOptions } from './handle-event.ts';
export type { HookOutput } from './hook-client.ts';
export {
  getSettingsPath,
  installHooks,
  uninstallHooks,
  type HookCommand,
} from './settings/install-hooks.ts';
