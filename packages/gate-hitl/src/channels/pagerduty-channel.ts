import type { JsonObject } from '@guarded-agents/gate-core';
import { toPrintable, toPrintableJson } from '@guarded-agents/gate-core/internal';
import {
  validateSettings,
  validateEndpoint,
  allowUndefined,
  validateText,
} from './remote/validate-settings.ts';
import {
  NotificationDispatcher,
  type RemoteChannel,
  type RemoteOptions,
  type Service,
} from './remote/notification-dispatcher.ts';
import { buildDetails, truncateText } from './remote/redacted-request.ts';
import { postJson } from './remote/post.ts';

const SEVERITIES = ['critical', 'error', 'warning', 'info'] as const;

export interface PagerDutyOptions extends RemoteOptions {
  /** The key of an Events API v2 integration. */
  readonly routingKey: string;
  /** The default is `warning`. */
  readonly severity?: (typeof SEVERITIES)[number];
  /** For the EU service region, `https://events.eu.pagerduty.com/v2/enqueue`. */
  readonly url?: string;
}

const MAX_SUMMARY_BYTES = 1024;
// An event may have 512 KB.
const MAX_DETAILS_BYTES = 400_000;

/** Approvers read these details, so hidden characters are kept as JSON escape sequences. */
function escapeHiddenCharacters(details: JsonObject): JsonObject {
  const json = toPrintableJson(JSON.stringify(details));
  return JSON.parse(
    json.replace(/\\./g, (escape) => (escape === '\\u' ? '\\\\u' : escape)),
  ) as JsonObject;
}

/**
 * Creates a channel that triggers an alert for each request, and resolves it with the request.
 *
 * @param options The routing key and alert settings.
 * @throws {ConfigError} If an option is missing, unknown or invalid.
 */
export function pagerDutyChannel(options: PagerDutyOptions): RemoteChannel {
  validateSettings('pagerDutyChannel', options, {
    routingKey: validateText,
    url: allowUndefined(validateEndpoint),
    severity: allowUndefined(
      (value) =>
        !SEVERITIES.some((known) => known === value) && `Expected one of ${SEVERITIES.join(', ')}.`,
    ),
  });
  const {
    routingKey,
    severity = 'warning',
    url = 'https://events.pagerduty.com/v2/enqueue',
    consoleUrl,
  } = options;
  const enqueueEvent = async (event: object): Promise<void> => {
    const body = JSON.stringify({ routing_key: routingKey, ...event });
    await (await postJson(url, body, {})).body?.cancel();
  };

  const sendUpdate: Service['send'] = async (request, raised) => {
    const dedup_key = `gate-${request.id}`;
    // Also when no alert is known to exist: an attempt that timed out may have raised one.
    if (request.status !== 'pending') await enqueueEvent({ event_action: 'resolve', dedup_key });
    else if (!raised) {
      const details = buildDetails(request, consoleUrl, MAX_DETAILS_BYTES, escapeHiddenCharacters);
      const summary = truncateText(
        toPrintable(`${request.agentId} waits for approval to call ${request.toolName}`),
        Math.floor(MAX_SUMMARY_BYTES / 3),
      );
      await enqueueEvent({
        event_action: 'trigger',
        dedup_key,
        payload: {
          summary,
          source: 'GATE',
          severity,
          timestamp: new Date(request.createdAt).toISOString(),
          custom_details: details,
        },
        links: consoleUrl ? [{ href: details.url, text: 'Answer in the console' }] : [],
      });
    }
    return true;
  };
  return new NotificationDispatcher(
    {
      name: 'PagerDuty',
      destination: routingKey,
      spacingMs: 500,
      firstRetryMs: 30_000,
      finalStatus: 400,
      send: sendUpdate,
    },
    options.tenantId,
  );
}
