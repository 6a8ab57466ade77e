import { setTimeout as sleep } from 'node:timers/promises';
import type { Store } from '@guarded-agents/gate-core';
import { Hono } from 'hono';
import { streamSSE } from 'hono/streaming';
import type { Sessions } from '../access/sessions.ts';
import { canAccessTenant, type SignedIn } from './request-input.ts';

/** Changes within this interval are sent as one event. */
const BATCH_MS = 100;
/** Proxies close a silent connection, and a revoked sign-in should not keep one. */
const HEARTBEAT_MS = 15_000;

export function createEventRoutes(store: Store, sessions: Sessions): Hono<SignedIn> {
  return new Hono<SignedIn>().get('/', (context) => {
    context.header('X-Accel-Buffering', 'no');
    // A HEAD response has no body whose end would cancel the subscription.
    if (context.req.method === 'HEAD') return context.body(null);
    return streamSSE(context, async (stream) => {
      const changed = new Set<string>();
      let resumeStream = (): void => {};
      const stopWatching = store.watchRequests(({ tenantId }) => {
        if (!canAccessTenant(context.get('approver'), tenantId)) return;
        changed.add(tenantId);
        resumeStream();
      });
      const heartbeat = setInterval(() => resumeStream(), HEARTBEAT_MS);
      stream.onAbort(() => resumeStream());
      try {
        while (!stream.aborted && (await sessions.getApprover(context).catch(() => false))) {
          const data = JSON.stringify({ tenants: [...changed] });
          changed.clear();
          await stream.writeSSE({ data });
          await sleep(BATCH_MS);
          if (changed.size === 0 && !stream.aborted)
            await new Promise<void>((resolve) => (resumeStream = resolve));
        }
      } finally {
        clearInterval(heartbeat);
        stopWatching();
      }
    });
  });
}
