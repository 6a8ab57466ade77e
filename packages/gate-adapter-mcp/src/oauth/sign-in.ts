import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { rm } from 'node:fs/promises';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { AdapterError } from '@guarded-agents/gate-core';
import { toPrintable } from '@guarded-agents/gate-core/internal';
import { getErrorMessage } from '../protocol/messages.ts';
import { parseServers } from '../servers/server-spec.ts';
import { createClientProvider } from './client-provider.ts';
import { CredentialFile } from './credential-file.ts';

const SIGN_IN_TIMEOUT_MS = 10 * 60_000;

/** A remote server, and the directory for its tokens. */
export interface OAuthServer {
  readonly url: string;
  readonly oauthDirectory: string;
}

export interface SignInOptions {
  /** Receives the address that the user must open in a browser. */
  readonly onAuthorizationUrl: (url: string) => void;
  /** A client that is already registered. By default, one is registered dynamically. */
  readonly clientId?: string;
  readonly clientSecret?: string;
  /** Space-separated. By default, the scopes that the server asks for. */
  readonly scope?: string;
  /** The port of the redirect URI, `http://127.0.0.1:PORT/callback`. By default, any free one. */
  readonly port?: number;
  readonly signal?: AbortSignal;
}

/**
 * Signs in to a remote server with OAuth's authorization code flow and PKCE, and stores the tokens.
 *
 * @param server The server's URL, and the directory for its tokens.
 * @param options The callback for the authorization URL, and the OAuth client's settings.
 * @throws {ConfigError} If `server` is invalid.
 * @throws {AdapterError} If the sign-in is denied, fails, or takes more than 10 minutes.
 */
export async function signIn(server: OAuthServer, options: SignInOptions): Promise<void> {
  parseServers(server);
  const { auth, extractWWWAuthenticateParams } = await import('@modelcontextprotocol/client');
  const { onAuthorizationUrl, clientId, clientSecret, port = 0 } = options;
  const signal = AbortSignal.any([
    AbortSignal.timeout(SIGN_IN_TIMEOUT_MS),
    ...(options.signal ? [options.signal] : []),
  ]);
  const fetchFn = (url: string | URL, init?: RequestInit): Promise<Response> =>
    fetch(url, { ...init, signal });
  const state = randomUUID();
  const listener = createServer((request, response) => {
    const query = new URLSearchParams(request.url?.split('/callback?')[1]);
    const isExpected = query.get('state') === state;
    response.writeHead(isExpected ? 200 : 400, {
      'content-type': 'text/plain',
      connection: 'close',
    });
    response.end(
      isExpected
        ? 'Return to the terminal for the result.'
        : 'The parameter "state" does not match this sign-in.',
    );
    if (isExpected) listener.emit('callback', query);
  });
  try {
    await once(listener.listen(port, '127.0.0.1'), 'listening');
    const credentials = {
      redirectUrl: `http://127.0.0.1:${(listener.address() as AddressInfo).port}/callback`,
      client:
        clientId === undefined ? undefined : { client_id: clientId, client_secret: clientSecret },
    };
    const file = new CredentialFile(server.oauthDirectory, server.url);
    const provider = {
      ...createClientProvider(file, credentials, (url) => onAuthorizationUrl(url.href)),
      state: () => state,
    };
    // The response to a request without a token names the server's metadata and scopes.
    const challenge = await fetchFn(server.url, {
      method: 'POST',
      redirect: 'manual',
      headers: {
        'content-type': 'application/json',
        accept: 'application/json, text/event-stream',
      },
      body: JSON.stringify({ jsonrpc: '2.0', id: 1, method: 'ping' }),
    });
    await challenge.body?.cancel();
    const { resourceMetadataUrl, scope } = extractWWWAuthenticateParams(challenge);
    const request = {
      serverUrl: server.url,
      resourceMetadataUrl,
      scope: options.scope ?? scope,
      fetchFn,
    };
    const [[query]] = await Promise.all([
      once(listener, 'callback', { signal }) as Promise<[URLSearchParams]>,
      auth(provider, request),
    ]);
    const authorizationCode = query.get('code');
    if (!authorizationCode)
      throw new Error(`The provider answered ${JSON.stringify(query.get('error'))}.`);
    await auth(provider, { ...request, authorizationCode, iss: query.get('iss') ?? undefined });
  } catch (cause) {
    const reason = toPrintable(getErrorMessage(signal.aborted ? signal.reason : cause));
    throw new AdapterError(`The sign-in to ${new URL(server.url).origin} failed: ${reason}`, {
      cause,
    });
  } finally {
    listener.close().closeAllConnections();
  }
}

/**
 * Deletes a server's stored tokens, if it has any. The provider is not asked to revoke them.
 *
 * @param server The server's URL, and the directory for its tokens.
 * @throws {ConfigError} If `server` is invalid.
 */
export async function signOut(server: OAuthServer): Promise<void> {
  parseServers(server);
  await rm(new CredentialFile(server.oauthDirectory, server.url).path, { force: true });
}
