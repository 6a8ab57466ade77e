import type { OAuthClientProvider } from '@modelcontextprotocol/client';
import type { CredentialFile, Credentials } from './credential-file.ts';

/** The SDK's view of `credentials`. They are written to `file` whenever the SDK obtains tokens. */
export function createClientProvider(
  file: CredentialFile,
  credentials: Credentials,
  redirectToAuthorization: (url: URL) => void,
): OAuthClientProvider {
  let codeVerifier = '';
  return {
    redirectUrl: credentials.redirectUrl,
    clientMetadata: {
      client_name: 'GATE',
      redirect_uris: [credentials.redirectUrl],
      response_types: ['code'],
      token_endpoint_auth_method: 'none',
    },
    clientInformation: () => credentials.client,
    saveClientInformation: (client) => void (credentials.client = client),
    discoveryState: () => credentials.discovery,
    saveDiscoveryState: (discovery) => void (credentials.discovery = discovery),
    codeVerifier: () => codeVerifier,
    saveCodeVerifier: (verifier) => void (codeVerifier = verifier),
    tokens: () => credentials.tokens,
    saveTokens: (tokens) => file.writeCredentials({ ...credentials, tokens }),
    redirectToAuthorization,
  };
}
