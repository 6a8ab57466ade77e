import { createAgentState, GateMonitor, recall } from '../index.ts';
import { createFlowStage } from '../stages/flow/index.ts';
import { policy } from './policies.ts';

export const TOOLS = {
  read_mail: { effect: 'read' },
  contacts: { effect: 'read', trust: 'all' },
  send_mail: { effect: 'send', targets: ['to', 'cc'] },
  fetch_page: { effect: 'fetch', targets: ['url'] },
};

/** A conversation as the flow stage hears of it. Its facts pass through JSON, as a store's do. */
export function createConversation(userText, { tools = {}, ...rest } = {}) {
  const monitor = new GateMonitor(policy({ ...rest, tools: { ...TOOLS, ...tools } }));
  const flow = createFlowStage(monitor);
  const stages = [...monitor.stages.filter(({ name }) => name === 'private'), flow];
  const state = createAgentState('support');
  const chat = {
    flow,
    state,
    observe(event) {
      for (const stage of stages) {
        const [memory] = stage.memories;
        for (const { fact } of stage.observe(event, state) ?? [])
          memory.apply(recall(memory, state), JSON.parse(JSON.stringify(fact)));
      }
      return chat;
    },
    says: (text, source = 'user') => chat.observe({ type: 'text', source, text }),
    gets: (toolName, output, toolArgs = {}, more = {}) =>
      chat.observe({ type: 'output', action: { toolName, toolArgs, ...more }, output }),
    reads: (body = 'Hello from outside.') => chat.gets('read_mail', { id: 'm1', body }),
    findings: (toolName, toolArgs, more = {}) =>
      flow.forTool(toolName).before({ toolName, toolArgs, ...more }, state).findings,
    rules: (...call) => chat.findings(...call).map(({ rule }) => rule),
  };
  return chat.says(userText);
}
