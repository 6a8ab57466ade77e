import { homedir } from 'node:os';
import { isAbsolute, sep } from 'node:path';
import { isPlainObject } from '@guarded-agents/gate-core/internal';
import type { HookInput } from './hook-client.ts';

/** Names the type alone, since the value may be a result that must be withheld. */
export function createFieldError(name: string, expected: string, value: unknown): TypeError {
  const received = value === null ? 'null' : Array.isArray(value) ? 'an array' : typeof value;
  return new TypeError(`"${name}" must be ${expected}; received ${received}.`);
}

export function getString(input: HookInput, key: string): string {
  const value = input[key];
  if (typeof value !== 'string') throw createFieldError(key, 'a string', value);
  return value;
}

export function getOptionalString(input: HookInput, key: string): string | undefined {
  return input[key] == null ? undefined : getString(input, key);
}

export function getObject(input: HookInput, key: string): HookInput {
  const value = input[key];
  if (!isPlainObject(value)) throw createFieldError(key, 'an object', value);
  return value;
}

/** Keeps each `..`, because its meaning depends on symbolic links, which the contracts resolve. */
export function toAbsolutePath(path: string, cwd: string): string {
  if (path === '~' || path.startsWith('~/')) return homedir() + path.slice(1);
  if (isAbsolute(path)) return path;
  if (path === '' || path === '.') return cwd;
  return cwd.endsWith(sep) ? cwd + path : cwd + sep + path;
}
