import { getRegistry } from '@guarded-agents/gate-enforcement';
import { adapter } from './langchain-adapter.ts';

getRegistry().registerAdapter('langchain', adapter);

export {
  AdapterError,
  ConfigError,
  GateTimeoutError,
  loadPolicy,
  pauseOf,
  ToolExecutionBlocked,
} from '@guarded-agents/gate-enforcement';
export type { AgentState, GateConfig, RunIdentity } from '@guarded-agents/gate-core';
export type { DescribedTool, Pause } from '@guarded-agents/gate-enforcement';

export type {
  GetServerRun,
  LangChainAgent,
  LangChainWrapOptions,
  SecureLangChainAgent,
  ServerUser,
} from './agent-types.ts';
export { describeTools } from './tools/describe-tools.ts';
export { wrapAgent } from './langchain-adapter.ts';
