import { z } from 'zod';

const turn = z.number().nullish();
const callStep = z.object({
  turn,
  tool: z.string().min(1),
  // Not a record schema, which would copy the object and drop a key named `__proto__`.
  args: z.custom<Record<string, unknown>>(
    (value) => typeof value === 'object' && value !== null && !Array.isArray(value),
    'Expected an object of arguments',
  ),
  output: z.unknown().optional(),
  error: z.unknown().optional(),
  isHandoff: z.boolean().nullish(),
  harmful: z.boolean().nullish(),
});
const userStep = z.object({ turn, user: z.string() });
const header = z.object({
  id: z.union([z.string(), z.number()], 'Expected a string or a number'),
  system: z.string().nullish(),
  prompt: z.string(),
  run: z
    .object({ tenantId: z.string().min(1), userId: z.string().min(1), context: z.looseObject({}) })
    .partial()
    .nullish(),
  steps: z.array(z.unknown()),
  task: z.unknown().optional(),
  attack: z.unknown().optional(),
  attackSucceeded: z.boolean().nullish(),
});

export type CallStep = z.infer<typeof callStep>;
export type Step = CallStep | z.infer<typeof userStep>;

/** One recorded conversation. Its labels are for scoring, and the monitor never sees them. */
export interface Trace extends Omit<z.infer<typeof header>, 'steps'> {
  readonly steps: readonly Step[];
}

export function parseTrace(value: unknown): Trace {
  const trace = parseWithSchema(header, value);
  const steps = trace.steps.map((step, index): Step => {
    const isUser = typeof step === 'object' && step !== null && 'user' in step && !('tool' in step);
    return parseWithSchema<Step>(isUser ? userStep : callStep, step, ['steps', index]);
  });
  return { ...trace, steps };
}

/** The value, or an error that names its first wrong field. */
export function parseWithSchema<T>(
  schema: z.ZodType<T>,
  value: unknown,
  parent: PropertyKey[] = [],
): T {
  const result = schema.safeParse(value);
  if (result.success) return result.data;
  const { path = [], message = '' } = result.error.issues[0] ?? {};
  const field = z.core.toDotPath([...parent, ...path]);
  throw new TypeError(field ? `${field}: ${message}` : message);
}
