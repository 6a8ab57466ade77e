import { AdapterError } from '@guarded-agents/gate-enforcement';
import { generateText, streamText, ToolLoopAgent, type LanguageModel } from 'ai';
import {
  deriveAgent,
  type AnyAgent,
  type CallSettings,
  type GuardSettings,
} from './call-settings.ts';

/** What was wrapped: an agent, or the settings of `generateText` and `streamText`. */
export interface Loop {
  readonly id?: string;
  readonly settings: CallSettings;
  /** The settings that a run's options replace. An agent merges its own settings itself. */
  readonly defaults: CallSettings;
  start(options: CallSettings, isStreamed: boolean, guard: GuardSettings): PromiseLike<unknown>;
}

/** @throws AdapterError if GATE cannot tell how `agent` runs its tools. */
export function createLoop(agent: unknown): Loop {
  if (agent instanceof ToolLoopAgent) return createAgentLoop(agent as AnyAgent);
  if (typeof agent !== 'object' || agent === null || !('model' in agent) || 'generate' in agent)
    throw new AdapterError(
      '`agent` must be a ToolLoopAgent, or the settings of generateText with a `model`. GATE cannot see how another kind of agent runs its tools: wrap the agent or the settings that it uses.',
    );
  return {
    settings: agent as CallSettings,
    defaults: agent as CallSettings,
    start: async (options, isStreamed, guard) => startText(await guard(options), isStreamed),
  };
}

function createAgentLoop(agent: AnyAgent): Loop {
  const overridden = (['generate', 'stream'] as const).find(
    (method) => agent[method] !== (ToolLoopAgent.prototype as AnyAgent)[method],
  );
  if (overridden) {
    throw new AdapterError(
      `This agent overrides ${overridden}, so GATE cannot tell how it runs its tools. Wrap a plain ToolLoopAgent, and call that from your own method.`,
    );
  }
  return {
    id: agent.id,
    settings: agent.settings as CallSettings,
    defaults: {},
    start: (options, isStreamed, guard) =>
      deriveAgent(agent, guard)[isStreamed ? 'stream' : 'generate'](options as never),
  };
}

function startText(settings: CallSettings, isStreamed: boolean): unknown {
  return ((isStreamed ? streamText : generateText) as (call: CallSettings) => unknown)(settings);
}

const EMPTY_FINISH = {
  finishReason: { unified: 'tool-calls', raw: undefined },
  usage: {
    inputTokens: { total: 0, noCache: 0, cacheRead: 0, cacheWrite: 0 },
    outputTokens: { total: 0, text: 0, reasoning: 0 },
  },
} as const;

const emptyModel: LanguageModel = {
  specificationVersion: 'v4',
  provider: 'gate',
  modelId: 'paused',
  supportedUrls: {},
  doGenerate: async () => ({ ...EMPTY_FINISH, content: [], warnings: [] }),
  doStream: async () => ({ stream: ReadableStream.from([{ type: 'finish', ...EMPTY_FINISH }]) }),
};

/** Returns the SDK's own result with one empty step, without a request to any provider. */
export function startEmptyLoop(options: CallSettings, isStreamed: boolean): unknown {
  const settings = { model: emptyModel, prompt: 'Wait.', telemetry: { isEnabled: false } };
  return startText({ ...options, ...settings } as CallSettings, isStreamed);
}
