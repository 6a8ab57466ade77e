import type { HistoryItem } from './history-item.ts';

type Part = { readonly type?: string; readonly text?: string; readonly data?: string };

/** The fields of all item types. Each is read only for a type that has it. */
interface ItemFields extends Record<'type' | 'callId' | 'name' | 'arguments', string> {
  readonly role?: string;
  readonly content: string | readonly Part[];
  readonly namespace?: string;
  readonly output?: unknown;
}

const PART_TYPE = /^(input_)?(text|image|file)$/;
const RESULT_TYPE = /^((function|computer)_call_result|(shell|apply_patch)_call_output)$/;
/** The model's other requests, its reasoning, and tool definitions. */
const IGNORED_TYPE =
  /^((computer|shell|apply_patch|tool_search)_call|tool_search_output|program|reasoning)$/;

/**
 * Converts one item of an OpenAI Agents SDK history to the text, results and calls that it contains.
 * @param item An item of `result.history`, a session or a run's input.
 * A system message becomes `instructions`. The caller decides whether it is trusted.
 * @returns An `unknown` entry for content that has no text, such as a file or a hosted tool's result.
 */
export function readOpenAiItem(item: object): HistoryItem[] {
  const { role, content, type, callId, name, namespace, ...rest } = item as ItemFields;
  if (role !== undefined) {
    const parts = typeof content === 'string' ? [{ text: content }] : content;
    const text = parts.flatMap((part) => part.text ?? []).join('\n');
    if (role === 'assistant') return [{ role, text }];
    const message: HistoryItem = { role: role === 'user' ? role : 'instructions', text };
    if (parts.every((part) => part.text !== undefined)) return [message];
    return [message, { role: 'unknown', origin: 'an image, file or recording in the input' }];
  }
  if (type === 'function_call') {
    const toolName = namespace ? `${namespace}/${name}` : name;
    return [{ role: 'call', callId, toolName, input: rest.arguments }];
  }
  if (IGNORED_TYPE.test(type)) return [];
  if (!RESULT_TYPE.test(type)) return [{ role: 'unknown', origin: `a ${type} in the history` }];
  return [{ role: 'tool', callId, output: formatOutput(rest.output ?? '') }];
}

/**
 * Returns the same text for a handler's output and for the result item of an OpenAI Agents history.
 * @param output A string, content parts, a screenshot or any other value.
 * @param stringify Formats any other value.
 */
export function formatOutput(
  output: unknown,
  stringify: (value: unknown) => string = JSON.stringify,
): string {
  if (typeof output === 'string') return output;
  const parts = (Array.isArray(output) ? output : [output]) as (Part | null | undefined)[];
  if (parts[0]?.type === 'computer_screenshot') return parts[0].data ?? '';
  if (!isContentOutput(output)) return stringify(output);
  return parts.map((part) => part?.text ?? '').join('\n');
}

/**
 * Whether the OpenAI Agents SDK passes a handler's output to the model as content parts.
 * @param output Any value that a handler returned.
 */
export function isContentOutput(output: unknown): boolean {
  const parts = [output].flat() as (Part | null | undefined)[];
  return parts.length > 0 && parts.every((part) => PART_TYPE.test(String(part?.type)));
}
