import { hash } from 'node:crypto';
import type { Effect, GateConfig, ToolEntry } from '@guarded-agents/gate-core';
import type { DescribedTool } from '@guarded-agents/gate-enforcement';
import { describeArguments, listLeafArguments } from '../../../inputs/tool-arguments.ts';
import { removeDefaultHints } from './default-hints.ts';
import { guessEffect, getLastWord } from './guess-effect.ts';
import { guessTargets } from './guess-targets.ts';
import { STOP_WORDS, MONEY_WORDS, splitToolName, SERVICE_COMPUTED_WORDS } from './vocabulary.ts';

/** One key of a tool's entry, and why it was chosen. */
export interface Guess {
  readonly setting: ToolEntry;
  readonly reason: string;
}

export interface ToolDraft {
  readonly name: string;
  readonly description: string;
  readonly guesses: readonly Guess[];
  /** Settings that only the owner can decide on. They are no part of the policy. */
  readonly suggestions: readonly Guess[];
}

export interface Draft {
  readonly agentId: string;
  readonly tools: readonly ToolDraft[];
  readonly budget: { readonly maxSteps?: number; readonly maxLoopsPerPhase: number };
  /** Tools whose names a policy would read as something else, so that they stay blocked. */
  readonly omittedToolNames: readonly string[];
  readonly knownSuggestions?: readonly { readonly value: string; readonly reason: string }[];
}

const BUDGET = { maxSteps: 100, maxLoopsPerPhase: 10 };
// A proxy sees no user turns, so its run lasts until the client is idle, however many tasks that takes.
const PROXY_BUDGET = { maxLoopsPerPhase: 10 };

/** Infers a policy from the tools' names, descriptions, schemas and annotations. */
export function draftPolicy(
  tools: readonly DescribedTool[],
  agentId = deriveAgentId(tools),
  { isForProxy = false } = {},
): Draft {
  const isUsable = ({ name }: DescribedTool): boolean =>
    !name.includes('*') && name !== '__proto__';
  return {
    agentId,
    tools: removeDefaultHints(tools).filter(isUsable).map(draftTool),
    budget: isForProxy ? PROXY_BUDGET : BUDGET,
    omittedToolNames: tools.filter((tool) => !isUsable(tool)).map(({ name }) => name),
  };
}

// Agents with one id share paused runs, conversations and totals, so no fixed default will do.
function deriveAgentId(tools: readonly DescribedTool[]): string {
  const names = tools.map(({ name }) => name).sort();
  return `agent-${hash('sha256', JSON.stringify(names)).slice(0, 8)}`;
}

export function toConfig({ agentId, tools, budget }: Draft): GateConfig {
  const toToolEntry = ({ guesses }: ToolDraft): ToolEntry =>
    Object.assign({}, ...guesses.map(({ setting }) => setting)) as ToolEntry;
  return {
    agentProfile: { agentId, allowedTools: tools.map(({ name }) => name), resourceBudget: budget },
    tools: Object.fromEntries(tools.map((tool) => [tool.name, toToolEntry(tool)])),
  };
}

function draftTool(tool: DescribedTool): ToolDraft {
  const members = describeArguments(tool.parameters);
  const leaves = listLeafArguments(members ?? []);
  const { action, evidence } = guessEffect(tool, leaves);
  const effect: Effect = action === undefined || action === 'run' ? 'send' : action;
  const reason =
    action === undefined
      ? 'nothing says what it does, so it is treated with care'
      : `from ${evidence}${action === 'run' ? ', it does whatever its input says' : ''}`;
  const guesses: Guess[] = [{ setting: { effect }, reason }];
  const suggestions: Guess[] = [];

  // With no list of targets every argument is one, which is right for those that cannot be named.
  if (effect !== 'read' && members && leaves.every(({ name }) => isPath(name))) {
    const targets = guessTargets(action, leaves);
    const others = leaves.map(({ name }) => name).filter((name) => !targets.includes(name));
    const reason = others.length > 0 ? `not ${others.join(', ')}` : 'all of its arguments';
    guesses.push({ setting: { targets }, reason });
  }
  if (effect === 'read' && !tool.kind && members?.length === 0 && hasServiceComputedResult(tool))
    guesses.push({ setting: { trust: 'all' }, reason: 'the service works this out by itself' });

  const money = leaves.find(
    ({ name, types }) =>
      MONEY_WORDS.has(getLastWord(name)) && /^(?:number|integer)$/.test(types.join()),
  );
  if (money && effect !== 'read' && /^[\w.]+$/.test(money.name)) {
    const askWhen = { [money.name]: { type: 'number', exclusiveMinimum: 100 } } as const;
    suggestions.push({ setting: { askWhen }, reason: 'nothing else limits the amount' });
  }
  if (action === 'run')
    suggestions.push({ setting: { askWhen: 'always' }, reason: 'or give it a contract' });
  return { name: tool.name, description: tool.description, guesses, suggestions };
}

const isPath = (name: string): boolean => !name.split('.').some((part) => ['', '*'].includes(part));

/** One unfamiliar word, in the name or the description, may stand for text that others wrote. */
function hasServiceComputedResult({ name, description }: DescribedTool): boolean {
  const filterSignificantWords = (words: readonly string[]): string[] =>
    words
      // The current day is a date, and "my day" is an agenda.
      .map((word, at) => (word === 'day' && words[at - 1] === 'current' ? 'date' : word))
      .filter((word) => !STOP_WORDS.has(word));
  const named = filterSignificantWords(splitToolName(name));
  const described = filterSignificantWords(description.toLowerCase().match(/\p{L}+/gu) ?? []);
  return (
    named.length > 0 && [...named, ...described].every((word) => SERVICE_COMPUTED_WORDS.has(word))
  );
}
