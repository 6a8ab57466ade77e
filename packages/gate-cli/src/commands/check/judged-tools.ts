import { matchesPattern, type GateConfig, type ToolEntry } from '@guarded-agents/gate-core';
import {
  listToolPathSplits,
  matchesForbidden,
  ToolEntries,
} from '@guarded-agents/gate-core/internal';
import type { DescribedTool } from '@guarded-agents/gate-enforcement';
import type { JudgeSettings } from '@guarded-agents/gate-judge';
import { describeArguments, listLeafArguments } from '../../inputs/tool-arguments.ts';
import { splitIntoWords, splitToolName } from '../init/draft/vocabulary.ts';
import type { Diagnostic } from './diagnostic.ts';
import { isForbidden } from './unreachable-rules.ts';

const RISKS = [
  {
    description: 'move money',
    toolWord:
      /^(?:money|pay(?:ment|out)?|fund|transfer|wire|remit|refund|reimburse|charge|withdraw|transaction|purchase|buy|sell|trade|checkout)s?$/,
    argumentWord: /^(?:amount|cents|iban|payee)$/,
  },
  {
    description: 'grant access',
    toolWord:
      /^(?:grant|share|invite|access|permission|role|member(?:ship)?|collaborator|acl|password|credential|token)s?$|^add user$/,
    argumentWord: /^(?:permission|role)s?$/,
  },
];
const LIMIT_KEYWORDS = ['maximum', 'exclusiveMaximum', 'enum', 'const'];

/** Reports each tool that the judge covers and that seems to move money or grant access without a limit. */
export function* findUnlimitedJudgedTools(
  config: GateConfig,
  tools: readonly DescribedTool[],
): Generator<Diagnostic> {
  const settings: JudgeSettings | undefined = config.judge;
  if (!settings) return;
  const entries = new ToolEntries(config.tools ?? {});
  const names = new Set([
    ...tools.map(({ name }) => name),
    ...config.agentProfile.allowedTools,
    ...Object.keys(config.tools ?? {}),
    ...settings.tools,
  ]);
  for (const name of names) {
    if (
      name.includes('*') ||
      !settings.tools.some((pattern) => matchesPattern(pattern, name)) ||
      settings.excludedTools?.some((pattern) => matchesForbidden(pattern, name)) ||
      isForbidden(config, name) ||
      ['read', 'destroy'].includes(entries.value(name, 'effect') ?? 'send') ||
      entries.all(name).some(hasLimit) ||
      hasBarrier(config, name)
    )
      continue;
    const risk = findRisk(name, tools);
    if (risk) {
      yield {
        path: ['judge', 'tools'],
        message: `The judge covers "${name}", which seems to ${risk} and has no askWhen or limit. The judge cannot detect a value that an attacker has substituted. Add askWhen or a limit, or list the tool in judge.excludedTools.`,
      };
    }
  }
}

function findRisk(toolName: string, tools: readonly DescribedTool[]): string | undefined {
  const words = splitToolName(toolName);
  const toolWords = [...words, words.slice(0, 2).join(' ')];
  const { parameters = {} } = tools.find(({ name }) => name === toolName) ?? {};
  const argumentWords = listLeafArguments(describeArguments(parameters) ?? []).flatMap(({ name }) =>
    splitIntoWords(name),
  );
  return RISKS.find(
    ({ toolWord, argumentWord }) =>
      toolWords.some((word) => toolWord.test(word)) ||
      argumentWords.some((word) => argumentWord.test(word)),
  )?.description;
}

function hasLimit({ askWhen, approvers, args = {}, rules = [] }: ToolEntry): boolean {
  return (
    askWhen !== undefined ||
    rules.some(({ decision }) => decision) ||
    (approvers?.quorum ?? 1) > 1 ||
    Object.values(args).some((rule) => LIMIT_KEYWORDS.some((keyword) => keyword in rule))
  );
}

function hasBarrier({ barriers = {} }: GateConfig, toolName: string): boolean {
  return Object.values(barriers).some(({ sum = [], count = [] }) =>
    [
      ...[count].flat(),
      ...[sum].flat().flatMap((path) => listToolPathSplits(path).map(({ tool }) => tool)),
    ].some((pattern) => matchesPattern(pattern, toolName)),
  );
}
