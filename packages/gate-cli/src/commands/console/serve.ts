import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { pageFiles, type Approver } from '@guarded-agents/console';
import { AuditLog } from '@guarded-agents/gate-audit';
import type { Store } from '@guarded-agents/gate-core';
import { getRequestListener } from '@hono/node-server';
import { Hono } from 'hono';
import { UsageError } from '../../program/usage-error.ts';
import { createRequestGuards } from './access/guards.ts';
import type { OpenIdSettings } from './access/open-id-settings.ts';
import { Sessions } from './access/sessions.ts';
import { requireSignIn, createSessionRoutes } from './access/sign-in.ts';
import { createApprovalRoutes } from './api/approvals.ts';
import { createChainRoutes } from './api/chain.ts';
import { createEventRoutes } from './api/events.ts';
import { createGrantRoutes } from './api/grants.ts';
import { createOverviewRoutes } from './api/overview.ts';
import { createRecordRoutes } from './api/records.ts';
import { HttpError, toHttpError, type SignedIn } from './api/request-input.ts';
import { createStopRoutes } from './api/stops.ts';
import { createTenantRoutes } from './api/tenants.ts';
import { listOrigins, type ListenAddress } from './listen-address.ts';
import { LogIndex } from './search/log-index.ts';

/** The index follows the log without a visitor too, so that the next one does not wait. */
const INDEX_INTERVAL_MS = 60_000;

export interface ConsoleOptions {
  readonly store: Store;
  readonly address: ListenAddress;
  readonly openId?: OpenIdSettings;
  /** Logs the error details that are withheld from the browser. */
  readonly warn: (line: string) => void;
}

export interface ServedConsole {
  readonly url: string;
  readonly createSignInLink: (approver: Approver) => Promise<string>;
  readonly close: () => Promise<void>;
}

export async function serveConsole(options: ConsoleOptions): Promise<ServedConsole> {
  const { store, address, openId, warn } = options;
  const openIdRoutes =
    openId && (await (await import('./access/open-id.ts')).discoverProvider(openId));
  const server = createServer();
  await once(server.listen(address.port, address.host), 'listening').catch((error: Error) => {
    throw new UsageError(`${error.message}. Choose another --port, or 0 for any.`);
  });

  const origins = listOrigins(address, (server.address() as AddressInfo).port);
  const sessions = new Sessions(store, origins[0], openId);
  const closing = new AbortController();
  // It also signs the records of the answers that are given here.
  const log = new AuditLog({ store });
  const index = new LogIndex(store, log, closing.signal, warn);
  const updateIndex = (): void =>
    void index
      .update()
      .catch((error: Error) => warn(`The audit log could not be indexed: ${error.message}`));
  updateIndex();
  const indexTimer = setInterval(updateIndex, INDEX_INTERVAL_MS);
  const app = new Hono<SignedIn>();
  app.use(...createRequestGuards(origins));
  for (const [path, { type, text }] of Object.entries(pageFiles))
    app.get(path, (context) => context.body(text, 200, { 'Content-Type': type }));
  if (openIdRoutes) app.route('/oidc', openIdRoutes(sessions, warn));
  app.route('/api/session', createSessionRoutes(sessions, store));
  app.use('/api/*', requireSignIn(sessions));
  app.route('/api/tenants', createTenantRoutes(store, index));
  app.route('/api/approvals', createApprovalRoutes(store));
  app.route('/api/events', createEventRoutes(store, sessions));
  app.route('/api/records', createRecordRoutes(store.log, index));
  app.route('/api/chain', createChainRoutes(log, closing.signal));
  app.route('/api/overview', createOverviewRoutes(store, index));
  app.route('/api/grants', createGrantRoutes(store));
  app.route('/api/stops', createStopRoutes(store));
  app.all('*', () => {
    throw new HttpError(404, 'not-found', 'There is nothing at this address.');
  });
  app.onError((error, context) => {
    const { status, code, message } = toHttpError(error);
    if (code === 'unavailable') warn(`${context.req.method} ${context.req.path}: ${error.message}`);
    return context.json({ error: code, message }, status);
  });
  const listener = getRequestListener(app.fetch);
  server.on('request', (request, response) => void listener(request, response));

  const url = origins[0].origin;
  return {
    url,
    // In the fragment, the code reaches no log, and no program that previews links uses it up.
    createSignInLink: async (approver) => `${url}/#/sign-in/${await sessions.createLink(approver)}`,
    async close() {
      closing.abort();
      clearInterval(indexTimer);
      server.close().closeAllConnections();
      await Promise.allSettled([once(server, 'close'), index.update()]);
    },
  };
}
