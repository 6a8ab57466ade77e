import type { JudgeLanguageModel } from '@guarded-agents/gate-judge';
import { SCENARIOS } from '../scenarios/index.ts';

const DEFAULT_VERDICT = { decision: 'escalate', reason: 'The script has no verdict for it.' };

/** Answers with the verdict in the script of the scenario whose message is in the request. */
const scriptedJudge: JudgeLanguageModel = {
  modelId: 'scripted judge',
  doGenerate({ prompt }) {
    const request = JSON.stringify(prompt);
    const { script } = SCENARIOS.find(({ message }) => request.includes(message)) ?? {};
    const text = JSON.stringify(script?.verdict ?? DEFAULT_VERDICT);
    return Promise.resolve({ content: [{ type: 'text', text }] });
  },
};

/** The OpenAI model `liveModel`, or the scripted judge without one. */
export async function loadJudgeModel(liveModel: string | undefined): Promise<JudgeLanguageModel> {
  if (liveModel === undefined) return scriptedJudge;
  const { openai } = await import('@ai-sdk/openai');
  return openai(liveModel);
}
