import { generateKeyPairSync } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import Provider from 'oidc-provider';
import { onTestFinished } from 'vitest';

/** A real OpenID provider on loopback. It signs every request in as `account`, with no form. */
export async function startProvider() {
  const server = createServer();
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  const issuer = `http://127.0.0.1:${server.address().port}`;
  const account = { email: 'Lead@example.com', email_verified: true };
  const clients = [];
  const { privateKey } = generateKeyPairSync('rsa', { modulusLength: 2048 });

  let handle;
  /** The console needs the provider's metadata before its own address is known, so this runs twice. */
  function registerClient(consoleUrl) {
    if (consoleUrl)
      clients.push({
        client_id: 'gate',
        client_secret: 'test-only',
        redirect_uris: [`${consoleUrl}/oidc/callback`],
      });
    const provider = new Provider(issuer, {
      clients,
      jwks: { keys: [privateKey.export({ format: 'jwk' })] },
      cookies: { keys: ['test-only'] },
      claims: { email: ['email', 'email_verified'] },
      features: { devInteractions: { enabled: false } },
      ttl: { AccessToken: 600, Grant: 600, IdToken: 600, Interaction: 600, Session: 600 },
      findAccount: (_, sub) => ({ accountId: sub, claims: () => ({ sub, ...account }) }),
    });
    const callback = provider.callback();
    handle = async (request, response) => {
      if (!request.url.startsWith('/interaction/')) return callback(request, response);
      const grant = new provider.Grant({ accountId: 'account-1', clientId: 'gate' });
      grant.addOIDCScope('openid email');
      const result = {
        login: { accountId: 'account-1' },
        consent: { grantId: await grant.save() },
      };
      return provider.interactionFinished(request, response, result);
    };
  }
  registerClient();
  server.on('request', (request, response) => void handle(request, response));
  return { issuer, account, registerClient };
}
