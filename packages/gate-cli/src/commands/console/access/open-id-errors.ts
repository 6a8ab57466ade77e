import { WWWAuthenticateChallengeError } from 'openid-client';

interface OAuthErrorFields {
  readonly error?: unknown;
  readonly error_description?: unknown;
}

/** A response with a challenge is not parsed by openid-client, so its error code is read here. */
async function readOAuthErrorFields(error: Error): Promise<OAuthErrorFields> {
  if (!(error instanceof WWWAuthenticateChallengeError)) return error as OAuthErrorFields;
  const body = (await error.response.json().catch(() => undefined)) as OAuthErrorFields | undefined;
  return { ...error.cause[0]?.parameters, ...body };
}

/** Formats a sign-in error for the log, with the provider's OAuth error code and description. */
export async function formatOpenIdError(error: Error): Promise<string> {
  const { error: code, error_description: description } = await readOAuthErrorFields(error);
  const cause = error.cause instanceof Error ? error.cause.message : undefined;
  return [error.message, cause, code, description]
    .filter((part) => typeof part === 'string')
    .join(': ');
}
