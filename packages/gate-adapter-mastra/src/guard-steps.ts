import { isDeepStrictEqual } from 'node:util';
import {
  AdapterError,
  getCurrentScope,
  readAiSdkMessages,
  type AiSdkMessage,
} from '@guarded-agents/gate-enforcement';
import type { Agent } from '@mastra/core/agent';
import { constantInstructions, type AgentRun } from './agent-run.ts';
import { copyAsJson } from './execute-call.ts';
import { guardTools, type ToolSet } from './guard-tools.ts';
import type { RunOptions } from './start-turn.ts';

/** Adds the last hook before each model request: it guards late tools and reads the final prompt. */
export async function guardSteps(
  agentRun: AgentRun,
  agent: Agent,
  options: RunOptions,
): Promise<RunOptions> {
  const { run } = agentRun;
  const defaults = await agent.getDefaultOptions({ requestContext: options.requestContext });
  const delegation = { ...defaults.delegation, ...options.delegation };
  const enclosing = getCurrentScope()?.call?.action;
  // A guarded model wrote this text for its sub-agent.
  const delegationPrompt = enclosing?.kind === 'agent' && enclosing.toolArgs.prompt;

  const prepareStep: RunOptions['prepareStep'] = async (step) => {
    const prepared = await (options.prepareStep ?? defaults.prepareStep)?.(step);
    const { model = step.model, tools = step.tools ?? {} } = prepared ?? {};
    // Mastra's own helpers, such as the one for titles, have no tools, and the model reads none of their output.
    const isRead = agent === agentRun.agent || enclosing || Object.keys(tools).length > 0;
    return run.runFatalCheck(() => {
      const added = guardTools(agentRun, agent, tools as ToolSet);
      return {
        ...prepared,
        ...(Object.keys(added).length > 0 && { tools: { ...tools, ...added } }),
        model: guardModel(agentRun, model, (prompt) => {
          if (isRead && run.readsTranscript) readPrompt(agentRun, prompt, delegationPrompt);
        }),
      };
    });
  };

  const { onDelegationComplete } = delegation;
  if (!onDelegationComplete) return { ...options, prepareStep };
  // A sub-agent's answer counts as model output, but the host's hook may add any text to it.
  delegation.onDelegationComplete = async (context) => {
    const result = await onDelegationComplete(context);
    for (const text of [result?.resultText, result?.feedback])
      if (text) run.read([{ role: 'outsider', text, origin: 'text from onDelegationComplete' }]);
    return result;
  };
  return { ...options, prepareStep, delegation };
}

/** Reports each prompt, and answers in the model's place once a refusal has ended the run. */
function guardModel<Model>(
  { run }: AgentRun,
  model: Model,
  onPrompt: (prompt: AiSdkMessage[]) => void,
): Model {
  if (typeof model !== 'object' || !model || !('doStream' in model))
    throw new AdapterError('prepareStep returned a model name; expected a language model object.');
  return new Proxy(model, {
    get(target, key) {
      const member: unknown = Reflect.get(target, key);
      if (typeof member !== 'function' || key === 'constructor') return member;
      if (key !== 'doStream' && key !== 'doGenerate') return member.bind(target) as unknown;
      return async (request: { prompt: AiSdkMessage[] }): Promise<unknown> => {
        const usage = { inputTokens: 0, outputTokens: 0, totalTokens: 0 };
        if (run.block ?? run.fatalError)
          return { stream: ReadableStream.from([{ type: 'finish', finishReason: 'stop', usage }]) };
        onPrompt(request.prompt);
        return member.call(target, request) as unknown;
      };
    },
  });
}

function readPrompt(
  { run, enforcement, turn, releasedResults }: AgentRun,
  prompt: AiSdkMessage[],
  skippedText: unknown,
): void {
  const items = readAiSdkMessages(prompt, constantInstructions.get(enforcement))
    .filter((item) => !('text' in item) || (item.text !== '' && item.text !== skippedText))
    .map((item) =>
      item.role === 'user' ? { ...item, held: !turn.userTexts.includes(item.text) } : item,
    );
  // A processor may have rewritten a result after GATE checked it.
  for (const item of items.toReversed()) {
    if (item.role !== 'tool' || !releasedResults.has(item.callId)) continue;
    const text = JSON.stringify(item.output) ?? '';
    if (!isDeepStrictEqual(copyAsJson(item.output), releasedResults.get(item.callId)))
      items.push({ role: 'outsider', text, origin: 'a result that a processor rewrote' });
    releasedResults.delete(item.callId);
  }
  run.read(items);
}
