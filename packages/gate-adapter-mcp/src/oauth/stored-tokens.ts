import { auth, OAuthError, type AuthProvider } from '@modelcontextprotocol/client';
import { createClientProvider } from './client-provider.ts';
import { CredentialFile } from './credential-file.ts';

const SIGN_IN_REQUIRED = 'it requires a sign-in. Run "gate login" with its URL';

/** By file path. A provider may revoke a sign-in whose refresh token is used twice. */
const activeRefreshes = new Map<string, Promise<void>>();

/** Supplies a server's stored access token and refreshes it. It never starts a sign-in. */
export function createAuthProvider(oauthDirectory: string, url: string): AuthProvider {
  const file = new CredentialFile(oauthDirectory, url);
  let sentToken: string | undefined;
  return {
    token: async () => (sentToken = (await file.readCredentials())?.tokens?.access_token),
    onUnauthorized: () =>
      activeRefreshes.getOrInsertComputed(file.path, () =>
        refreshTokens(file, url, sentToken).finally(() => activeRefreshes.delete(file.path)),
      ),
  };
}

async function refreshTokens(
  file: CredentialFile,
  serverUrl: string,
  rejectedToken: string | undefined,
): Promise<void> {
  const credentials = await file.readCredentials();
  // Another connection or process has already replaced the token.
  if (credentials?.tokens && credentials.tokens.access_token !== rejectedToken) return;
  if (!credentials?.tokens?.refresh_token) throw new Error(SIGN_IN_REQUIRED);
  const provider = createClientProvider(file, credentials, () => {
    throw new Error(`its token could not be refreshed. If that persists, ${SIGN_IN_REQUIRED}`);
  });
  try {
    await auth(provider, { serverUrl });
  } catch (error) {
    if (!(error instanceof OAuthError)) throw error;
    const latest = await file.readCredentials();
    // The provider's description is omitted, since the model reads this message and it may quote a token.
    if (latest?.tokens?.access_token === rejectedToken) throw new Error(SIGN_IN_REQUIRED);
  }
}
