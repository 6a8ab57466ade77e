import { recall } from '../evaluation/memory.ts';
import type { ToolEntries } from '../policy/tool-entries.ts';
import type { AgentState } from '../run/agent-state.ts';
import type { ToolAction } from '../run/tool-action.ts';
import { toJson } from '../values/json.ts';
import { createLazy } from '../values/lazy.ts';
import { getValuesAtPath } from '../values/result-shape.ts';
import { listPrivatePaths, privateValues } from './private-values.ts';
import { listTexts } from './redact.ts';
import { listKeys, toAlphanumeric } from './value-index.ts';

const QUOTATION_LENGTH = 100;
const MIN_PREFIX_LENGTH = 4;

/**
 * Lists the values that `redact` must remove from `content` and cannot recognise by their format.
 *
 * @param content What is about to be logged or sent.
 * @param calls The calls that `content` describes. Findings may quote their secret and `private` arguments.
 * @param tools The policy's tool entries.
 * @param state Holds the private values that the conversation has read.
 */
export function collectSensitiveValues(
  content: unknown,
  calls: readonly Pick<ToolAction, 'toolName' | 'toolArgs'>[],
  tools: ToolEntries,
  state: Readonly<AgentState>,
): string[] {
  const groups: string[][] = [];
  for (const { toolName, toolArgs } of calls) {
    const args = toJson(toolArgs);
    listTexts(args, (secret) => groups.push(getValuesAtPath(secret, [])));
    for (const path of listPrivatePaths(tools, toolName))
      groups.push(getValuesAtPath(args, path.split('.')));
  }
  const { index, hasLostValues } = recall(privateValues, state);
  if (index.size === 0 && !hasLostValues && groups.length === 0) return [];
  const json = toJson(content);
  const text = listTexts(json).join('\n');
  // Once a private value is lost, any text may be that value.
  groups.push(
    hasLostValues ? getValuesAtPath(json, []) : index.findAll(text).map(({ key }) => key),
  );
  const values = [...new Set(groups.flat())];
  return [...values, ...findTruncatedValues(text, values)];
}

/** The prefixes of `values` that precede an ellipsis, where a stage truncated its quotation of an argument. */
function findTruncatedValues(text: string, values: readonly string[]): string[] {
  const listPrefixes = (key: string): string[] =>
    Array.from(key, (_, index) => key.slice(0, index + 1));
  const getPrefixes = createLazy(() => new Set(values.flatMap(listKeys).flatMap(listPrefixes)));
  const quotations = text.split('…').slice(0, -1);
  return quotations.flatMap((quotation) => {
    const tail = toAlphanumeric(quotation.slice(-QUOTATION_LENGTH));
    const suffixes = Array.from(tail.slice(MIN_PREFIX_LENGTH - 1), (_, index) => tail.slice(index));
    return suffixes.find((suffix) => getPrefixes().has(suffix)) ?? [];
  });
}
