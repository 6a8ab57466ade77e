import type { Approver } from '@guarded-agents/console';
import { ConfigError } from '@guarded-agents/gate-core';
import { ApprovalError, type ApprovalErrorCode } from '@guarded-agents/gate-hitl';
import type { Context } from 'hono';
import type { ContentfulStatusCode } from 'hono/utils/http-status';
import { z } from 'zod';

export interface SignedIn {
  Variables: { approver: Approver };
}

/** An error response of the API. */
export class HttpError extends Error {
  readonly status: ContentfulStatusCode;
  readonly code: string;

  constructor(status: ContentfulStatusCode, code: string, message: string) {
    super(message);
    this.status = status;
    this.code = code;
  }
}

const STATUSES: Record<ApprovalErrorCode, ContentfulStatusCode> = {
  'invalid-answer': 400,
  'not-an-approver': 403,
  'own-request': 403,
  'not-found': 404,
  'already-resolved': 409,
  'already-answered': 409,
  'not-editable': 409,
  edited: 409,
};

export function toHttpError(error: Error): HttpError {
  if (error instanceof HttpError) return error;
  if (error instanceof ApprovalError)
    return new HttpError(STATUSES[error.code], error.code, error.message);
  if (error instanceof ConfigError) return new HttpError(400, 'bad-input', error.message);
  return new HttpError(503, 'unavailable', 'The console could not use its store. Try again soon.');
}

export const canAccessTenant = ({ tenants }: Approver, tenantId: string): boolean =>
  tenants === 'all' || tenants.includes(tenantId);

export const integerParameter = z
  .string()
  .regex(/^\d{1,15}$/, 'Expected a whole number')
  .transform(Number);
export const pageLimit = integerParameter.pipe(z.number().min(1).max(500)).default(50);

/** The query of a route that is about one tenant. */
export const tenantQuery = z.strictObject({ tenant: z.string().regex(/\S/).optional() });

/** The checked query, with a tenant that is the approver's. */
export function parseQuery<Query extends { tenant?: string }>(
  context: Context<SignedIn>,
  schema: z.ZodType<Query>,
): Omit<Query, 'tenant'> & { tenantId: string } {
  const approver = context.get('approver');
  const { tenant, ...query } = validateInput(schema, context.req.query());
  const tenantId =
    tenant ?? (canAccessTenant(approver, 'default') ? 'default' : approver.tenants[0]);
  if (tenantId !== undefined && canAccessTenant(approver, tenantId)) return { ...query, tenantId };
  throw new HttpError(
    403,
    'foreign-tenant',
    `You are not an approver of the tenant "${tenantId}".`,
  );
}

/** No form of another site can send this type of body. */
export async function parseBody<Body>(context: Context, schema: z.ZodType<Body>): Promise<Body> {
  if (!/^application\/json\s*(;|$)/i.test(context.req.header('Content-Type') ?? ''))
    throw new HttpError(415, 'not-json', 'Send a body of the type application/json.');
  const body: unknown = await context.req.json().catch(() => {
    throw new HttpError(400, 'bad-input', 'The body is not JSON.');
  });
  return validateInput(schema, body);
}

function validateInput<Value>(schema: z.ZodType<Value>, input: unknown): Value {
  const result = schema.safeParse(input);
  if (result.success) return result.data;
  const issues = result.error.issues.map(({ path, message }) => [...path, message].join(': '));
  throw new HttpError(400, 'bad-input', `${issues.join('. ')}.`);
}
