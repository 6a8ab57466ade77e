import type { Approver, SessionView } from '@guarded-agents/console';
import type { Store } from '@guarded-agents/gate-core';
import { Hono, type MiddlewareHandler } from 'hono';
import { z } from 'zod';
import { parseBody, HttpError, type SignedIn } from '../api/request-input.ts';
import type { Sessions } from './sessions.ts';

const signIn = z.strictObject({ secret: z.string().trim() });

export function createSessionRoutes(sessions: Sessions, store: Store): Hono {
  const toSessionView = (approver?: Approver): SessionView => ({
    approver,
    openId: sessions.openId !== undefined,
    now: store.now(),
  });
  return new Hono()
    .get('/', async (context) => context.json(toSessionView(await sessions.getApprover(context))))
    .post('/', async (context) => {
      const approver = await sessions.redeemSecret(
        context,
        (await parseBody(context, signIn)).secret,
      );
      if (approver) return context.json(toSessionView(approver));
      const message = 'This link or token is invalid, used up, expired or revoked.';
      throw new HttpError(401, 'bad-secret', message);
    })
    .delete('/', async (context) => {
      await sessions.endSession(context);
      return context.json(toSessionView());
    });
}

export function requireSignIn(sessions: Sessions): MiddlewareHandler<SignedIn> {
  return async (context, next) => {
    const approver = await sessions.getApprover(context);
    if (!approver) {
      context.header('WWW-Authenticate', 'Bearer');
      throw new HttpError(401, 'signed-out', 'Sign in, or send a token.');
    }
    context.set('approver', approver);
    await next();
  };
}
