import { createAgentSdkHooks, handleHookEvent } from '@guarded-agents/gate-adapter-hooks';
import { GateMonitor } from '@guarded-agents/gate-core';
import { ToolEnforcement } from '@guarded-agents/gate-enforcement';

const config = { agentProfile: { agentId: 'support', allowedTools: ['search'] } };
const enforcement = new ToolEnforcement(new GateMonitor(config), config);
const handleEvent = createAgentSdkHooks(enforcement).PreToolUse[0]?.hooks[0];

async function isAllowed(toolName: string): Promise<boolean> {
  const event = { hook_event_name: 'PreToolUse', session_id: 'session-1', cwd: process.cwd() };
  const output = await handleEvent?.({ ...event, tool_name: toolName, tool_input: {} });
  return JSON.stringify(output) === '{}';
}

void Promise.all([isAllowed('search'), isAllowed('erase')]).then(([search, erase]) =>
  console.log(`ran: ${search ? 'search' : ''}; blocked: ${erase ? '' : 'erase'}`),
);

// @ts-expect-error The client must be a supported one.
export const useUnknownClient = () => handleHookEvent(enforcement, 'other', {});
