import { inspect } from 'node:util';
import { ConfigError, type ConfigIssue } from '@guarded-agents/gate-core';
import { suggestName } from '@guarded-agents/gate-core/internal';

/** The values that one field of a parameter accepts. */
export interface FieldRule {
  /** Completes "Expected …", as in `a positive integer`. */
  readonly expected: string;
  readonly isRequired?: boolean;
  isValid(value: unknown): boolean;
}

// An object that was passed by mistake, such as a user's record, may hold secrets.
const SHORT_VALUE = { depth: -1, maxStringLength: 40 };

export function validateKeys(
  value: object,
  valid: readonly string[],
  parent: string,
): ConfigIssue[] {
  return Object.keys(value)
    .filter((key) => !valid.includes(key))
    .map((key) => ({
      path: [parent, key],
      message: `Unknown key "${key}".${suggestName(key, valid)}`,
    }));
}

/**
 * @param parent - The name of the parameter that `fields` was passed as.
 * @throws ConfigError if a key of `fields` has no rule, or a value breaks its rule.
 */
export function assertFields(
  fields: object,
  rules: Readonly<Record<string, FieldRule>>,
  parent: string,
): void {
  const keys = Object.keys(rules);
  const issues = validateKeys(fields, keys, parent);
  for (const key of keys) {
    const rule = rules[key] as FieldRule;
    const value: unknown = Reflect.get(fields, key);
    if ((value === undefined && !rule.isRequired) || rule.isValid(value)) continue;
    const message = `Expected ${rule.expected}; received ${inspect(value, SHORT_VALUE)}.`;
    issues.push({ path: [parent, key], message });
  }
  if (issues.length > 0) throw new ConfigError(issues);
}
