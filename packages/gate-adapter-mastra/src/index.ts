import { getRegistry } from '@guarded-agents/gate-enforcement';
import { adapter } from './wrap-agent.ts';

export {
  AdapterError,
  ConfigError,
  GateTimeoutError,
  loadPolicy,
  pauseOf,
  ToolExecutionBlocked,
} from '@guarded-agents/gate-enforcement';

export { describeTools } from './describe-tools.ts';
export type { SecureMastraAgent } from './secure-mastra-agent.ts';
export { wrapAgent } from './wrap-agent.ts';

getRegistry().registerAdapter(adapter.frameworkName, adapter);
