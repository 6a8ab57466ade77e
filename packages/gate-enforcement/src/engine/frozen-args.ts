import type { ToolArgs } from '@guarded-agents/gate-core';
import { isDeepEqual, isPlainObject } from '@guarded-agents/gate-core/internal';

const MAX_ARGUMENT_DEPTH = 100;
const MAX_ARGUMENT_VALUES = 1_000_000;
const MAX_ARGUMENT_CHARACTERS = 32_000_000;

export class ArgumentsTooLargeError extends Error {}

/** A read-only copy for stages, approvers and the log, so that none can change what the handler receives. */
export function freezeArguments(toolArgs: ToolArgs): ToolArgs {
  return copyValue(toolArgs, 1, { values: 0, characters: 0 }) as ToolArgs;
}

/** Whether a value still equals its frozen copy. */
export function matchesCopy(value: unknown, copied: unknown): boolean {
  try {
    return isEqualToCopy(value, copied);
  } catch {
    return false;
  }
}

function isEqualToCopy(value: unknown, copied: unknown): boolean {
  if (Object.is(value, copied)) return true;
  if (Array.isArray(copied)) {
    const hasSameLength = Array.isArray(value) && value.length === copied.length;
    return hasSameLength && copied.every((item, index) => isEqualToCopy(value[index], item));
  }
  if (!isPlainObject(copied) || !isPlainObject(value)) {
    const recopied = freezeArguments(value as ToolArgs);
    // What is never copied must be identical.
    return recopied !== value && isDeepEqual(recopied, copied);
  }
  const keys = Object.keys(value);
  for (const key of keys)
    if (!Object.hasOwn(copied, key) || !isEqualToCopy(value[key], copied[key])) return false;
  return keys.length === Object.keys(copied).length;
}

interface Size {
  values: number;
  characters: number;
}

function addCharacters(size: Size, characters: number): void {
  if ((size.characters += characters) > MAX_ARGUMENT_CHARACTERS)
    throwLimitError(`${MAX_ARGUMENT_CHARACTERS} characters`);
}

function copyValue(value: unknown, depth: number, size: Size): unknown {
  if (++size.values > MAX_ARGUMENT_VALUES) throwLimitError(`${MAX_ARGUMENT_VALUES} values`);
  if (typeof value === 'string') addCharacters(size, value.length);
  if (typeof value !== 'object' || value === null) return value;
  if (depth > MAX_ARGUMENT_DEPTH) throwLimitError(`${MAX_ARGUMENT_DEPTH} levels of nesting`);
  if (Array.isArray(value) || !isPlainObject(value)) return copyInstance(value, depth, size);
  // Spreading keeps an own "__proto__" key as data, and assigning to an own key stays so.
  const record = { ...value };
  for (const key of Object.keys(record)) {
    addCharacters(size, key.length);
    const member = record[key];
    const copied = copyValue(member, depth + 1, size);
    if (typeof member === 'object') record[key] = copied;
  }
  return Object.freeze(record);
}

function copyInstance(value: object, depth: number, size: Size): unknown {
  const copyItem = (item: unknown): unknown => copyValue(item, depth + 1, size);
  if (Array.isArray(value)) return Object.freeze(Array.from(value, copyItem));
  if (value instanceof Date) return new Date(value);
  if (value instanceof URL) return new URL(value);
  if (value instanceof Set) return new Set(Array.from(value, copyItem));
  if (value instanceof Map)
    return new Map(Array.from(value, ([key, item]) => [copyItem(key), copyItem(item)]));
  if (value instanceof Uint8Array) {
    addCharacters(size, value.length);
    return Uint8Array.prototype.slice.call(value);
  }
  // Other instances come from the host's own code, and a copy would lose their private fields.
  return value;
}

function throwLimitError(limit: string): never {
  throw new ArgumentsTooLargeError(`The arguments exceed the limit of ${limit}.`);
}
