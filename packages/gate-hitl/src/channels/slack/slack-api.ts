import { DeliveryFailure, postJson } from '../remote/post.ts';

export interface SlackReply {
  readonly ok?: boolean;
  readonly error?: string;
  readonly channel?: string;
  readonly ts?: string;
}

export type SlackApi = (
  method: string,
  parameters: object,
  ...ignoredErrors: string[]
) => Promise<SlackReply>;

/**
 * Slack reports most failures with status 200 and `ok: false`. Those in `ignoredErrors` do not
 * throw.
 */
export function createSlackApi(apiUrl: string, token: string): SlackApi {
  return async (method, parameters, ...ignoredErrors) => {
    const url = `${apiUrl.replace(/\/$/, '')}/${method}`;
    const response = await postJson(url, JSON.stringify(parameters), {
      authorization: `Bearer ${token}`,
    });
    const reply = (await response.json()) as SlackReply;
    const { ok, error = 'no reason' } = reply;
    if (ok || ignoredErrors.includes(error)) return reply;
    throw new DeliveryFailure(`Slack refused ${method}: ${error}.`, {
      overloaded: error === 'ratelimited' || error === 'rate_limited',
    });
  };
}
