import {
  computeFingerprint,
  isPlainObject,
  toPrintable,
  withTimeout,
} from '@guarded-agents/gate-core/internal';
import { ApprovalError } from '../../approval-error.ts';
import { emitWarning } from '../../notify.ts';
import {
  validateSettings,
  validateEndpoint,
  validateLink,
  allowUndefined,
  validateText,
} from '../remote/validate-settings.ts';
import {
  NotificationDispatcher,
  type RemoteChannel,
  type RemoteOptions,
  type Service,
} from '../remote/notification-dispatcher.ts';
import { readBody, isSigned } from './signed-request.ts';
import { createSlackApi } from './slack-api.ts';
import {
  APPROVE,
  escapeMarkup,
  REJECT,
  REMEMBER_ACTIONS,
  buildSlackMessage,
} from './slack-message.ts';

export interface SlackOptions extends RemoteOptions {
  /** A bot token with the scope `chat:write`. */
  readonly token: string;
  readonly signingSecret: string;
  /** The id of a Slack channel that the bot is in. */
  readonly channel: string;
  /** Approver ids by Slack member id. Nobody else can answer. */
  readonly approvers: Readonly<Record<string, string>>;
  /** The address of `gate console`. What Slack cannot show in full is approved there. */
  readonly consoleUrl: string;
  /** For GovSlack, `https://slack-gov.com/api`. */
  readonly apiUrl?: string;
}

export interface SlackChannel extends RemoteChannel {
  /** Serve this at the Slack app's interactivity URL. It needs the request's body unread. */
  handle(this: void, request: Request): Promise<Response>;
}

interface Click {
  readonly type?: string;
  readonly user?: { readonly id?: string };
  readonly actions?: readonly { readonly action_id?: string; readonly value?: string }[];
}

// Slack shows an error unless a click is acknowledged within three seconds.
const ACKNOWLEDGE_MS = 2000;
const PERMANENT_UPDATE_ERRORS = ['message_not_found', 'edit_window_closed'];

/**
 * Creates a channel that posts each request with buttons, and updates it after each answer.
 *
 * @param options The Slack credentials, channel and approver mapping.
 * @throws {ConfigError} If an option is missing, unknown or invalid.
 */
export function slackChannel(options: SlackOptions): SlackChannel {
  validateSettings('slackChannel', options, {
    token: validateText,
    signingSecret: validateText,
    channel: validateText,
    consoleUrl: validateLink,
    apiUrl: allowUndefined(validateEndpoint),
    approvers: (value) =>
      !(isPlainObject(value) && Object.values(value).every((id) => !validateText(id))) &&
      'Expected approver ids by Slack member id.',
  });
  const { channel, consoleUrl, signingSecret, tenantId = 'default' } = options;
  // Distinguishes this channel's button values from those of other channels in the same app.
  const valuePrefix = `${computeFingerprint([tenantId, channel])}/`;
  const approvers = new Map(Object.entries(options.approvers));
  const call = createSlackApi(options.apiUrl ?? 'https://slack.com/api', options.token);

  const sendUpdate: Service['send'] = async (request, posted) => {
    const { text: title, blocks } = buildSlackMessage(request, consoleUrl, valuePrefix);
    const message = { text: title, blocks, parse: 'none' };
    if (posted) {
      await call('chat.update', { ...(posted as object), ...message }, ...PERMANENT_UPDATE_ERRORS);
      return posted;
    }
    if (request.status !== 'pending') return null;
    const reply = await call('chat.postMessage', {
      channel,
      ...message,
      mrkdwn: false,
      unfurl_links: false,
      unfurl_media: false,
    });
    return { channel: reply.channel, ts: reply.ts };
  };
  const dispatcher = new NotificationDispatcher(
    { name: 'Slack', destination: channel, spacingMs: 1200, firstRetryMs: 2000, send: sendUpdate },
    tenantId,
  );

  /** Returns the reason if the answer is not accepted. */
  const submitAnswer = async (
    member: string,
    value: string,
    action: string,
  ): Promise<string | undefined> => {
    const [, id = '', editCount = '0'] = /^(.*?)(?:#(\d+))?$/s.exec(value) ?? [];
    const approverId = approvers.get(member);
    if (approverId === undefined) return 'You are not one of the approvers for this channel.';
    try {
      const request = await dispatcher.queue?.get(id);
      if (!request) return 'This request is not known here.';
      if (action !== REJECT && !buildSlackMessage(request, consoleUrl, valuePrefix).complete)
        return 'This request can only be approved in the console.';
      const options = { editCount: Number(editCount), remember: REMEMBER_ACTIONS.get(action) };
      await (action === REJECT
        ? dispatcher.queue?.reject(id, approverId)
        : dispatcher.queue?.approve(id, approverId, undefined, options));
      return undefined;
    } catch (error) {
      return error instanceof ApprovalError
        ? error.message
        : 'Your answer could not be saved. Please try again.';
    }
  };

  const handleClick = async (member: string, value: string, action: string): Promise<void> => {
    const refusal = await submitAnswer(member, value, action);
    if (refusal)
      await call('chat.postEphemeral', {
        channel,
        user: member,
        text: escapeMarkup(toPrintable(refusal)),
      });
  };

  const handleRequest = async (request: Request): Promise<number> => {
    const body = await readBody(request);
    if (typeof body === 'number') return body;
    if (!isSigned(request.headers, body, signingSecret, dispatcher.getTime())) return 401;
    const click = parseClick(body);
    if (!click) return 400;
    const { action_id: action = '', value } = click.actions?.[0] ?? {};
    const member = click.user?.id;
    const isAnswer = action === APPROVE || action === REJECT || REMEMBER_ACTIONS.has(action);
    if (click.type !== 'block_actions' || !isAnswer || !member) return 200;
    if (!value?.startsWith(valuePrefix)) return 404;
    const acting = handleClick(member, value.slice(valuePrefix.length), action).catch(
      (error: unknown) => emitWarning('The channel "Slack" could not reply to a click.', error),
    );
    await withTimeout(acting, ACKNOWLEDGE_MS, () => undefined);
    return 200;
  };
  return Object.assign(dispatcher, {
    handle: async (request: Request) =>
      new Response(null, { status: await handleRequest(request) }),
  });
}

function parseClick(body: Buffer): Click | undefined {
  try {
    return JSON.parse(new URLSearchParams(body.toString()).get('payload') ?? '{}') as Click;
  } catch {
    return undefined;
  }
}
