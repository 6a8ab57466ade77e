import type { ChainStatus } from '@guarded-agents/console';
import type { AuditLog } from '@guarded-agents/gate-audit';
import { Hono } from 'hono';
import { z } from 'zod';
import { parseBody, type SignedIn } from './request-input.ts';

/** A check reads the whole log, so it runs in the background, one at a time, and no view waits. */
export function createChainRoutes(log: AuditLog, signal: AbortSignal): Hono<SignedIn> {
  let status: ChainStatus = {};

  async function verifyLog(): Promise<void> {
    const onProgress = (reading: number): void => void (status = { ...status, reading });
    const start = Date.now();
    onProgress(0);
    const outcome = await log.verify({ signal, onProgress }).then(
      (result) => ({ result }),
      (error: Error) => ({ error: error.message }),
    );
    status = { last: { at: Date.now(), durationMs: Date.now() - start, ...outcome } };
  }

  return new Hono<SignedIn>()
    .get('/', (context) => context.json(status))
    .post('/', async (context) => {
      await parseBody(context, z.strictObject({}));
      if (status.reading === undefined) void verifyLog();
      return context.json(status, 202);
    });
}
