import { isDeepStrictEqual } from 'node:util';
import { redact, type ApprovalRequest, type JsonObject } from '@guarded-agents/gate-core';
import { redactText } from '@guarded-agents/gate-core/internal';
import { formatJudgeVerdict } from '../judge-text.ts';

/** A request with the redaction that an external service requires. */
export interface RedactedRequest {
  readonly intent: string | undefined;
  readonly toolArgs: JsonObject;
  readonly reasons: readonly string[];
  /** Content was redacted, so this view is insufficient for approval. */
  readonly redacted: boolean;
  /** The request's page in the console. */
  readonly url: string | undefined;
}

export function redactRequest(
  request: ApprovalRequest,
  consoleUrl: string | undefined,
): RedactedRequest {
  const { privateValues, tenantId, id } = request;
  const whole = {
    intent: request.intent,
    toolArgs: request.toolArgs,
    reasons: [...request.findings.map(({ reason }) => reason), ...formatJudgeVerdict(request)],
  };
  const shown = {
    intent: whole.intent && redactText(whole.intent, privateValues),
    toolArgs: redact(whole.toolArgs, privateValues),
    reasons: whole.reasons.map((reason) => redactText(reason, privateValues)),
  };
  const page = `#/requests/${encodeURIComponent(tenantId)}/${encodeURIComponent(id)}`;
  return {
    ...shown,
    redacted: !isDeepStrictEqual(shown, whole),
    url: consoleUrl && new URL(page, consoleUrl).href,
  };
}

/** At most `limit` UTF-16 units, ending in an ellipsis if it was cut. */
export function truncateText(text: string, limit: number): string {
  return text.length <= limit ? text : `${text.slice(0, limit - 1).toWellFormed()}…`;
}

/** The view as JSON, with the arguments and reasons left out if it would pass `maxBytes`. */
export function buildDetails(
  request: ApprovalRequest,
  consoleUrl: string | undefined,
  maxBytes: number,
  present = (details: JsonObject): JsonObject => details,
): JsonObject {
  const { id, tenantId, agentId, userId, runId, toolName, status } = request;
  const { url, redacted, ...content } = redactRequest(request, consoleUrl);
  const answers = request.answers.map(({ approverId, approved }) => ({ approverId, approved }));
  const head = {
    id,
    tenantId,
    agentId,
    userId,
    runId,
    toolName,
    status: status === 'used' ? 'approved' : status,
    answers,
    expiresAt: new Date(request.expiresAt).toISOString(),
    url,
  };
  const details = present({ ...head, ...content, complete: !redacted });
  return Buffer.byteLength(JSON.stringify(details)) <= maxBytes
    ? details
    : present({ ...head, complete: false });
}
