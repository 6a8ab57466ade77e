import type { JsonObject, MaybePromise } from '@guarded-agents/gate-core';
import {
  assertMatchesSchema,
  isPlainObject,
  mapMaybeAsync,
} from '@guarded-agents/gate-core/internal';

interface StandardSchema {
  readonly '~standard': {
    validate(value: unknown): MaybePromise<{
      readonly value?: unknown;
      readonly issues?: readonly {
        readonly message: string;
        readonly path?: readonly (PropertyKey | { readonly key: PropertyKey })[];
      }[];
    }>;
  };
}

/**
 * Parses an approver's arguments, for a `CallRequest`'s `parseEdit`.
 *
 * @param schema - A Standard Schema, such as Zod's, or a JSON Schema. With neither, any arguments pass.
 * @param toolArgs - The edited arguments.
 * @returns The input for the tool handler.
 * @throws TypeError if `schema` rejects `toolArgs`.
 */
export function parseWithToolSchema(schema: unknown, toolArgs: JsonObject): MaybePromise<unknown> {
  const standard = (schema as Partial<StandardSchema> | undefined)?.['~standard'];
  if (!standard) {
    if (isPlainObject(schema)) assertMatchesSchema(schema, toolArgs);
    return toolArgs;
  }
  return mapMaybeAsync(standard.validate(toolArgs), ({ value, issues }) => {
    if (!issues) return value;
    const { path = [], message = '' } = issues[0] ?? {};
    const keys = path.map((segment) => String(typeof segment === 'object' ? segment.key : segment));
    throw new TypeError(`${['toolArgs', ...keys].join('.')}: ${message}`);
  });
}
