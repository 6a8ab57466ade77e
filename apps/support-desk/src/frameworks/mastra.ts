import { dirname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { openai } from '@ai-sdk/openai';
import { pauseOf, wrapAgent } from '@guarded-agents/gate-adapter-mastra';
import { Agent } from '@mastra/core/agent';
import type { MastraModelConfig } from '@mastra/core/llm';
import { noopLogger } from '@mastra/core/logger';
import { Mastra } from '@mastra/core/mastra';
import { createTool } from '@mastra/core/tools';
import { LibSQLStore } from '@mastra/libsql';
import { createScriptedModel } from './ai-sdk.ts';
import type { AgentDefinition, GuardedAgent, Reply } from './framework.ts';

process.env.MASTRA_TELEMETRY_DISABLED = '1';
const maxSteps = 20;

export function createGuardedAgent(definition: AgentDefinition): GuardedAgent {
  const { instructions, tools, model, policy, options, database } = definition;
  const agent = new Agent({
    id: 'support',
    name: 'support',
    instructions,
    model: (typeof model === 'string'
      ? openai(model)
      : createScriptedModel(model)) as MastraModelConfig,
    tools: Object.fromEntries(
      tools.map((tool) => [
        tool.name,
        createTool({
          id: tool.name,
          description: tool.description,
          inputSchema: tool.schema,
          execute: async (args) => tool.run(args),
        }),
      ]),
    ),
  });
  // Mastra keeps the messages of a paused run in its own storage.
  const url = pathToFileURL(join(dirname(database.name), 'mastra.db')).href;
  new Mastra({
    agents: { agent },
    storage: new LibSQLStore({ id: 'desk', url }),
    logger: noopLogger,
  });
  const secure = wrapAgent(agent, policy, options);
  const toReply = (result: { text: string }): Reply => pauseOf(result) ?? result.text;
  return {
    ask: async (message, run) => toReply(await secure.invoke(message, { maxSteps }, run)),
    resume: async (runId) => toReply(await secure.resume(runId, { maxSteps })),
    terminate: () => secure.terminate(),
  };
}
