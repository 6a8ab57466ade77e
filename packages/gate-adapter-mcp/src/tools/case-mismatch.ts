import type { Finding } from '@guarded-agents/gate-core';
import { isPlainObject } from '@guarded-agents/gate-core/internal';
import type { ProxyContext } from '../connection/proxy-context.ts';
import { toFields } from '../protocol/messages.ts';

const NAMING_KEYS = ['args', 'askWhen', 'contract', 'rules', 'targets'];

// Upper case first, so that "ſ" and the Kelvin sign fold to "s" and "k", as they do in Go.
export const foldCase = (name: string): string => name.toUpperCase().toLowerCase();

/** Whether some rule may read this tool's arguments by their names. */
export function hasNamedArguments(
  { enforcement, settings }: ProxyContext,
  toolName: string,
): boolean {
  return (
    enforcement.policy.barriers !== undefined ||
    settings.shared.contracts !== undefined ||
    enforcement.monitor.tools.all(toolName).some((entry) => NAMING_KEYS.some((key) => key in entry))
  );
}

/**
 * A block for an argument that differs from a declared one only in case. Servers in Go and .NET
 * may read `PATH` as `path`, while a rule on `path` would never see it.
 */
export function findArgumentCaseMismatch(value: unknown, schema: unknown): Finding | undefined {
  const { properties, items } = toFields(schema);
  if (Array.isArray(value) && items !== undefined) {
    for (const item of value) {
      const finding = findArgumentCaseMismatch(item, items);
      if (finding) return finding;
    }
  }
  if (!isPlainObject(value) || !isPlainObject(properties)) return undefined;
  for (const key of Object.keys(value)) {
    const finding = Object.hasOwn(properties, key)
      ? findArgumentCaseMismatch(value[key], properties[key])
      : findCaseVariant(key, Object.keys(properties));
    if (finding) return finding;
  }
  return undefined;
}

function findCaseVariant(key: string, declared: readonly string[]): Finding | undefined {
  const given = foldCase(key);
  const expected = declared.find((name) => foldCase(name) === given);
  if (expected === undefined) return undefined;
  const reason = `The argument "${key}" must be spelt "${expected}".`;
  return { stage: 'contracts', rule: 'spelling', decision: 'block', reason };
}
