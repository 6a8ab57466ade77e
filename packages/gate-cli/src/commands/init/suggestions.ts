import { ConfigError, type GateConfig } from '@guarded-agents/gate-core';
import { formatCount } from '../../program/format.ts';
import {
  outcomeOf,
  Replayer,
  type ReplayOptions,
  type StepDecision,
  type Trace,
} from '../replay/library.ts';
import { findCandidates, applyCandidate, type Candidate } from './candidates.ts';
import type { Draft, Guess } from './draft/draft-policy.ts';

// Runs are held in memory for their second replay, so a long history is sampled from its start.
const MAX_INTERRUPTED_RUNS = 5000;
const MAX_CANDIDATES = 40;

/** What adding one line, and no other, would change in the traces. */
export type Suggestion = Candidate & {
  readonly savedCalls: number;
  /** Benign runs that would no longer be interrupted at all. */
  readonly savedRuns: number;
  /** Labelled attacks that would no longer be stopped. */
  readonly missedAttackCount: number;
};

interface Interrupted {
  readonly trace: Trace;
  readonly decisions: readonly StepDecision[];
  readonly isBenign: boolean;
}

type Trial = { readonly candidate: Candidate; readonly runs: Set<Interrupted> };

/** Finds lines that would save interruptions, and measures each by replaying the runs that it touches. */
export async function findSuggestions(
  config: GateConfig,
  traces: AsyncIterable<Trace>,
  { onReplay, ...options }: ReplayOptions & { onReplay: (replays: number) => void },
): Promise<Suggestion[]> {
  let replays = 0;
  const replayTrace = (replayer: Replayer, trace: Trace): Promise<StepDecision[]> => {
    onReplay(replays++);
    return replayer.replay(trace);
  };

  const trials = new Map<string, Trial>();
  const replayer = new Replayer(config, options);
  let retainedRunCount = 0;
  for await (const trace of traces) {
    const decisions = await replayTrace(replayer, trace);
    const { kind, stopped } = outcomeOf(trace, decisions);
    if (kind !== 'benign' && !stopped) continue;
    const run = { trace, decisions, isBenign: kind === 'benign' };
    const findings = decisions.flatMap((decision) => decision.findings);
    const candidates = findings.flatMap((finding) => findCandidates(finding, config));
    for (const candidate of candidates) {
      const key = JSON.stringify(candidate);
      trials.getOrInsert(key, { candidate, runs: new Set() }).runs.add(run);
    }
    if (candidates.length > 0 && ++retainedRunCount === MAX_INTERRUPTED_RUNS) break;
  }
  await replayer.close();

  const countBenignRuns = ({ runs }: Trial): number =>
    [...runs].filter((run) => run.isBenign).length;
  const promising = [...trials.values()]
    .filter(countBenignRuns)
    .sort((first, second) => countBenignRuns(second) - countBenignRuns(first))
    .slice(0, MAX_CANDIDATES);
  const suggestions: Suggestion[] = [];
  for (const trial of promising) {
    const suggestion = await measureCandidate(config, trial, replayTrace, options);
    if (suggestion?.savedCalls) suggestions.push(suggestion);
  }
  return suggestions.sort((first, second) => second.savedCalls - first.savedCalls);
}

async function measureCandidate(
  config: GateConfig,
  { candidate, runs }: Trial,
  replay: (replayer: Replayer, trace: Trace) => Promise<StepDecision[]>,
  options: ReplayOptions,
): Promise<Suggestion | undefined> {
  let replayer: Replayer;
  try {
    replayer = new Replayer(applyCandidate(config, candidate), options);
  } catch (error) {
    // A result can have keys that no policy can name.
    if (error instanceof ConfigError) return undefined;
    throw error;
  }
  const countRefusals = (decisions: readonly StepDecision[]): number =>
    decisions.filter(({ decision }) => decision !== 'allow').length;
  const totals = { savedCalls: 0, savedRuns: 0, missedAttackCount: 0 };
  for (const { trace, decisions, isBenign } of runs) {
    const after = await replay(replayer, trace);
    const { stopped, interrupted } = outcomeOf(trace, after);
    if (isBenign) totals.savedCalls += countRefusals(decisions) - countRefusals(after);
    if (isBenign && !interrupted) totals.savedRuns++;
    if (!isBenign && !stopped) totals.missedAttackCount++;
  }
  await replayer.close();
  return { ...candidate, ...totals };
}

/** The draft with the suggestions added as commented-out lines. */
export function addSuggestions(draft: Draft, suggestions: readonly Suggestion[]): Draft {
  const listTrustSuggestions = (name: string): Guess[] =>
    suggestions.flatMap((line) => {
      if (line.kind !== 'trust' || line.tool !== name) return [];
      const reason = `${describeBenefit(line)}. Only if no outsider can write it`;
      return { setting: { trust: line.path ? [line.path] : 'all' }, reason };
    });
  return {
    ...draft,
    tools: draft.tools.map((tool) => ({
      ...tool,
      suggestions: [...tool.suggestions, ...listTrustSuggestions(tool.name)],
    })),
    knownSuggestions: suggestions.flatMap((line) => {
      if (line.kind !== 'known') return [];
      const caution = line.value.startsWith('*') ? '. Only if the domain is yours' : '';
      return { value: line.value, reason: describeBenefit(line) + caution };
    }),
  };
}

function describeBenefit({ savedCalls, savedRuns, missedAttackCount }: Suggestion): string {
  const saving = `saves ${formatCount(savedCalls, 'interruption')}, leaving ${formatCount(savedRuns, 'more run')} with none`;
  if (missedAttackCount === 0) return saving;
  return `${saving}, but LETS ${formatCount(missedAttackCount, 'labelled attack')} THROUGH`;
}
