import { stringifyJson } from '@guarded-agents/gate-core/internal';
import type { TranscriptItem } from '../state/transcript.ts';

/** A LangChain message, independent of the form that it was given in. */
export interface LangChainMessage {
  readonly role: 'user' | 'system' | 'assistant' | 'tool' | 'other';
  readonly content: unknown;
  /** The concatenated text blocks of `content`. */
  readonly text: string;
  /** The blocks and annotations that neither the user typed nor the model wrote. */
  readonly attachments: readonly unknown[];
  readonly calls: readonly {
    readonly id?: string;
    readonly name: string;
    readonly args?: object;
  }[];
  /** For a tool result: the id of its call, the tool's name, and whether it reports an error. */
  readonly callId: string;
  readonly toolName: string;
  readonly isError: boolean;
}

type Fields = Record<string, unknown>;

const ROLES: [LangChainMessage['role'], RegExp][] = [
  ['user', /^(human|user)$/],
  ['system', /^(system|developer)$/],
  ['assistant', /^(ai|assistant)$/],
  ['tool', /^tool$/],
];
const TEXT_BLOCK = /^(input_)?text$/;
const MODEL_BLOCK =
  /^((redacted_)?thinking|reasoning|tool_(use|call)|invalid_tool_call|function_?call|input_json)/i;
// The keys under which providers return the output of their own tools.
const PROVIDER_KEY = /^(tool_outputs|annotations|citations|search_results|groundingMetadata)$/;

/**
 * Parses LangChain messages: instances, their `JSON.stringify` form, role objects, tuples and strings.
 *
 * @param source - A list of messages, a string, or a state or prompt value with `messages`.
 */
export function parseMessages(source: unknown): LangChainMessage[] {
  const list =
    typeof source === 'string' || Array.isArray(source) ? source : toFields(source).messages;
  return [list ?? []].flat().flatMap(parseMessage);
}

function parseMessage(message: unknown): LangChainMessage | [] {
  if (typeof message === 'string') return parseMessage(['user', message]);
  if (Array.isArray(message))
    return parseMessage({ type: message[0], content: message[1] } as Fields);
  const { lc, id, kwargs } = toFields(message);
  const isSerialized = lc === 1 && Array.isArray(id);
  const fields = toFields(isSerialized ? kwargs : message);
  const type = isSerialized
    ? String(id.at(-1))
        .replace(/Message(Chunk)?$/, '')
        .toLowerCase()
    : (fields.role ?? fields.type);
  if (typeof type !== 'string' || type === 'remove') return [];
  const content = fields.content ?? '';
  let text = '';
  const otherBlocks: unknown[] = [];
  const annotations = listProviderOutput(toFields(fields.additional_kwargs));
  for (const block of Array.isArray(content) ? (content as unknown[]) : [content]) {
    const blockFields = toFields(block);
    const blockType = String(blockFields.type);
    if (typeof block === 'string') text += block;
    else if (TEXT_BLOCK.test(blockType)) {
      text += (blockFields.text as string | undefined) ?? '';
      annotations.push(...listProviderOutput(blockFields));
    } else if (!MODEL_BLOCK.test(blockType)) otherBlocks.push(blockFields);
  }
  return {
    role: ROLES.find(([, pattern]) => pattern.test(type))?.[0] ?? 'other',
    content,
    text,
    attachments: [...otherBlocks, ...annotations],
    calls: (fields.tool_calls ?? []) as LangChainMessage['calls'],
    callId: (fields.tool_call_id ?? '') as string,
    toolName: (fields.name ?? '') as string,
    isError: fields.status === 'error',
  };
}

function listProviderOutput(fields: Fields): unknown[] {
  return Object.keys(fields).flatMap((key) => (PROVIDER_KEY.test(key) ? (fields[key] ?? []) : []));
}

const toFields = (value: unknown): Fields => Object(value) as Fields;

/**
 * Converts a LangChain message to the items that `run.read` takes. System text becomes dynamic instructions.
 *
 * @param message - A result of `parseMessages`.
 * @param held - True unless the user or the host supplied `message` as this run's input.
 */
export function toTranscriptItems(message: LangChainMessage, held = false): TranscriptItem[] {
  const { role, text, callId, content, attachments } = message;
  if (role === 'tool') return [{ role, callId, output: content }];
  const item: TranscriptItem =
    role === 'system'
      ? { role: 'dynamic-instructions', text }
      : { role: role === 'other' ? 'user' : role, text, held: held || role === 'other' };
  if (attachments.length === 0) return [item];
  if (role !== 'assistant')
    return [item, { role: 'unknown', origin: 'a file or an image in the input' }];
  return [
    item,
    { role: 'outsider', text: stringifyJson(attachments), origin: "a provider's tool" },
  ];
}
