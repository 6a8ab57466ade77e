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

export type { ChatApproval } from './chat/chat-approvals.ts';
export { describeTools } from './describe-tools.ts';
export { messagesOf } from './history/messages-of.ts';
export type { ChatResponseOptions, ResumeOptions, SecureAiAgent } from './secure-ai-agent.ts';
export { wrapAgent, type TextSettings } from './wrap-agent.ts';

getRegistry().registerAdapter(adapter.frameworkName, adapter);
