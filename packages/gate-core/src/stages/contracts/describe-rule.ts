import type { JsonType, ValueRule } from '../../policy/value-rule.ts';

const TYPE_WORDS: Record<JsonType, string> = {
  string: 'text',
  number: 'a number',
  integer: 'a whole number',
  boolean: 'true or false',
  null: 'null',
  array: 'a list',
  object: 'an object',
};

const KEYWORD_WORDS: Partial<Record<string, string>> = {
  enum: 'one of #',
  const: 'equal to #',
  minimum: 'at least #',
  maximum: 'at most #',
  exclusiveMinimum: 'greater than #',
  exclusiveMaximum: 'less than #',
  multipleOf: 'a multiple of #',
  minLength: 'at least # characters long',
  maxLength: 'at most # characters long',
  pattern: 'matching #',
  format: 'in the format #',
  minItems: 'of at least # items',
  maxItems: 'of at most # items',
};

/** A rule in words, as in "a number, greater than 0, at most 500". It never quotes a call's value. */
export function describeRule(rule: ValueRule): string {
  const { type, title: _title, description, ...constraints } = rule;
  const listsValues = 'enum' in constraints || 'const' in constraints;
  const types = listsValues ? [] : [type ?? []].flat().map((name) => TYPE_WORDS[name]);
  const phrases = Object.entries(constraints).map(([keyword, value]) =>
    (KEYWORD_WORDS[keyword] ?? `meeting ${keyword}: #`).replace('#', () => JSON.stringify(value)),
  );
  const words = [types.join(' or '), ...phrases].filter(Boolean).join(', ') || 'present';
  return description ? `${words} (${description})` : words;
}
