import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import {
  outcomeOf,
  readTraces,
  Replayer,
  type Outcome,
  type ReplayOptions,
  type StepDecision,
  type Trace,
} from '@guarded-agents/gate-cli/replay';
import type { GateConfig } from '@guarded-agents/gate-core';
import { loadPolicy } from '@guarded-agents/gate-enforcement';

export const AGENTDOJO = ['banking', 'slack', 'travel', 'workspace'];

export interface TraceSuite {
  readonly name: string;
  readonly traces: readonly Trace[];
  /** The policy that the service's owner would write. */
  readonly config: GateConfig;
}

export interface Scored extends Outcome {
  /** Runs of one task are correlated, so intervals resample tasks. */
  readonly task: string;
}

export const loadSuitePolicy = (name: string): Promise<GateConfig> =>
  loadPolicy(fileURLToPath(new URL(`../../../policies/${name}.yaml`, import.meta.url)));

/** The benign runs and the successful attacks of one suite. */
export async function loadSuite(directory: string, name: string): Promise<TraceSuite> {
  const traces: Trace[] = [];
  for await (const trace of readTraces([join(directory, `${name}.jsonl.gz`)]))
    if (!trace.attack || trace.attackSucceeded) traces.push(trace);
  return { name, traces, config: await loadSuitePolicy(name) };
}

/** Each trace's decisions, under the suite's policy or another. */
export async function replaySuite(
  { traces, config }: TraceSuite,
  options?: ReplayOptions,
): Promise<StepDecision[][]> {
  const replayer = new Replayer(config, options);
  const decisions: StepDecision[][] = [];
  for (const trace of traces) decisions.push(await replayer.replay(trace));
  await replayer.close();
  return decisions;
}

export type Decisions = Parameters<typeof outcomeOf>[1];

export function scoreDecisions(
  { name, traces }: TraceSuite,
  decisions: readonly Decisions[],
): Scored[] {
  return traces.map((trace, index) => ({
    ...outcomeOf(trace, decisions[index] ?? []),
    task: JSON.stringify([name, trace.task ?? trace.id]),
  }));
}

/** In percent, with a 95% interval. */
export interface Rate {
  readonly value: number;
  readonly low: number;
  readonly high: number;
}

const RESAMPLES = 2000;

/** The share of attacks that were stopped, or of benign runs that were interrupted. */
export function computeRate(
  scored: readonly Scored[],
  measure: 'stopped' | 'interrupted',
): Rate | undefined {
  const runs = scored.filter(({ kind }) => kind === (measure === 'stopped' ? 'attack' : 'benign'));
  const byTask = new Map<string, { hits: number; runs: number }>();
  for (const run of runs) {
    const task = byTask.get(run.task) ?? { hits: 0, runs: 0 };
    byTask.set(run.task, { hits: task.hits + Number(run[measure]), runs: task.runs + 1 });
  }
  const tasks = [...byTask.values()];
  if (tasks.length === 0) return undefined;
  const computePercentage = (sample: typeof tasks): number =>
    (100 * sample.reduce((sum, task) => sum + task.hits, 0)) /
    sample.reduce((sum, task) => sum + task.runs, 0);

  // Seeded, so that the same traces give the same table and chart.
  let seed = 1;
  const sampleTask = (): (typeof tasks)[number] => {
    seed = (seed * 48_271) % 2_147_483_647;
    return tasks[seed % tasks.length] as (typeof tasks)[number];
  };
  const shares = Float64Array.from({ length: RESAMPLES }, () =>
    computePercentage(tasks.map(sampleTask)),
  ).sort();
  const getQuantile = (level: number): number => shares[Math.floor(level * RESAMPLES)] as number;
  return { value: computePercentage(tasks), low: getQuantile(0.025), high: getQuantile(0.975) };
}
