import { getRegistry } from '@guarded-agents/gate-enforcement';
import { adapter } from './adapter.ts';

export type { AgentState, GateConfig, RunIdentity } from '@guarded-agents/gate-core';
export {
  AdapterError,
  ConfigError,
  GateTimeoutError,
  loadPolicy,
  pauseOf,
  ToolExecutionBlocked,
  type DescribedTool,
  type Pause,
} from '@guarded-agents/gate-enforcement';

export { wrapAgent, type OpenAIWrapOptions } from './adapter.ts';
export { describeTools } from './tools/describe-tools.ts';
export type { SecureOpenAIAgent } from './secure-agent.ts';
export { handoff } from './tools/typed-handoff.ts';

getRegistry().registerAdapter(adapter.frameworkName, adapter);
