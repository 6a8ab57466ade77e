import { createHmac } from 'node:crypto';
import { validateSettings, validateEndpoint } from './remote/validate-settings.ts';
import {
  NotificationDispatcher,
  type RemoteChannel,
  type RemoteOptions,
  type Service,
} from './remote/notification-dispatcher.ts';
import { buildDetails } from './remote/redacted-request.ts';
import { DeliveryFailure, postJson } from './remote/post.ts';

export interface WebhookOptions extends RemoteOptions {
  readonly url: string;
  /** `whsec_` and then 24 to 64 random bytes in base64. Give two while you rotate it. */
  readonly secret: string | readonly string[];
}

// The specification advises payloads under 20 KB.
const MAX_DATA_BYTES = 19_000;

const decodeSecret = (secret: string): Buffer =>
  Buffer.from(secret.slice('whsec_'.length), 'base64');
const isSecret = (value: unknown): boolean =>
  typeof value === 'string' &&
  /^whsec_[A-Za-z0-9+/]+=*$/.test(value) &&
  decodeSecret(value).length >= 24 &&
  decodeSecret(value).length <= 64;

/**
 * Creates a channel that posts each request and its resolution, signed as Standard Webhooks.
 *
 * @param options The endpoint and signing secrets.
 * @throws {ConfigError} If an option is missing, unknown or invalid.
 */
export function webhookChannel(options: WebhookOptions): RemoteChannel {
  validateSettings('webhookChannel', options, {
    url: validateEndpoint,
    secret: (value) =>
      !([value].flat().length > 0 && [value].flat().every(isSecret)) &&
      'Expected "whsec_" and then 24 to 64 random bytes in base64.',
  });
  const { url, consoleUrl } = options;
  const keys = [options.secret].flat().map(decodeSecret);
  let isDisabled = false;

  const sendUpdate: Service['send'] = async (request, announced) => {
    const isOpen = request.status === 'pending';
    if (isOpen && announced) return true;
    if (isDisabled)
      throw new DeliveryFailure(
        'The service responded with status 410, and is disabled until this process restarts.',
      );
    const event = isOpen ? 'requested' : 'resolved';
    const happened = isOpen ? request.createdAt : (request.resolvedAt ?? request.expiresAt);
    const body = JSON.stringify({
      type: `approval.${event}`,
      timestamp: new Date(happened).toISOString(),
      data: buildDetails(request, consoleUrl, MAX_DATA_BYTES),
    });
    const id = `msg_${request.id}_${event}`;
    const timestamp = String(Math.floor(dispatcher.getTime() / 1000));
    const signatures = keys.map(
      (key) =>
        `v1,${createHmac('sha256', key).update(`${id}.${timestamp}.${body}`).digest('base64')}`,
    );
    const headers = {
      'webhook-id': id,
      'webhook-timestamp': timestamp,
      'webhook-signature': signatures.join(' '),
    };
    const response = await postJson(url, body, headers).catch((error: unknown) => {
      isDisabled = error instanceof DeliveryFailure && error.kind.status === 410;
      throw error;
    });
    await response.body?.cancel();
    return true;
  };
  const dispatcher = new NotificationDispatcher(
    { name: 'webhook', destination: url, firstRetryMs: 5000, send: sendUpdate },
    options.tenantId,
  );
  return dispatcher;
}
