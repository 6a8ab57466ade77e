import { wrapAgent } from '../../packages/gate-adapter-ai-sdk/src/index.ts';
import {
  createAgent,
  createRecorder,
} from '../../packages/gate-adapter-ai-sdk/src/test-support/fixtures.ts';
import {
  call,
  createScriptedModel,
} from '../../packages/gate-adapter-ai-sdk/src/test-support/scripted-model.ts';
import { AuditLog } from '../../packages/gate-audit/src/index.ts';
import { contractsPlugin } from '../../packages/gate-contracts/src/index.ts';
import { memoryStore } from '../../packages/gate-core/src/index.ts';

/**
 * Runs the AI SDK's loop with a scripted model, which makes one call in each step. A call is
 * `[toolName, toolArgs, result]`. Its handler only records the call and returns or throws `result`.
 */
export async function runAgent(policy, calls, prompt = 'Answer it.', store = memoryStore()) {
  const { createRecordingTool } = createRecorder();
  const executed = calls.map(() => false);
  const execute = (_toolArgs, { toolCallId }) => {
    const [, , result = 'Done.'] = calls[toolCallId];
    executed[toolCallId] = true;
    if (result instanceof Error) throw result;
    return result;
  };
  const tools = Object.fromEntries(
    calls.map(([name]) => [name, createRecordingTool(name, { execute })]),
  );
  const model = createScriptedModel(
    ...calls.map(([name, toolArgs], index) => call(name, toolArgs, { toolCallId: String(index) })),
  );
  const secure = wrapAgent(
    createAgent(model, tools),
    { agentProfile: { agentId: 'support', allowedTools: ['*'] }, onBlock: 'respond', ...policy },
    { plugins: [contractsPlugin()], audit: new AuditLog({ store }) },
  );
  await secure.invoke(prompt, {}, { conversationId: 'chat-1' });
  const records = (await store.log.read()).map(({ text }) => JSON.parse(text));
  return { executed, records, modelInput: JSON.stringify(model.prompts) };
}
