import { isPlainObject, type Json, type JsonObject } from '../../../values/json.ts';
import { MAX_RESULT_DEPTH, stringifyResult } from '../../../values/result-shape.ts';

/** A result, whichever way its framework wrapped it: JSON in a string, MCP content or structured content. */
export interface ResultParts {
  /** Several parts become a list, to whose items a path applies. */
  readonly data: Json;
  /** What came beside the data, such as a file's text. Its author may have shaped it like the data. */
  readonly documents: readonly Json[];
  /** An MCP server reports a failure in a result. */
  readonly failed: boolean;
}

const TEXT_BLOCKS: readonly unknown[] = ['text', 'input_text', 'output_text'];
const OUTPUT_KINDS: readonly unknown[] = ['text', 'json', 'content'];
const ENVELOPE_KEYS = ['type', 'isError', 'annotations', '_meta', 'providerData', 'resultType'];
const isBlock = (value: unknown): boolean => isPlainObject(value) && typeof value.type === 'string';
const isText = (value: unknown): value is { text: string } =>
  isPlainObject(value) && TEXT_BLOCKS.includes(value.type) && typeof value.text === 'string';

export function parseResultParts(text: string): ResultParts {
  const documents: Json[] = [];
  let failed = false;

  const unwrap = (value: Json | undefined, depth: number, hasTextSibling = false): Json => {
    if (depth > MAX_RESULT_DEPTH) return value ?? null;
    if (typeof value === 'string') {
      const data = parseJsonText(value);
      return typeof data === 'string' ? data : unwrap(data, depth + 1);
    }
    if (Array.isArray(value)) {
      const hasText = hasTextSibling || value.some(isText);
      const items = value.map((item: Json) => unwrap(item, depth + 1, hasText));
      // If several blocks hold JSON, nothing shows which is the record and which imitates it.
      if (value.filter((item) => hasJsonText(item, hasText)).length < 2) return items;
      documents.push(items);
      return [];
    }
    if (!isPlainObject(value)) return value ?? null;
    failed ||= value.isError === true;
    const payload = getEnvelopePayload(value, hasTextSibling, (document) =>
      documents.push(unwrap(document, depth + 1)),
    );
    return payload === undefined ? value : unwrap(payload, depth + 1);
  };

  return { data: unwrap(text, 0), documents, failed };
}

/** What an envelope holds. An object with a key that no envelope has is a record, and stays whole. */
function getEnvelopePayload(
  envelope: JsonObject,
  hasTextSibling: boolean,
  addDocument: (document: Json) => void,
): Json | undefined {
  const { type, value, content, structuredContent, resource } = envelope;
  const hasOnlyKeys = (...keys: string[]): boolean =>
    Object.keys(envelope).every((key) => keys.includes(key) || ENVELOPE_KEYS.includes(key));
  if (isText(envelope) && hasOnlyKeys('text')) return envelope.text;
  if (OUTPUT_KINDS.includes(type) && hasOnlyKeys('value')) return value;
  if (type === 'resource' && isPlainObject(resource) && hasOnlyKeys('resource')) {
    const { text: body, mimeType: _mimeType, ...rest } = resource as JsonObject;
    if (body === undefined) return undefined;
    if (hasTextSibling) addDocument(body);
    return hasTextSibling ? rest : [body, rest];
  }
  if (!Array.isArray(content) || !content.every(isBlock)) return undefined;
  if (!hasOnlyKeys('content', 'structuredContent')) return undefined;
  if (!isPlainObject(structuredContent)) return [...(content as Json[]), structuredContent ?? null];

  // MCP's Python SDK puts what is no object under `result`, and gives each item a block.
  const { result } = structuredContent as JsonObject;
  const copies = new Set([structuredContent, result, ...[result].flat()].map(canonicalizeJson));
  const data: Json[] = [structuredContent as JsonObject];
  for (const block of content as Json[]) {
    if (isText(block) && copies.has(canonicalizeJson(block.text) ?? ''))
      data.push(parseJsonText(block.text));
    else addDocument(block);
  }
  return data;
}

/** Whether an array item is a string or a content block whose text is a JSON object or array. */
function hasJsonText(item: unknown, hasTextSibling: boolean): boolean {
  const block = isPlainObject(item) && item.type === 'resource' && !hasTextSibling && item.resource;
  const text = isText(item) ? item.text : isPlainObject(block) ? block.text : item;
  return typeof text === 'string' && parseJsonText(text) !== text;
}

const canonicalizeJson = (value: unknown): string | undefined =>
  stringifyResult(typeof value === 'string' ? parseJsonText(value) : value);

const STRING_OR_NUMBER = /"[^"\\]*(?:\\.[^"\\]*)*"|-?\d[\d.eE+-]*/g;
const LONG_INTEGER = /^-?\d{16,}$/;

/** The object or list that a text spells in JSON, or else the text. A long id keeps all its digits. */
export function parseJsonText(text: string): Json {
  if (!/^\s*[[{]/.test(text)) return text;
  try {
    const data = JSON.parse(text) as Json;
    if (!/\d{16}/.test(text)) return data;
    return JSON.parse(
      text.replace(STRING_OR_NUMBER, (token) => (LONG_INTEGER.test(token) ? `"${token}"` : token)),
    ) as Json;
  } catch {
    return text;
  }
}
