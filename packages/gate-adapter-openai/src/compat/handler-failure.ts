import { getCurrentScope, type AdmittedCall } from '@guarded-agents/gate-enforcement';
import {
  getCurrentSpan,
  getCurrentTrace,
  NoopSpan,
  NoopTrace,
  withTraceContext,
  type MCPServer,
  type SpanError,
} from '@openai/agents-core';
import { getSharedMap } from '../shared-state.ts';
import { sdk } from './builds.ts';

/** Whether a call has failed although the SDK returned ordinary output for it. */
export interface FailureStatus {
  /** The SDK's name for the tool. */
  readonly name: string;
  failed: boolean;
  /** The span in which the handler runs. */
  span?: object;
}

const statuses = getSharedMap<AdmittedCall, FailureStatus>('failure-statuses');
const findStatus = (): FailureStatus | undefined =>
  statuses.get(getCurrentScope()?.call as AdmittedCall);

/**
 * The SDK converts a handler's exception to text, and reports it only to the current span. The
 * handler therefore runs in an observed span, whether or not tracing is enabled.
 */
export function trackFailure<T>(call: AdmittedCall, status: FailureStatus, handler: () => T): T {
  statuses.set(call, status);
  const current = getCurrentSpan();
  const data = { type: 'function', name: status.name, input: '', output: '' } as const;
  const span = (status.span = current ?? new NoopSpan(data, undefined as never));
  sdk.patchMethod(Object.getPrototypeOf(span), 'setError', interceptSpanError);
  if (current) return handler();
  return withTraceContext({ trace: getCurrentTrace() ?? new NoopTrace(), span }, handler);
}

function interceptSpanError(span: object, [error]: [SpanError], proceed: () => unknown): unknown {
  const status = findStatus();
  if (status?.span === span && status.name === error.data?.tool_name) status.failed = true;
  return proceed();
}

/** The SDK discards the `isError` flag of an MCP result. */
export function patchMcpServer(server: MCPServer): void {
  sdk.patchMethod(server, 'callTool', interceptMcpCall, { reapply: true });
  if (server.callToolResult)
    sdk.patchMethod(server, 'callToolResult', interceptMcpCall, { reapply: true });
}

async function interceptMcpCall(_server: object, _args: unknown[], proceed: () => unknown) {
  const result = (await proceed()) as { isError?: boolean } | undefined;
  const status = getCurrentScope()?.call?.action.toolName.includes('/') && findStatus();
  if (status && result?.isError === true) status.failed = true;
  return result;
}
