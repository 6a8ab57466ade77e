import { findSecrets, isPlainObject } from '@guarded-agents/gate-core/internal';
import { unescape } from 'node:querystring';
import { throwViolation } from '../common/violation.ts';

const MAX_CHARACTERS = 16_000_000;
const MAX_VALUES = 1_000_000;
const MAX_DEPTH = 200;

export interface SecretLocation {
  /** In words, as in "a GitHub token". */
  readonly kind: string;
  /** The keys that lead to it. None of them holds a secret. */
  readonly path: string[];
}

/** The first credential in a value's texts, keys and bytes. */
export function searchForSecret(root: unknown): SecretLocation | undefined {
  const seen = new Set<object>();
  let characters = 0;
  let values = 0;

  const searchText = (text: string, key = ''): SecretLocation | undefined => {
    if ((characters += text.length) > MAX_CHARACTERS)
      throwViolation('size', `has more than ${MAX_CHARACTERS} characters`);
    // Some credentials are known by the name that stands before them.
    const kind =
      findSecrets(key ? `${key}: ${text}` : text)[0]?.kind ??
      (text.includes('%') ? findSecrets(unescape(text))[0]?.kind : undefined);
    return kind === undefined ? undefined : { kind, path: [] };
  };

  const searchValue = (value: unknown, key: string, depth: number): SecretLocation | undefined => {
    if (++values > MAX_VALUES) throwViolation('size', `has more than ${MAX_VALUES} values`);
    if (typeof value === 'string') return searchText(value, key);
    if (typeof value !== 'object' || value === null || seen.has(value)) return undefined;
    if (depth > MAX_DEPTH) throwViolation('size', `has more than ${MAX_DEPTH} levels`);
    seen.add(value);
    if (ArrayBuffer.isView(value) || value instanceof ArrayBuffer) {
      if (value.byteLength > MAX_CHARACTERS)
        throwViolation('size', `has more than ${MAX_CHARACTERS} bytes`);
      return searchText(new TextDecoder().decode(value as Uint8Array), key);
    }
    for (const [name, member] of listMembers(value)) {
      const isNamed = typeof name === 'string';
      const inName = isNamed ? undefined : searchValue(name, '', depth + 1);
      if (inName) return inName;
      const found = searchValue(member, isNamed ? name : key, depth + 1);
      // A text was searched together with its name.
      const inKey = isNamed && (found || typeof member !== 'string' || name.includes('%'));
      const inOwnName = inKey ? searchText(name) : undefined;
      if (inOwnName) return inOwnName;
      if (!found) continue;
      if (typeof name !== 'object' && name !== undefined)
        found.path.unshift(String(name as string));
      return found;
    }
    // As in a list of headers, where the name tells what the value is.
    return isPair(value) ? searchText(value[1], value[0]) : undefined;
  };
  return searchValue(root, '', 0);
}

const isPair = (value: object): value is [string, string] =>
  Array.isArray(value) && value.length === 2 && value.every((item) => typeof item === 'string');

function listMembers(value: object): Iterable<readonly [unknown, unknown]> {
  const isPlain = isPlainObject(value);
  if (!isPlain) {
    if (Array.isArray(value) || value instanceof Map) return value.entries();
    if (value instanceof Set) return [...value].entries();
    if (value instanceof Headers || value instanceof URLSearchParams || value instanceof FormData)
      return value.entries();
  }
  const { next, then, toJSON } = value as Record<string, unknown>;
  const isLazy =
    Symbol.asyncIterator in value || typeof next === 'function' || typeof then === 'function';
  if (isLazy || (!isPlain && (value instanceof Response || value instanceof Blob)))
    throwViolation('type', 'holds a stream or a promise, which cannot be searched');
  const members: [unknown, unknown][] = Object.entries(value);
  if (value instanceof Error) members.push(['message', value.message], ['cause', value.cause]);
  if (typeof toJSON === 'function') members.push([undefined, toJSON.call(value)]);
  return members;
}
