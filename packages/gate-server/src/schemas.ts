import { z } from 'zod';

export const MAX_BODY_BYTES = 8_000_000;
export const MAX_WAIT_SECONDS = 60;
const MAX_ID_LENGTH = 1000;
const MAX_LEASE_SECONDS = 86_400;

const id = z.string().min(1).max(MAX_ID_LENGTH);
const jsonObject = z.record(z.string(), z.unknown());
const isJsonObject = (value: unknown): boolean =>
  typeof value === 'object' && value !== null && !Array.isArray(value);
// Clients in other languages send null for an absent value.
const makeOptional = <Schema extends z.ZodType>(schema: Schema) =>
  schema.nullish().transform((value) => value ?? undefined);

const run = z
  .strictObject({
    conversationId: id,
    tenantId: makeOptional(id),
    userId: makeOptional(id),
    intent: makeOptional(z.string()),
    context: makeOptional(jsonObject),
    trustedText: makeOptional(z.array(z.string())),
    untrustedText: makeOptional(z.array(z.string())),
  })
  .describe('Whose run this is. Send the same ids with each step.');

export const messageBody = z.strictObject({
  run,
  role: z.enum(['user', 'untrusted']).describe("A user's message starts a run, with new budgets."),
  text: z.string(),
});

export const authorizeBody = z.strictObject({
  run,
  callId: makeOptional(id),
  toolName: id,
  // A parsed copy would lose a key named "__proto__", which the stages must see.
  toolArgs: z
    .custom<Record<string, unknown>>(isJsonObject, {
      error: 'Expected an object',
    })
    .meta({ type: 'object', description: 'Exactly what the handler will receive.' }),
  inputSchema: makeOptional(jsonObject).describe(
    "The tool's JSON Schema, which an approver's edit must match.",
  ),
  leaseSeconds: makeOptional(z.number().positive().max(MAX_LEASE_SECONDS)).describe(
    'The time within which the call must be completed. The default is 600.',
  ),
});

export const completeBody = z
  .strictObject({ executionId: id, result: z.unknown().optional(), error: z.unknown().optional() })
  .refine(({ result, error }) => (error == null ? result !== undefined : result == null), {
    error: 'Expected either "result" or "error"',
  });

export const requestQuery = z.strictObject({
  tenantId: id.optional(),
  waitSeconds: z.coerce.number().min(0).max(MAX_WAIT_SECONDS).default(0),
});

const refusal = {
  reason: z.string().optional().describe('For the host. It may quote a withheld result.'),
  message: z.string().optional().describe('What the model should receive in place of a result.'),
};

export const authorizeResponse = z.object({
  decision: z.enum(['allow', 'block', 'escalate']),
  executionId: z.string().optional(),
  toolArgs: jsonObject
    .optional()
    .describe('The arguments to run, which an approver may have edited.'),
  notice: z
    .string()
    .optional()
    .describe('After an edit, a line for the model to read with the result.'),
  requestId: z.string().optional(),
  ...refusal,
  findings: z.array(
    z.object({
      stage: z.string(),
      rule: z.string(),
      decision: z.enum(['block', 'escalate']),
      reason: z.string(),
    }),
  ),
});

export const completeResponse = z.object({ decision: z.enum(['allow', 'block']), ...refusal });

export const requestResponse = z.object({
  status: z.enum(['pending', 'approved', 'used', 'rejected', 'expired', 'cancelled']),
});

export const statusResponse = z.object({ status: z.literal('ok') });
export const errorResponse = z.object({ error: z.string(), message: z.string() });
