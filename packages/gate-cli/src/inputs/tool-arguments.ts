import type { JsonObject } from '@guarded-agents/gate-core';
import { isPlainObject } from '@guarded-agents/gate-core/internal';

/** One argument of a tool, as its JSON Schema describes it. A list is described by its items. */
export interface Argument {
  readonly name: string;
  readonly description: string;
  /** Without `null`. Empty if the schema does not say. */
  readonly types: readonly string[];
  readonly format?: string;
  /** Present if it is one of a fixed set of values. */
  readonly choices?: readonly unknown[];
  /** Present if the schema names all that an object holds. */
  readonly members?: readonly Argument[];
}

type Schema = Record<string, unknown>;

// References can form cycles, and multiply. Past this many parts, the rest counts as undescribed.
const MAX_SCHEMA_PARTS = 5000;
const MAX_DEPTH = 4;

/** A tool's arguments, or nothing if its schema leaves them open. */
export function describeArguments(parameters: JsonObject): readonly Argument[] | undefined {
  let budget = MAX_SCHEMA_PARTS;

  const listAlternatives = (schema: unknown, hops = 0): Schema[] => {
    if (!isPlainObject(schema) || hops > 20 || --budget < 0) return [{}];
    if (schema.type === 'null') return [];
    const inner = [
      typeof schema.$ref === 'string' ? [resolveReference(parameters, schema.$ref)] : [],
      ...[schema.anyOf, schema.oneOf, schema.allOf, schema.items].map((part) => part ?? []),
    ].flat();
    const own = inner.length === 0 || schema.properties ? [schema] : [];
    return [...own, ...inner.flatMap((part) => listAlternatives(part, hops + 1))];
  };

  const describeArgument = (name: string, schema: unknown, depth: number): Argument => {
    const forms = listAlternatives(schema);
    const closed = depth < MAX_DEPTH && forms.length > 0 && forms.every(isClosedObject);
    const members = closed ? forms.flatMap((form) => Object.entries(form.properties ?? {})) : [];
    const collectStrings = (key: string): string[] =>
      [schema, ...forms].flatMap((form) =>
        isPlainObject(form) && typeof form[key] === 'string' ? form[key] : [],
      );
    const types = forms.flatMap(({ type, properties }) => type ?? (properties ? 'object' : []));
    const isChoice = forms.length > 0 && forms.every((form) => 'enum' in form || 'const' in form);
    return {
      name,
      description: collectStrings('description')[0] ?? '',
      types: [...new Set(types.map(String))].filter((type) => type !== 'null'),
      format: collectStrings('format')[0],
      choices: isChoice ? forms.flatMap((form) => form.enum ?? form.const) : undefined,
      members: closed
        ? members.map(([key, part]) => describeArgument(key, part, depth + 1))
        : undefined,
    };
  };
  return describeArgument('', parameters, 0).members;
}

function isClosedObject(schema: Schema): boolean {
  return (
    isPlainObject(schema.properties) && !schema.additionalProperties && !schema.patternProperties
  );
}

function resolveReference(root: unknown, reference: string): unknown {
  const [start, ...keys] = reference.split('/');
  if (start !== '#') return undefined;
  return keys.reduce((part, key) => (isPlainObject(part) ? part[key] : undefined), root);
}

/** The arguments that hold no others, each with its dotted path as its name. */
export function listLeafArguments(members: readonly Argument[], prefix = ''): Argument[] {
  return members.flatMap((member) =>
    member.members?.length
      ? listLeafArguments(member.members, `${prefix}${member.name}.`)
      : { ...member, name: prefix + member.name },
  );
}
