import { AdapterError, type JsonObject } from '@guarded-agents/gate-core';
import { isPlainObject } from '@guarded-agents/gate-core/internal';
import type { GraphConfig } from '../compat/graph.ts';

const GROUPS = ['configurable', 'context'] as const;
const SECRET = /api.?key|secret|token|passw|auth|credential|cookie|private.?key|access.?key/i;
const FRAMEWORK_KEY = /^(__|checkpoint_)/;

/** The options of a paused run that its tools may read, which no checkpoint holds. */
export type SavedOptions = {
  readonly recursionLimit?: number;
  readonly configurable?: JsonObject;
  readonly context?: JsonObject;
  /** Live objects and secrets are not stored. These are their paths, as `[group, key]`. */
  readonly omitted: readonly (readonly string[])[];
};

export function saveOptions(config: GraphConfig): SavedOptions {
  const omitted: string[][] = [];
  const [configurable, context] = GROUPS.map((group) => {
    const values = config[group];
    if (!isPlainObject(values)) {
      if (values !== undefined) omitted.push([group]);
      return undefined;
    }
    const stored = Object.entries(values).filter(([key, value]) => {
      if (value === undefined || (group === 'configurable' && FRAMEWORK_KEY.test(key)))
        return false;
      return isStorable(key, value) || void omitted.push([group, key]);
    });
    return Object.fromEntries(stored) as JsonObject;
  });
  return { recursionLimit: config.recursionLimit, configurable, context, omitted };
}

/** Merges `overrides` into the saved options. It throws if an omitted option is not supplied again. */
export function restoreOptions(saved: SavedOptions, overrides: GraphConfig = {}): GraphConfig {
  const missing = saved.omitted.filter(
    (path) =>
      path.reduce<unknown>((owner, key) => Reflect.get(Object(owner) as object, key), overrides) ===
      undefined,
  );
  if (missing.length > 0) {
    throw new AdapterError(
      `The run was started with ${missing.map((path) => path.join('.')).join(', ')}, and GATE stores no secret or live object. Pass that again in the options of resume().`,
    );
  }
  const canMerge =
    saved.context && (overrides.context === undefined || isPlainObject(overrides.context));
  return {
    ...(saved.recursionLimit !== undefined && { recursionLimit: saved.recursionLimit }),
    ...overrides,
    ...(canMerge && { context: { ...saved.context, ...(overrides.context as object) } }),
    configurable: { ...saved.configurable, ...overrides.configurable },
  };
}

function isStorable(key: string, value: unknown, depth = 0): boolean {
  if (typeof value === 'string') return !SECRET.test(key);
  if (value === null || typeof value === 'boolean' || Number.isFinite(value)) return true;
  if (depth > 20 || SECRET.test(key) || !(Array.isArray(value) || isPlainObject(value)))
    return false;
  return Object.entries(value).every(
    ([inner, item]) => item === undefined || isStorable(inner, item, depth + 1),
  );
}
