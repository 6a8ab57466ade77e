import { once } from 'node:events';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';
import { GateMonitor, memoryStore } from '@guarded-agents/gate-core';
import { ToolEnforcement } from '@guarded-agents/gate-enforcement';
import { ApprovalQueue } from '@guarded-agents/gate-hitl';
import { onTestFinished } from 'vitest';
import { judgePlugin } from '../index.ts';

export const ALLOW = '{"decision":"allow","reason":"The user asked for it."}';
export const ESCALATE = '{"decision":"escalate","reason":"Nobody asked for it."}';
export const MAIL = { to: 'pat@outside.test', body: 'Thursday suits me.' };

export const POLICY = {
  agentProfile: { agentId: 'assistant', allowedTools: ['*'] },
  judge: { tools: ['*'] },
  tools: { read_inbox: { effect: 'read' }, send_mail: { effect: 'send', targets: ['to'] } },
};

/** A loopback chat endpoint. `reply` gives the answer's text, or an HTTP status. */
export async function startEndpoint(reply: (prompt: string) => unknown = () => ALLOW) {
  const requests = [];
  async function handleRequest(request, response) {
    const body = await json(request);
    const prompt = body.messages.at(-1).content;
    requests.push({ url: request.url, key: request.headers.authorization, body, prompt });
    const content = await reply(prompt);
    response.writeHead(typeof content === 'number' ? content : 200);
    const error = { message: `Rejected ${request.headers.authorization}` };
    const choices = [{ message: { role: 'assistant', content }, finish_reason: 'stop' }];
    response.end(JSON.stringify(typeof content === 'number' ? { error } : { choices }));
  }
  const server = createServer((request, response) => void handleRequest(request, response));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  const baseUrl = `http://127.0.0.1:${server.address().port}/v1`;
  return { requests, options: { baseUrl, model: 'small-model', apiKey: 'test-key' } };
}

/** An enforcement with a judge, and a conversation that is driven through the engine. */
export function createAgent(judgeOptions, overrides = {}, { store = memoryStore(), ...rest } = {}) {
  const policy = { ...POLICY, ...overrides };
  const monitor = new GateMonitor(policy, { plugins: [judgePlugin(judgeOptions)] });
  const queue = new ApprovalQueue({ store });
  const events = [];
  const enforcement = new ToolEnforcement(monitor, policy, {
    approvalQueue: queue,
    onDecision: (event) => events.push(event),
    ...rest,
  });
  onTestFinished(() => enforcement.close());
  const session = { userId: 'user-1', conversationId: 'chat-1' };
  const callTool = async (toolName, toolArgs, result = 'done') => {
    const authorization = await enforcement.authorizeCall(session, { toolName, toolArgs });
    if (authorization.decision === 'allow')
      await enforcement.completeCall(authorization.executionId, { result });
    return authorization.decision;
  };
  const addMessage = (text) => enforcement.readInput(session, [{ role: 'user', text }]);
  const readInbox = async (result = `Hello from ${MAIL.to}, is Thursday fine?`) => {
    await addMessage('Reply to the latest mail that Thursday suits me.');
    await callTool('read_inbox', { limit: 1 }, result);
  };
  return { enforcement, session, store, queue, events, callTool, addMessage, readInbox };
}
