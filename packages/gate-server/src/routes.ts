import { timingSafeEqual } from 'node:crypto';
import type { ToolExecutionBlocked } from '@guarded-agents/gate-core';
import {
  formatEditNotice,
  refusalMessage,
  type Authorization,
  type ToolEnforcement,
} from '@guarded-agents/gate-enforcement';
import type { HttpBindings } from '@hono/node-server';
import { Hono } from 'hono';
import type { z } from 'zod';
import { HttpError, toHttpError } from './http-error.ts';
import { parseInput, readBody, sendJson } from './json-body.ts';
import { createOpenApiDocument } from './open-api.ts';
import { parseEdit } from './parse-edit.ts';
import { waitForStatus, withdrawRequest } from './request-status.ts';
import * as schemas from './schemas.ts';

const UNTRUSTED_ORIGIN = 'text that the client reported as untrusted';

const describeRefusal = (error: ToolExecutionBlocked): { reason: string; message: string } => ({
  reason: error.result.reason,
  message: refusalMessage(error),
});

function toAuthorizeResponse(
  authorization: Authorization,
): z.input<typeof schemas.authorizeResponse> {
  const { decision } = authorization;
  if (decision === 'block') {
    const { error } = authorization;
    const findings = [...error.result.findings];
    return { decision, requestId: error.requestId, ...describeRefusal(error), findings };
  }
  const { requestId, result } = authorization;
  const findings = [...result.findings];
  if (decision === 'escalate') return { decision, requestId, reason: result.reason, findings };
  const { executionId, action } = authorization;
  const notice = action.isEdited ? formatEditNotice(action) : undefined;
  return { decision, executionId, toolArgs: action.toolArgs, notice, requestId, findings };
}

/** Creates the service's routes. `stopSignal` ends the long polls that are open. */
export function createRoutes(
  enforcement: ToolEnforcement,
  token: string,
  stopSignal: AbortSignal,
  onError: (error: Error) => void,
): Hono<{ Bindings: HttpBindings }> {
  const expected = Buffer.from(token);
  const app = new Hono<{ Bindings: HttpBindings }>();

  app.get('/health', async ({ env }) => {
    await enforcement.store.countPending(enforcement.policy.tenantId, 1);
    return sendJson(env.outgoing, { status: 'ok' });
  });
  app.use(({ env }, next) => {
    const { authorization = '' } = env.incoming.headers;
    const given = Buffer.from(/^Bearer +(.+)$/i.exec(authorization)?.[1] ?? '');
    if (given.length === expected.length && timingSafeEqual(given, expected)) return next();
    throw new HttpError(401, 'unauthorized', 'Expected the header "Authorization: Bearer TOKEN".');
  });

  app.post('/v1/messages', async ({ env }) => {
    const { run, role, text } = await readBody(schemas.messageBody, env.incoming);
    await enforcement.readInput(run, [
      role === 'user' ? { role, text } : { role: 'outsider', text, origin: UNTRUSTED_ORIGIN },
    ]);
    return sendJson(env.outgoing, { status: 'ok' });
  });
  app.post('/v1/authorize', async ({ env }) => {
    const { run, inputSchema, ...call } = await readBody(schemas.authorizeBody, env.incoming);
    const authorization = await enforcement.authorizeCall(run, {
      ...call,
      parseEdit: (edited) => parseEdit(edited, call.toolArgs, inputSchema),
    });
    return sendJson(env.outgoing, toAuthorizeResponse(authorization));
  });
  app.post('/v1/complete', async ({ env }) => {
    const { executionId, result, error } = await readBody(schemas.completeBody, env.incoming);
    const outcome = error == null ? { result } : { error };
    const completion = await enforcement.completeCall(executionId, outcome);
    const refusal = completion.decision === 'block' && describeRefusal(completion.error);
    return sendJson(env.outgoing, { decision: completion.decision, ...refusal });
  });
  app.on(['GET', 'DELETE'], '/v1/requests/:id', async ({ req, env }) => {
    const { tenantId, waitSeconds } = parseInput(schemas.requestQuery, req.query());
    const ref = { id: req.param('id'), tenantId };
    const status = await (req.method === 'DELETE'
      ? withdrawRequest(enforcement, ref)
      : waitForStatus(enforcement, ref, waitSeconds * 1000, [stopSignal, req.raw.signal]));
    return sendJson(env.outgoing, { status });
  });
  app.get('/openapi.json', ({ env }) => sendJson(env.outgoing, createOpenApiDocument()));

  app.all('*', ({ req }) => {
    const message = `There is no route ${req.method} ${req.path}. See /openapi.json.`;
    throw new HttpError(404, 'not-found', message);
  });
  app.onError((error, { env }) => {
    const { status, code, message } = toHttpError(error);
    if (status >= 500) onError(error);
    return sendJson(env.outgoing, { error: code, message }, status);
  });
  return app;
}
