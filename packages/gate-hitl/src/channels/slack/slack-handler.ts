import { readBody } from './signed-request.ts';
import type { SlackChannel } from './slack-channel.ts';

/**
 * One `handle` for several channels, since a Slack app has one interactivity URL however many
 * tenants use it. Each click goes to the channel that posted its message.
 *
 * @param channels The channels that share the Slack app.
 */
export function slackHandler(
  channels: readonly SlackChannel[],
): (request: Request) => Promise<Response> {
  return async (request) => {
    const body = await readBody(request);
    if (typeof body === 'number') return new Response(null, { status: body });
    const { url, method, headers } = request;
    let status = 401;
    for (const { handle } of channels) {
      const response = await handle(new Request(url, { method, headers, body }));
      if (response.status === 404) status = 404;
      else if (response.status !== 401) return response;
    }
    return new Response(null, { status });
  };
}
