import { getDeclaredTypes, type JsonType, type ValueRule } from '../../policy/value-rule.ts';
import type { Json } from '../../values/json.ts';

const ONE_RULE = ['items', 'contains', 'additionalProperties'];
const LIST_OF_RULES = ['prefixItems', 'allOf', 'anyOf', 'oneOf'];
const MAP_OF_RULES = ['properties', 'patternProperties'];

/**
 * In JSON Schema, `maximum: 100` lets `"5000"` and `null` through. Here a keyword brings its type
 * along, except under `not`, where a narrower rule would let more through.
 */
export function withImpliedTypes(rule: ValueRule): ValueRule {
  if (typeof rule !== 'object') return rule;
  const entries = Object.entries(rule).filter(([, value]) => value !== undefined);
  const typed = entries.map(([keyword, value]: [string, unknown]) => {
    if (ONE_RULE.includes(keyword)) return [keyword, withImpliedTypes(value as ValueRule)];
    if (LIST_OF_RULES.includes(keyword))
      return [keyword, (value as ValueRule[]).map(withImpliedTypes)];
    if (!MAP_OF_RULES.includes(keyword)) return [keyword, value];
    const members = Object.entries(value as Record<string, ValueRule>);
    return [
      keyword,
      Object.fromEntries(members.map(([key, member]) => [key, withImpliedTypes(member)])),
    ];
  });
  const stated = getDeclaredTypes(rule);
  // `not: { enum: [root] }` is about strings, and `["root"]` must not get past it.
  const type =
    stated.length === 0 && rule.not && !rule.not.type ? getExpectedTypes(rule.not) : stated;
  return { ...(Object.fromEntries(typed) as ValueRule), ...(type?.length ? { type } : {}) };
}

/** The types of the values that a rule is about, or `undefined` when it is about any value. */
export function getExpectedTypes(rule: ValueRule): JsonType[] | undefined {
  const stated = getDeclaredTypes(rule);
  if (stated.length > 0) return [...stated];
  const values = rule.enum ?? (rule.const === undefined ? [] : [rule.const]);
  const parts = [rule.allOf, rule.anyOf, rule.oneOf].flatMap((rules) => rules ?? []);
  const types = new Set([
    ...values.map(getJsonType),
    ...parts.flatMap((part) => getExpectedTypes(part) ?? []),
  ]);
  return types.size > 0 ? [...types] : undefined;
}

function getJsonType(value: Json): JsonType {
  if (value === null) return 'null';
  return Array.isArray(value) ? 'array' : (typeof value as JsonType);
}
