import { createHash, generateKeyPairSync, randomUUID, sign } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { getRequestListener } from '@hono/node-server';
import { Hono } from 'hono';
import { onTestFinished } from 'vitest';

export const EMAIL = 'lead@example.com';
export const OBJECT_ID = '5f0c1b7e-9a34-4d62-b8e1-27c3d9a6f410';
const TENANT_ID = '0b6e2c54-71fd-4a83-9c20-e5d84f1a7b39';

/** Google compares Basic credentials without percent-decoding them. */
export const GOOGLE = {
  path: '',
  clientId: '1234-abc_def.apps.googleusercontent.com',
  clientSecret: 'test-only_secret',
  decodesBasicCredentials: false,
  authMethods: ['client_secret_post', 'client_secret_basic'],
  idToken: { sub: '1076915035', email: EMAIL, email_verified: true },
  userInfo: { email: EMAIL, email_verified: true },
};

/** In the code flow, Okta's ID token has `email`, and only userinfo has `email_verified`. */
export const OKTA = {
  path: '/oauth2/default',
  clientId: '0oa1b2c3d4',
  clientSecret: 'test-only_secret',
  decodesBasicCredentials: true,
  authMethods: ['client_secret_basic', 'client_secret_post'],
  registeredAuthMethod: 'client_secret_basic',
  idToken: { sub: '00u1b2c3d4', email: EMAIL },
  userInfo: { email: EMAIL, email_verified: true },
};

/** Entra ID sends no `email_verified`. Its `sub` is pairwise, and `oid` is only in the ID token. */
export const ENTRA = {
  path: `/${TENANT_ID}/v2.0`,
  clientId: '7d3a9e10-42bc-4f58-a6d7-c81e05b2f934',
  clientSecret: 'test~only.secret_-',
  decodesBasicCredentials: true,
  authMethods: ['client_secret_post', 'private_key_jwt', 'client_secret_basic'],
  idToken: { sub: 'pairwise-subject', oid: OBJECT_ID, tid: TENANT_ID, email: EMAIL },
  userInfo: { email: EMAIL },
};

const { privateKey, publicKey } = generateKeyPairSync('rsa', { modulusLength: 2048 });
const encodeJson = (value) => Buffer.from(JSON.stringify(value)).toString('base64url');

function signJwt(claims) {
  const content = `${encodeJson({ alg: 'RS256', kid: 'key-1' })}.${encodeJson(claims)}`;
  return `${content}.${sign('sha256', Buffer.from(content), privateKey).toString('base64url')}`;
}

function isClientAuthenticated(profile, authorization, form) {
  const method = authorization ? 'client_secret_basic' : 'client_secret_post';
  const [clientId, clientSecret] = authorization
    ? atob(authorization.replace('Basic ', ''))
        .split(':')
        .map((part) =>
          profile.decodesBasicCredentials ? decodeURIComponent(part.replaceAll('+', ' ')) : part,
        )
    : [form.client_id, form.client_secret];
  return (
    method === (profile.registeredAuthMethod ?? method) &&
    clientId === profile.clientId &&
    clientSecret === profile.clientSecret
  );
}

/** Starts a loopback OpenID provider that behaves as `profile` describes, and returns its issuer. */
export async function startHostedProvider(profile) {
  const server = createServer();
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  const origin = `http://127.0.0.1:${server.address().port}`;
  const issuer = origin + profile.path;
  const authorizations = new Map();
  const app = new Hono()
    .get(`${profile.path}/.well-known/openid-configuration`, (context) =>
      context.json({
        issuer,
        authorization_endpoint: `${origin}/authorize`,
        token_endpoint: `${origin}/token`,
        userinfo_endpoint: `${origin}/userinfo`,
        jwks_uri: `${origin}/keys`,
        token_endpoint_auth_methods_supported: profile.authMethods,
        id_token_signing_alg_values_supported: ['RS256'],
      }),
    )
    .get('/keys', (context) =>
      context.json({
        keys: [{ ...publicKey.export({ format: 'jwk' }), kid: 'key-1', use: 'sig' }],
      }),
    )
    .get('/authorize', (context) => {
      const query = context.req.query();
      const code = randomUUID();
      authorizations.set(code, query);
      const result = { ...(profile.authorizationError ?? { code }), state: query.state };
      return context.redirect(`${query.redirect_uri}?${new URLSearchParams(result)}`);
    })
    .post('/token', async (context) => {
      const form = await context.req.parseBody();
      if (!isClientAuthenticated(profile, context.req.header('Authorization'), form))
        return context.json(
          { error: 'invalid_client', error_description: 'Client authentication failed.' },
          401,
          profile.tokenErrorHeaders,
        );
      const query = authorizations.get(form.code);
      const challenge = createHash('sha256').update(form.code_verifier).digest('base64url');
      if (challenge !== query?.code_challenge) return context.json({ error: 'invalid_grant' }, 400);
      const iat = Math.floor(Date.now() / 1000);
      const claims = {
        iss: issuer,
        aud: profile.clientId,
        nonce: query.nonce,
        iat,
        exp: iat + 600,
      };
      const idToken = signJwt({ ...claims, ...profile.idToken });
      return context.json({ token_type: 'Bearer', access_token: 'test-only', id_token: idToken });
    })
    .get('/userinfo', (context) => context.json({ sub: profile.idToken.sub, ...profile.userInfo }));
  const listener = getRequestListener(app.fetch);
  server.on('request', (request, response) => void listener(request, response));
  return issuer;
}
