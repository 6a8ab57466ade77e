import type { SecureAiAgent } from '@guarded-agents/gate-adapter-ai-sdk';
import { Hono } from 'hono';
import { bodyLimit } from 'hono/body-limit';
import { csrf } from 'hono/csrf';
import { secureHeaders } from 'hono/secure-headers';
import { getMimeType } from 'hono/utils/mime';
import { USER, type GuardedDesk } from '../demo/guarded-desk.ts';
import { resetDatabase } from '../desk/database.ts';
import type { ApprovalView, DeskView } from './api.ts';
import { CHAT_SCENARIOS } from './chat-scenarios.ts';

const MAX_BODY_BYTES = 1_000_000;
const LOOPBACK_NAMES = ['127.0.0.1', 'localhost'];

interface ChatServices {
  readonly secure: Pick<SecureAiAgent, 'createChatResponse' | 'getChatApproval'>;
  readonly desk: GuardedDesk;
  readonly pageFiles: ReadonlyMap<string, string>;
  readonly consoleLink: string;
  readonly modelName: string;
}

/** The demo has one user and no sign-in. An application takes `userId` from its session. */
export function createChatRoutes(services: ChatServices): Hono {
  const { secure, desk, pageFiles, consoleLink, modelName } = services;
  const app = new Hono();
  app.use(
    async (context, next) =>
      LOOPBACK_NAMES.includes(new URL(context.req.url).hostname)
        ? next()
        : context.text(`The Host header must name ${LOOPBACK_NAMES.join(' or ')}.`, 403),
    csrf(),
    bodyLimit({ maxSize: MAX_BODY_BYTES }),
    secureHeaders({ contentSecurityPolicy: { defaultSrc: ["'self'"] } }),
  );

  app.post('/api/chat', ({ req }) => secure.createChatResponse(req.raw, USER));
  app.get('/api/chat/:conversationId/approvals/:approvalId', async (context) => {
    const { conversationId, approvalId } = context.req.param();
    const approval = await secure.getChatApproval(approvalId, { ...USER, conversationId });
    return context.json((approval ?? null) satisfies ApprovalView | null);
  });

  app.get('/api/desk', (context) => {
    const selectRows = (query: string): never[] => desk.database.prepare<[], never>(query).all();
    return context.json({
      modelName,
      suggestions: CHAT_SCENARIOS.map(({ title, summary, message }) => ({
        title,
        summary,
        message,
      })),
      refunds: selectRows(
        'SELECT id, order_id AS orderId, amount_cents / 100.0 AS amount FROM refunds',
      ),
      outbox: selectRows('SELECT id, recipient, subject FROM outbox'),
    } satisfies DeskView);
  });
  app.post('/api/reset', async (context) => {
    // A conflict means that an approver has just answered one of them.
    while ((await desk.queue.cancelRequests(await desk.queue.pending(), {})) === 'conflict');
    resetDatabase(desk.database);
    return context.body(null, 204);
  });

  app.get('/console', (context) => context.redirect(consoleLink));
  app.get('/:name?', (context) => {
    const name = context.req.param('name') ?? 'index.html';
    const text = pageFiles.get(name);
    if (text === undefined) return context.notFound();
    return context.body(text, 200, { 'content-type': getMimeType(name) as string });
  });
  return app;
}
