import { z } from 'zod';

export type Effect = 'read' | 'fetch' | 'write' | 'send' | 'destroy';

export interface TargetRule {
  /**
   * The only results that are trusted sources of this target, each as `tool` or `tool.path`. What the user
   * named and what is `known` still count, so an empty list leaves only those.
   */
  readonly from?: readonly string[];
}

/** What a tool does, and which of its arguments and results matter. */
export interface ToolDescription {
  readonly effect?: Effect;
  /** The arguments that say whom or what the call acts on. */
  readonly targets?: readonly string[] | Readonly<Record<string, TargetRule>>;
  /** The parts of the result that no third party can write. */
  readonly trust?: 'all' | readonly string[];
  /** A record is trusted whole when each of these fields, which the service authenticates, is `known`. */
  readonly trustWhen?: Readonly<Record<string, 'known'>>;
  /** The parts of the result that must not leave. */
  readonly private?: readonly string[];
  readonly costUsd?: number;
}

export function createDottedPathSchema(): z.ZodString {
  return z
    .string()
    .min(1)
    .refine((text) => !text.split('.').includes(''), 'A dotted path has no empty part.');
}

export function createDescriptionKeys(): Record<keyof ToolDescription, z.ZodType> {
  const dottedPath = createDottedPathSchema();
  const paths = z.array(dottedPath);
  const targetRule = z.strictObject({
    from: paths
      .optional()
      .describe('The only results that are trusted sources of it, as tool or tool.path.'),
  });
  return {
    effect: z.enum(['read', 'fetch', 'write', 'send', 'destroy']),
    targets: z
      .union([paths, z.record(dottedPath, targetRule)])
      .describe('The arguments that say whom or what the call acts on.'),
    trust: z
      .union([z.literal('all'), paths])
      .describe('The parts of the result that no third party can write.'),
    trustWhen: z
      .record(dottedPath, z.literal('known'))
      .refine((fields) => Object.keys(fields).length > 0, 'Name a field, as in { sender: known }.')
      .describe('A record is trusted whole when each of these authenticated fields is known.'),
    private: paths.describe('The parts of the result that must not leave.'),
    costUsd: z.number().nonnegative(),
  };
}
