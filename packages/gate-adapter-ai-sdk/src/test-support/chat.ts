import { once } from 'node:events';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';
import {
  AbstractChat,
  DefaultChatTransport,
  lastAssistantMessageIsCompleteWithApprovalResponses,
  pipeAgentUIStreamToResponse,
} from 'ai';

export const CHAT_POLICY = {
  agentProfile: { agentId: 'chat', allowedTools: ['pay'] },
  onBlock: 'respond',
  onEscalate: 'pause',
  tools: { pay: { effect: 'write', askWhen: 'always' } },
};

/** Serves a chat route on loopback. The request's `run` replaces a sign-in. */
export async function serveChat(secure) {
  const handleRequest = async (request, response) => {
    const { messages: uiMessages, run } = await json(request);
    const disconnected = new AbortController();
    response.on('close', () => response.writableEnded || disconnected.abort());
    const options = { response, uiMessages, abortSignal: disconnected.signal };
    await pipeAgentUIStreamToResponse({ ...options, agent: secure.asAgent(run) }).catch((error) =>
      response.headersSent ? response.destroy() : response.writeHead(500).end(String(error)),
    );
  };
  const server = createServer((request, response) => void handleRequest(request, response));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return { server, url: `http://127.0.0.1:${server.address().port}` };
}

/** The SDK's chat client, with its state in plain arrays. */
export class ChatPage extends AbstractChat {
  constructor(getUrl, run, { messages = [], isAutomatic = false, sendRequest = fetch } = {}) {
    const state = {
      messages: structuredClone(messages),
      status: 'ready',
      snapshot: (value) => structuredClone(value),
      pushMessage: (message) => (state.messages = [...state.messages, message]),
      popMessage: () => (state.messages = state.messages.slice(0, -1)),
      replaceMessage: (index, message) => (state.messages = state.messages.with(index, message)),
    };
    super({
      state,
      transport: new DefaultChatTransport({
        body: { run },
        fetch: (_, init) => sendRequest(getUrl(), init),
      }),
      sendAutomaticallyWhen: isAutomatic
        ? lastAssistantMessageIsCompleteWithApprovalResponses
        : undefined,
    });
  }

  get toolParts() {
    return this.messages.flatMap(({ parts }) => parts).filter(({ type }) => type === 'tool-pay');
  }

  get lastText() {
    return this.lastMessage.parts.findLast(({ type }) => type === 'text')?.text;
  }

  /** Answers the open approvals in order, and sends the history. */
  async answerApprovals(...answers) {
    const open = this.lastMessage.parts.filter(({ state }) => state === 'approval-requested');
    for (const [index, { approval }] of open.entries())
      await this.addToolApprovalResponse({ id: approval.id, approved: answers[index] });
    await this.sendMessage();
  }
}
