import { loadFormats, loadRe2 } from '#engines';
import { z } from 'zod';
import type { Json } from '../values/json.ts';
import { createLazy } from '../values/lazy.ts';
import { suggestName } from './nearest-name.ts';

const JSON_TYPES = ['string', 'number', 'integer', 'boolean', 'null', 'array', 'object'] as const;
export type JsonType = (typeof JSON_TYPES)[number];

/** The JSON Schema (2020-12) keywords that a rule on one value may use. */
export interface ValueRule {
  readonly type?: JsonType | readonly JsonType[];
  readonly enum?: readonly Json[];
  readonly const?: Json;
  readonly minimum?: number;
  readonly maximum?: number;
  readonly exclusiveMinimum?: number;
  readonly exclusiveMaximum?: number;
  readonly multipleOf?: number;
  readonly minLength?: number;
  readonly maxLength?: number;
  /** In RE2's syntax, which matches in linear time and has no lookaround or back-references. */
  readonly pattern?: string;
  readonly format?: string;
  readonly items?: ValueRule | boolean;
  readonly prefixItems?: readonly ValueRule[];
  readonly contains?: ValueRule;
  readonly minItems?: number;
  readonly maxItems?: number;
  readonly uniqueItems?: boolean;
  readonly properties?: Readonly<Record<string, ValueRule>>;
  readonly patternProperties?: Readonly<Record<string, ValueRule>>;
  readonly additionalProperties?: ValueRule | boolean;
  readonly propertyNames?: ValueRule;
  readonly required?: readonly string[];
  readonly minProperties?: number;
  readonly maxProperties?: number;
  readonly allOf?: readonly ValueRule[];
  readonly anyOf?: readonly ValueRule[];
  readonly oneOf?: readonly ValueRule[];
  readonly not?: ValueRule;
  readonly title?: string;
  readonly description?: string;
}

export interface ArgumentRule extends ValueRule {
  /** The argument may be absent. `null` is a value, and must be allowed by `type`. */
  readonly optional?: boolean;
}

function checkPattern(source: string, context: z.RefinementCtx): void {
  try {
    compilePattern(source);
  } catch (error) {
    context.addIssue(
      `Patterns run in linear time, so they have no lookaround or back-references: ${(error as Error).message}`,
    );
  }
}

function checkFormat(name: string, context: z.RefinementCtx): void {
  const formats = Object.keys(loadFormats());
  if (!formats.includes(name))
    context.addIssue(`Unknown format "${name}".${suggestName(name, formats)}`);
}

/** A user's pattern, on an engine that no input can make backtrack. */
export function compilePattern(source: string): { test(text: string): boolean } {
  const engine = loadRe2();
  return engine.compile(engine.translateRegExp(source));
}

const getBaseRuleSchema = createLazy(() => {
  const pattern = z.string().superRefine(checkPattern);
  const count = z.int().nonnegative();
  const nested: z.ZodType<ValueRule> = z.lazy(getValueRuleSchema);
  const list = z.array(nested).min(1);
  const keywords = {
    type: z.union([z.enum(JSON_TYPES), z.array(z.enum(JSON_TYPES)).min(1)]),
    enum: z.array(z.json()).min(1),
    const: z.json(),
    minimum: z.number(),
    maximum: z.number(),
    exclusiveMinimum: z.number(),
    exclusiveMaximum: z.number(),
    multipleOf: z.number().positive(),
    minLength: count,
    maxLength: count,
    pattern,
    format: z.string().superRefine(checkFormat),
    items: z.union([nested, z.boolean()]),
    prefixItems: list,
    contains: nested,
    minItems: count,
    maxItems: count,
    uniqueItems: z.boolean(),
    properties: z.record(z.string(), nested),
    patternProperties: z.record(pattern, nested),
    additionalProperties: z.union([nested, z.boolean()]),
    propertyNames: nested,
    required: z.array(z.string()),
    minProperties: count,
    maxProperties: count,
    allOf: list,
    anyOf: list,
    oneOf: list,
    not: nested,
    title: z.string(),
    description: z.string(),
  } satisfies Record<keyof ValueRule, z.ZodType>;
  return z.strictObject(keywords).partial();
});

const TYPE_OF_KEYWORD: Partial<Record<string, JsonType>> = Object.fromEntries(
  Object.entries({
    number: 'minimum maximum exclusiveMinimum exclusiveMaximum multipleOf',
    string: 'minLength maxLength pattern format',
    array: 'items prefixItems contains minItems maxItems uniqueItems',
    object:
      'properties patternProperties additionalProperties propertyNames required minProperties maxProperties',
  }).flatMap(([type, names]) => names.split(' ').map((name) => [name, type as JsonType])),
);

/** The types that a rule states, or else those that its keywords are about. */
export function getDeclaredTypes(rule: ValueRule): readonly JsonType[] {
  if (rule.type !== undefined) return [rule.type].flat();
  return [...new Set(Object.keys(rule).flatMap((keyword) => TYPE_OF_KEYWORD[keyword] ?? []))];
}

// JSON Schema would skip such a keyword silently.
function rejectInapplicableKeywords(rule: ValueRule, context: z.RefinementCtx): void {
  const types: JsonType[] = getDeclaredTypes(rule).map((type) =>
    type === 'integer' ? 'number' : type,
  );
  for (const keyword of Object.keys(rule)) {
    const type = TYPE_OF_KEYWORD[keyword];
    if (type === undefined || types.includes(type)) continue;
    const message = `"${keyword}" applies to the type ${type}, which this rule does not allow.`;
    context.addIssue({ code: 'custom', path: [keyword], message });
  }
}

export const getValueRuleSchema: () => z.ZodType<ValueRule> = createLazy(() =>
  getBaseRuleSchema().superRefine(rejectInapplicableKeywords),
);

export function createArgumentRuleSchema(): z.ZodType<ArgumentRule> {
  return getBaseRuleSchema()
    .extend({ optional: z.boolean().optional() })
    .superRefine(rejectInapplicableKeywords);
}
