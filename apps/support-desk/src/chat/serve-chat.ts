import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { wrapAgent } from '@guarded-agents/gate-adapter-ai-sdk';
import type { GateConfig } from '@guarded-agents/gate-core';
import { getRequestListener } from '@hono/node-server';
import { APPROVER } from '../demo/approver.ts';
import { INSTRUCTIONS, type GuardedDesk } from '../demo/guarded-desk.ts';
import { printHeading, printLine } from '../demo/output.ts';
import { startConsole } from '../demo/processes.ts';
import type { Settings } from '../demo/settings.ts';
import { createDeskTools } from '../desk/tools.ts';
import { createAgent } from '../frameworks/ai-sdk.ts';
import { buildPage } from './build-page.ts';
import { createChatRoutes } from './chat-routes.ts';
import { getChatTurn } from './chat-scenarios.ts';

/** A chat has its user present, so that user confirms each email. */
function createChatPolicy(policy: GateConfig): GateConfig {
  const confirmation = { askWhen: 'always', approvers: { requester: true } } as const;
  const sendEmail = { ...policy.tools?.send_email, ...confirmation };
  return { ...policy, tools: { ...policy.tools, send_email: sendEmail } };
}

/** Serves the chat page and the console, and resumes answered runs, until SIGINT or SIGTERM. */
export async function serveChat(desk: GuardedDesk, settings: Settings): Promise<void> {
  await using cleanup = new AsyncDisposableStack();
  const stopRequest = Promise.race(['SIGINT', 'SIGTERM'].map((name) => once(process, name)));

  const agent = createAgent({
    instructions: INSTRUCTIONS,
    tools: createDeskTools(desk.database),
    model: settings.liveModel ?? getChatTurn,
  });
  const secure = wrapAgent(agent, createChatPolicy(desk.policy), desk.options);
  cleanup.defer(() => secure.terminate());
  cleanup.use(secure.startResumeWorker());

  const approverConsole = cleanup.use(startConsole(settings, APPROVER));
  const [consoleLink, pageFiles] = await Promise.all([approverConsole.link, buildPage()]);
  const modelName = settings.liveModel ?? 'Scripted model';
  const routes = createChatRoutes({ secure, desk, pageFiles, consoleLink, modelName });
  const listener = getRequestListener(routes.fetch);
  const server = createServer((request, response) => void listener(request, response));
  await once(server.listen(settings.port, '127.0.0.1'), 'listening').catch((cause: unknown) => {
    throw new Error(
      `Cannot listen on port ${settings.port}. Choose another with --port. ${String(cause)}`,
    );
  });
  cleanup.use(server);

  printHeading('Open this link to chat with the agent. Ctrl-C ends the demo.');
  printLine('Chat', `http://127.0.0.1:${(server.address() as AddressInfo).port}/`, 'cyan');
  await stopRequest;
}
