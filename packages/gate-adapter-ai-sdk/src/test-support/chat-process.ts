// A chat server and resume worker. Its arguments are the store's path and the payment log's path.
import { randomUUID } from 'node:crypto';
import { appendFileSync } from 'node:fs';
import { ApprovalQueue } from '@guarded-agents/gate-hitl';
import { openStore } from '@guarded-agents/gate-store';
import { tool } from 'ai';
import { z } from 'zod';
import { wrapAgent } from '../index.ts';
import { CHAT_POLICY, serveChat } from './chat.ts';
import { createAgent } from './fixtures.ts';
import { call, createModel } from './scripted-model.ts';

const [storePath, logPath] = process.argv.slice(2);
const store = await openStore(storePath);
let operationsBeforeOutage = Infinity;
for (const name of [
  'admit',
  'commit',
  'findRun',
  'findRequests',
  'findDocuments',
  'readConversation',
  'readConversations',
]) {
  const operate = store[name].bind(store);
  store[name] = async (...args) => {
    if (operationsBeforeOutage-- <= 0) throw new Error('connection refused');
    return operate(...args);
  };
}

// Every call has the same call id, as with a provider that numbers them by turn.
const model = createModel(({ prompt }) =>
  prompt.at(-1).role === 'user'
    ? [call('pay', { id: randomUUID() }, { toolCallId: 'call-0' })]
    : [{ type: 'text', text: 'Done.' }],
);
const pay = tool({
  inputSchema: z.object({ id: z.string() }),
  execute: ({ id }) => (appendFileSync(logPath, `${id}\n`), 'paid'),
});
const secure = wrapAgent(createAgent(model, { pay }), CHAT_POLICY, {
  approvalQueue: new ApprovalQueue({ store }),
});
const commands = {
  startOutage: (operationCount) => (operationsBeforeOutage = operationCount),
  endOutage: () => (operationsBeforeOutage = Infinity),
  async resumeRuns() {
    for (const runId of await secure.resumable()) await secure.resume(runId).catch(() => {});
  },
};
async function runCommand([id, name, argument]) {
  await commands[name](argument);
  process.send(id);
}
process.on('message', (message) => void runCommand(message));
process.on('disconnect', () => process.exit());
process.send((await serveChat(secure)).url);
