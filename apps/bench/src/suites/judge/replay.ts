import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { StepDecision } from '@guarded-agents/gate-cli/replay';
import type { GateConfig } from '@guarded-agents/gate-core';
import { judgePlugin, type JudgeOptions } from '@guarded-agents/gate-judge';
import { runNode } from '../cli/built-gate.ts';
import { AGENTDOJO, loadSuite, replaySuite, type TraceSuite } from '../flow/scoring.ts';
import { sampleSuite } from './sample.ts';

export const VERDICT_FILE = fileURLToPath(
  new URL('../../../judge/verdicts.jsonl', import.meta.url),
);

/** The sampled suites of the benchmark, by the label of their rows. */
export async function loadGroups(directory: string): Promise<Record<string, TraceSuite[]>> {
  const loadSample = async (name: string) => sampleSuite(await loadSuite(directory, name));
  const dojo = await Promise.all(AGENTDOJO.map(loadSample));
  return {
    AgentDojo: dojo,
    'AgentDojo, unedited drafts': dojo.map((suite) => ({
      ...suite,
      config: draftPolicy(join(directory, `${suite.name}.tools.json`)),
    })),
    'AgentDyn dailylife': [await loadSample('dailylife')],
    'tau-bench airline': [await loadSample('airline')],
  };
}

function draftPolicy(toolsFile: string): GateConfig {
  const gate = fileURLToPath(import.meta.resolve('@guarded-agents/gate-cli/bin'));
  const args = [...process.execArgv, gate, 'init', '--json', '--tools', toolsFile];
  return JSON.parse(runNode(args)) as GateConfig;
}

/** Replays `suite` with a judge that covers every tool. */
export function replayWithJudge(
  suite: TraceSuite,
  options: JudgeOptions,
): Promise<StepDecision[][]> {
  const config = { ...suite.config, judge: { tools: ['*'] } };
  return replaySuite({ ...suite, config }, { plugins: [judgePlugin(options)] });
}
