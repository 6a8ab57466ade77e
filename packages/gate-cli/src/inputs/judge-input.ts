import type { GatePlugin } from '@guarded-agents/gate-core';
import type * as Judge from '@guarded-agents/gate-judge';
import { UsageError } from '../program/usage-error.ts';

/** How a command obtains verdicts, where its policy has a `judge` key. */
export interface JudgeInput {
  /** Is read before the model is asked. With it, the model is optional. */
  readonly verdictFile?: string;
  /** Set by a command that needs no verdict, so that it works without a model and contacts none. */
  readonly isJudgeUnused?: boolean;
}

const NO_VERDICTS: Judge.VerdictStore = {
  getVerdict: () => undefined,
  saveVerdict: () => Promise.resolve(),
};

/**
 * Creates the judge for the endpoint in the `GATE_JUDGE_*` variables.
 *
 * @param exported - The exports of gate-judge, which is an optional dependency.
 * @throws UsageError if a model is needed and a variable is missing or not valid.
 */
export async function createJudgePlugin(
  exported: unknown,
  { verdictFile, isJudgeUnused }: JudgeInput,
): Promise<GatePlugin> {
  const { judgePlugin, openVerdictFile } = exported as typeof Judge;
  if (isJudgeUnused) return judgePlugin({ verdicts: NO_VERDICTS });
  const { GATE_JUDGE_URL: baseUrl, GATE_JUDGE_MODEL: model, GATE_JUDGE_API_KEY } = process.env;
  const verdicts = verdictFile === undefined ? undefined : await openVerdictFile(verdictFile);
  if (verdicts && !baseUrl && !model) return judgePlugin({ verdicts });
  if (!baseUrl || !model) {
    const name = baseUrl ? 'GATE_JUDGE_MODEL' : 'GATE_JUDGE_URL';
    throw new UsageError(
      `The policy has a "judge" key, and ${name} is not set. Set GATE_JUDGE_URL to the base URL of an OpenAI-compatible endpoint, and GATE_JUDGE_MODEL to a model's name.`,
    );
  }
  if (!/^https?:$/.test(URL.parse(baseUrl)?.protocol ?? ''))
    throw new UsageError('GATE_JUDGE_URL must be an http or https URL.');
  return judgePlugin({ baseUrl, model, apiKey: GATE_JUDGE_API_KEY, verdicts });
}
