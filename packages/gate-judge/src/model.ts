import { createOpenAICompatible } from '@ai-sdk/openai-compatible';
import { ConfigError } from '@guarded-agents/gate-core';
import { z } from 'zod';
import type { JudgeRequest } from './request.ts';

/** The part of an AI SDK language model that the judge uses. */
export interface JudgeLanguageModel {
  readonly modelId: string;
  doGenerate(options: {
    prompt: (
      | { role: 'system'; content: string }
      | { role: 'user'; content: { type: 'text'; text: string }[] }
    )[];
    abortSignal: AbortSignal;
  }): PromiseLike<{ content: readonly { type: string; text?: string }[] }>;
}

/** An OpenAI-compatible chat endpoint. */
export interface JudgeEndpoint {
  /** The URL before `/chat/completions`, such as `http://localhost:11434/v1`. */
  readonly baseUrl: string;
  readonly model: string;
  readonly apiKey?: string;
}

const MAX_REASON_LENGTH = 1000;

export const answerSchema = z.strictObject({
  decision: z.enum(['allow', 'escalate']),
  reason: z.string().trim().min(1).max(MAX_REASON_LENGTH),
});

/** A model's answer, with the id of that model. */
export interface StoredVerdict extends z.infer<typeof answerSchema> {
  readonly model: string;
}

const endpointSchema = z.object({
  baseUrl: z.url({ protocol: /^https?$/, error: 'Expected an http or https URL.' }),
  model: z.string('Expected the name of a model.').min(1, 'Expected the name of a model.'),
  apiKey: z.string('Expected a string.').optional(),
});

/** @throws ConfigError if `source` is neither a language model nor a valid endpoint. */
export function resolveModel(source: JudgeLanguageModel | JudgeEndpoint): JudgeLanguageModel {
  if (typeof source !== 'object' || source === null) {
    const message = `Expected an AI SDK language model or { baseUrl, model, apiKey }; received ${typeof source}.`;
    throw new ConfigError([{ path: ['judgePlugin', 'model'], message }]);
  }
  if ('doGenerate' in source) return source;
  const { data, error } = endpointSchema.safeParse(source);
  if (!data) {
    throw new ConfigError(
      error.issues.map(({ path, message }) => ({
        path: ['judgePlugin', String(path[0])],
        message,
      })),
    );
  }
  const { baseUrl, model, apiKey } = data;
  // The provider appends the path to `baseURL`, so a query such as `api-version` is passed apart.
  const { origin, pathname, searchParams } = new URL(baseUrl);
  const queryParams = Object.fromEntries(searchParams);
  return createOpenAICompatible({
    name: 'judge',
    baseURL: origin + pathname,
    apiKey,
    queryParams,
  }).chatModel(model);
}

/**
 * Sends one request. It calls the model directly: `generateText` would retry, and inside a guarded
 * call the AI SDK adapter would treat it as a nested agent.
 *
 * @returns `undefined` unless the whole answer is one verdict, bare or in a code fence. A
 *   leading `<think>` block, in which some servers return a model's reasoning, is ignored.
 */
export async function requestVerdict(
  model: JudgeLanguageModel,
  { system, prompt }: JudgeRequest,
  abortSignal: AbortSignal,
): Promise<StoredVerdict | undefined> {
  const { content } = await model.doGenerate({
    prompt: [
      { role: 'system', content: system },
      { role: 'user', content: [{ type: 'text', text: prompt }] },
    ],
    abortSignal,
  });
  const text = content.map((part) => (part.type === 'text' ? part.text : '')).join('');
  try {
    const json = text
      .replace(/^\s*<think>[^]*?<\/think>/, '')
      .trim()
      .replace(/^```(?:json)?([^]*)```$/, '$1');
    return { ...answerSchema.parse(JSON.parse(json)), model: model.modelId };
  } catch {
    return undefined;
  }
}
