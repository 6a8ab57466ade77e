import { ConfigError, type GatePlugin } from '@guarded-agents/gate-core';
import { createJudgeStage } from './judge-stage.ts';
import { resolveModel, type JudgeEndpoint, type JudgeLanguageModel } from './model.ts';
import { settingsSchema } from './settings.ts';
import type { VerdictStore } from './verdict-file.ts';
import { VerdictSource } from './verdict-source.ts';

export type { JudgeEndpoint, JudgeLanguageModel, StoredVerdict } from './model.ts';
export type { JudgeRequest } from './request.ts';
export type { JudgeSettings } from './settings.ts';
export { openVerdictFile, type VerdictStore } from './verdict-file.ts';

/** A model, an endpoint, or only stored verdicts. */
export type JudgeOptions = (
  JudgeEndpoint | { readonly model?: JudgeLanguageModel | JudgeEndpoint }
) & {
  /** Is read before the model is asked, and receives each new verdict. */
  readonly verdicts?: VerdictStore;
};

/**
 * Adds the judge, which runs when the policy has a `judge` key.
 *
 * @param options - `{ model }` with an AI SDK language model, or `{ baseUrl, model, apiKey }` for an
 *   OpenAI-compatible chat endpoint.
 * @throws ConfigError if the endpoint is not valid, or if there is neither `model` nor `verdicts`.
 */
export function judgePlugin(options: JudgeOptions): GatePlugin {
  const model = options && ('baseUrl' in options ? options : options.model);
  if (!model && !options?.verdicts) {
    const message = 'Expected { model } or { baseUrl, model, apiKey }; received no model.';
    throw new ConfigError([{ path: ['judgePlugin'], message }]);
  }
  const source = new VerdictSource(model && resolveModel(model), options.verdicts);
  return {
    name: '@guarded-agents/gate-judge',
    apiVersion: 1,
    configSchema: { checks: { judge: settingsSchema }, enabledByKey: ['judge'] },
    create(context) {
      const { judge, enabledChecks } = context.policy;
      if (!judge && enabledChecks.includes('judge')) {
        const message = 'enabledChecks lists "judge", so this key is required, with "tools".';
        throw new ConfigError([{ path: ['judge'], message }]);
      }
      return { stages: judge ? [createJudgeStage(context, judge, source)] : [] };
    },
  };
}
