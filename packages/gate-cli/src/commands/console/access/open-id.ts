import { Hono, type Context } from 'hono';
import { deleteCookie, getCookie, setCookie } from 'hono/cookie';
import * as client from 'openid-client';
import { UsageError } from '../../../program/usage-error.ts';
import { formatOpenIdError } from './open-id-errors.ts';
import { resolveIdentity } from './open-id-identity.ts';
import type { OpenIdSettings } from './open-id-settings.ts';
import type { Sessions } from './sessions.ts';

const ATTEMPT_SECONDS = 600;

type Routes = (sessions: Sessions, warn: (line: string) => void) => Hono;

/**
 * Uses HTTP Basic, which is every provider's default, unless the metadata excludes it. The library's
 * `ClientSecretBasic` also percent-encodes "-", "." and "_", and Google does not decode them.
 */
function createClientAuthentication(clientSecret: string | undefined): client.ClientAuth {
  if (!clientSecret) return client.None();
  return (server, metadata, body, headers) => {
    if (server.token_endpoint_auth_methods_supported?.includes('client_secret_basic') === false)
      return client.ClientSecretPost(clientSecret)(server, metadata, body, headers);
    const credentials = [metadata.client_id, clientSecret].map(encodeURIComponent).join(':');
    return headers.set('Authorization', `Basic ${btoa(credentials)}`);
  };
}

/** Reads the provider's metadata, and gives the routes of the code flow with PKCE. */
export async function discoverProvider(settings: OpenIdSettings): Promise<Routes> {
  const { clientId, clientSecret, claim } = settings;
  const issuer = new URL(settings.issuer);
  const execute = [client.enableNonRepudiationChecks];
  // The settings allow plain HTTP on loopback only.
  if (issuer.protocol === 'http:') execute.push(client.allowInsecureRequests);
  const authentication = createClientAuthentication(clientSecret);
  const provider = await client
    .discovery(issuer, clientId, undefined, authentication, { execute })
    .catch((error: Error) => {
      throw new UsageError(`The OpenID provider ${issuer.href} cannot be used: ${error.message}`);
    });

  async function completeSignIn(callback: URL, attempt: string): Promise<string> {
    const [expectedState, expectedNonce, pkceCodeVerifier] = attempt.split('.');
    if (!expectedState || !expectedNonce || !pkceCodeVerifier)
      throw new Error('The sign-in cookie is missing or expired.');
    const checks = { expectedState, expectedNonce, pkceCodeVerifier };
    const tokens = await client.authorizationCodeGrant(provider, callback, checks);
    const idToken = tokens.claims() as client.IDToken;
    return resolveIdentity(claim, idToken, () =>
      client.fetchUserInfo(provider, tokens.access_token, idToken.sub),
    );
  }

  return (sessions, warn) => {
    const callback = new URL('/oidc/callback', sessions.url);
    // The attempt is stored in a cookie, so unauthenticated requests cannot fill the store.
    const { name, options } = sessions.getCookieSettings('attempt');
    const rejectSignIn = (context: Context, errorCode: string, detail: string): Response => {
      warn(`A sign-in was refused. ${detail}`);
      return context.redirect(`/#/refused/${errorCode}`);
    };
    return new Hono()
      .get('/start', async (context) => {
        if (context.req.header('Host') !== callback.host)
          return context.redirect(new URL('start', callback));
        const [state, nonce] = [client.randomState(), client.randomNonce()];
        const verifier = client.randomPKCECodeVerifier();
        setCookie(context, name, [state, nonce, verifier].join('.'), {
          ...options,
          sameSite: 'Lax',
          maxAge: ATTEMPT_SECONDS,
        });
        return context.redirect(
          client.buildAuthorizationUrl(provider, {
            redirect_uri: callback.href,
            scope: 'openid email profile',
            state,
            nonce,
            code_challenge: await client.calculatePKCECodeChallenge(verifier),
            code_challenge_method: 'S256',
          }),
        );
      })
      .get('/callback', async (context) => {
        const attempt = getCookie(context, name) ?? '';
        deleteCookie(context, name, options);
        const callbackUrl = new URL(new URL(context.req.url).search, callback);
        const identity = await completeSignIn(callbackUrl, attempt).catch((error: Error) => error);
        if (typeof identity !== 'string')
          return rejectSignIn(context, 'failed', await formatOpenIdError(identity));
        if (await sessions.startSession(context, { issuer: settings.issuer, identity }))
          return context.redirect('/');
        return rejectSignIn(context, 'unlisted', `No approver has the identity ${identity}.`);
      });
  };
}
