export type Json = null | boolean | number | string | readonly Json[] | JsonObject;
export interface JsonObject {
  readonly [key: string]: Json | undefined;
}

export function isPlainObject(value: unknown): value is Record<string, unknown> {
  if (typeof value !== 'object' || value === null) return false;
  const prototype: unknown = Object.getPrototypeOf(value);
  // The last test admits objects of another realm, as under Jest.
  return prototype === Object.prototype || prototype === null || !Object.getPrototypeOf(prototype);
}

/** JSON text of any acyclic value, showing what `JSON.stringify` would drop or fail on. */
export function stringifyJson(value: unknown): string {
  // A replacer makes it several times slower, and plain data needs none.
  return (
    (isShallowJson(value, 0) ? JSON.stringify(value) : JSON.stringify(value, replaceNonJson)) ??
    'null'
  );
}

function isShallowJson(value: unknown, depth: number): boolean {
  if (typeof value === 'number') return Number.isFinite(value);
  if (typeof value !== 'object' || value === null) return typeof value !== 'bigint';
  if (depth > 8) return false;
  if (Array.isArray(value)) return value.every((item) => isShallowJson(item, depth + 1));
  if (!isPlainObject(value)) return false;
  for (const key in value) if (!isShallowJson(value[key], depth + 1)) return false;
  return true;
}

/** A value as it is stored, and shown to approvers. */
export function toJson(value: Readonly<Record<string, unknown>>): JsonObject;
export function toJson(value: unknown): Json;
export function toJson(value: unknown): Json {
  return JSON.parse(stringifyJson(value)) as Json;
}

function replaceNonJson(_key: string, value: unknown): unknown {
  if (typeof value === 'number') return Number.isFinite(value) ? value : String(value);
  if (typeof value === 'bigint') return String(value);
  if (typeof value !== 'object') return value;
  if (value instanceof Map || value instanceof Set) return [...value];
  return value instanceof RegExp || value instanceof Error ? String(value) : value;
}

/** Returns `undefined` if `text` is not JSON. */
export function parseJsonOrUndefined(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
