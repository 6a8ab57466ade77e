import { wrapAgent as wrapAiAgent } from '@guarded-agents/gate-adapter-ai-sdk';
import { wrapAgent as wrapGraph } from '@guarded-agents/gate-adapter-langchain';
import { wrapAgent as wrapMastraAgent } from '@guarded-agents/gate-adapter-mastra';
import type { EnforcementOptions } from '@guarded-agents/gate-enforcement';
import { MemorySaver } from '@langchain/langgraph';
import { Agent } from '@mastra/core/agent';
import { createTool } from '@mastra/core/tools';
import { createAgentUIStreamResponse, DefaultChatTransport, readUIMessageStream } from 'ai';
import type { ModelMessage, UIMessage } from 'ai';
import * as aiSdk from '../runs/ai-sdk.ts';
import * as langchain from '../runs/langchain.ts';
import { createPolicy, PARAMETERS, TOOL_NAMES, type Script } from '../runs/script.ts';

/** Starts a conversation, which is bare without `options`. The result sends one user message. */
export type StartConversation = (
  script: Script,
  options?: EnforcementOptions,
) => (text: string) => Promise<unknown>;

const policy = createPolicy();

const startChat: StartConversation = (script, options) => {
  const agent = aiSdk.createBareAgent(script);
  const secure = options && wrapAiAgent(agent, policy, options);
  const transport = new DefaultChatTransport({
    async fetch(_url, init) {
      const request = new Request('http://localhost/chat', init);
      if (secure) return secure.createChatResponse(request, { userId: 'customer-17' });
      const { messages: uiMessages } = (await request.json()) as { messages: unknown[] };
      return createAgentUIStreamResponse({ agent, uiMessages });
    },
  });
  const messages: UIMessage[] = [];
  return async (text) => {
    messages.push({ id: `user-${messages.length}`, role: 'user', parts: [{ type: 'text', text }] });
    const stream = await transport.sendMessages({
      chatId: 'chat',
      messages,
      trigger: 'submit-message',
      messageId: undefined,
      abortSignal: undefined,
    });
    messages.push(...(await Array.fromAsync(readUIMessageStream({ stream }))).slice(-1));
  };
};

const startGraph: StartConversation = (script, options) => {
  const agent = langchain.createBareAgent(script, [], new MemorySaver());
  const graph = options ? wrapGraph(agent, policy, options).asGraph() : agent.graph;
  return (content) =>
    graph.invoke(
      { messages: [{ role: 'user', content }] } as never,
      { configurable: { thread_id: 'thread' }, recursionLimit: 100 } as never,
    );
};

const startMastra: StartConversation = (script, options) => {
  const execute = async (args: { orderId: string }) => script.handleCall(args);
  const tools = TOOL_NAMES.map(
    (id) => [id, createTool({ id, description: id, inputSchema: PARAMETERS, execute })] as const,
  );
  const agent = new Agent({
    id: 'support',
    name: 'support',
    instructions: 'Help with orders.',
    model: aiSdk.createModel(script) as never,
    tools: Object.fromEntries(tools),
  });
  const secure = options && wrapMastraAgent(agent, policy, options);
  const messages: ModelMessage[] = [];
  return async (content) => {
    messages.push({ role: 'user', content });
    const input = [...messages] as never;
    const result = await (secure?.invoke(input, {}, { conversationId: 'mastra' }) ??
      agent.generate(input));
    messages.push(...(result.response.messages as ModelMessage[]));
  };
};

export const INTERFACES: Readonly<Record<string, StartConversation>> = {
  createChatResponse: startChat,
  asGraph: startGraph,
  'Mastra, invoke': startMastra,
};
