import { randomUUID } from 'node:crypto';
import { computeFingerprint, isPlainObject } from '@guarded-agents/gate-core/internal';
import {
  LOG_LEVEL_META_KEY,
  type JSONRPCMessage,
  type JSONRPCRequest,
} from '@modelcontextprotocol/server';
import {
  createInvalidParamsError,
  toFields,
  toJsonRpcError,
  type Fields,
} from '../protocol/messages.ts';
import {
  getEnvelopeCapabilities,
  INPUT_CAPABILITIES,
  MULTI_ROUND_METHODS,
} from '../protocol/stateless-revision.ts';
import { sendError, sendNotification, sendResult, type Exchange } from './exchange.ts';

/** A client cannot cancel between rounds, so a call that it does not resume is cancelled after this long. */
const RESUME_TIMEOUT_MS = 10 * 60_000;
const LOG_LEVELS = [
  'debug',
  'info',
  'notice',
  'warning',
  'error',
  'critical',
  'alert',
  'emergency',
];

/** A request to the client, with its key in `inputRequests`. */
type InputRequest = JSONRPCRequest & { readonly key: string };

export interface CallHost {
  /** Passes a message to the connection. */
  deliverMessage(message: JSONRPCMessage): void;
  onEnd(): void;
}

/**
 * One request to the connection, which is decided and forwarded once. It spans several exchanges
 * if the client is asked for input, since the client then repeats its request with the answers.
 */
export class StatelessCall {
  readonly id = randomUUID();
  /** The single-use value that resumes the call. Absent while an exchange is open. */
  requestState: string | undefined;
  readonly #host: CallHost;
  readonly #request: JSONRPCRequest;
  readonly #unsentInputs = new Map<string, InputRequest>();
  /** The `inputResponses` of the first request, each of which is used once at most. */
  readonly #earlyResponses: Map<string, unknown>;
  #sentInputs: InputRequest[] = [];
  #exchange: Exchange | undefined;
  #outcome: { result: Fields } | { error: unknown } | undefined;
  #expiry: NodeJS.Timeout | undefined;

  constructor(exchange: Exchange, host: CallHost) {
    this.#host = host;
    this.#request = exchange.request;
    this.#earlyResponses = new Map(
      Object.entries(toFields(exchange.request.params?.inputResponses)),
    );
    this.#attachExchange(exchange);
  }

  /** Continues the call with the client's `inputResponses`. */
  resumeCall(exchange: Exchange): void {
    if (computeRequestFingerprint(exchange.request) !== computeRequestFingerprint(this.#request))
      throw createInvalidParamsError('"requestState" belongs to a request with other parameters.');
    clearTimeout(this.#expiry);
    this.requestState = undefined;
    this.#attachExchange(exchange);
    const responses = toFields(exchange.request.params?.inputResponses);
    for (const input of this.#sentInputs.splice(0)) {
      const result = responses[input.key];
      if (isPlainObject(result))
        this.#host.deliverMessage({ jsonrpc: '2.0', id: input.id, result });
      else this.#unsentInputs.set(String(input.id), input);
    }
    this.#sendResponse();
  }

  /** Embeds a request to the client in the next response, unless the client has already answered it. */
  requestInput(input: InputRequest, acceptsEarlyResponse = false): void {
    const capability = INPUT_CAPABILITIES.get(input.method);
    const { method, params } = this.#request;
    if (
      !capability ||
      !MULTI_ROUND_METHODS.includes(method) ||
      !getEnvelopeCapabilities(params)[capability]
    )
      throw new Error(`the client does not accept ${input.method} during ${method}`);
    const result = this.#earlyResponses.get(input.key);
    this.#earlyResponses.delete(input.key);
    if (acceptsEarlyResponse && isPlainObject(result))
      return this.#host.deliverMessage({ jsonrpc: '2.0', id: input.id, result });
    this.#unsentInputs.set(String(input.id), input);
    // Inputs that are requested together share one round.
    queueMicrotask(() => this.#sendResponse());
  }

  /** Forwards progress and log messages, if the open exchange asked for them. */
  forwardNotification(method: string, params: Fields): void {
    if (method === 'notifications/cancelled') this.#unsentInputs.delete(String(params.requestId));
    if (!this.#exchange) return;
    const { progressToken, [LOG_LEVEL_META_KEY]: level } = toFields(
      this.#exchange.request.params?._meta,
    );
    if (method === 'notifications/progress' && progressToken !== undefined)
      sendNotification(this.#exchange, method, { ...params, progressToken });
    const isLogged =
      level !== undefined &&
      LOG_LEVELS.indexOf(params.level as string) >= LOG_LEVELS.indexOf(level as string);
    if (method === 'notifications/message' && isLogged)
      sendNotification(this.#exchange, method, params);
  }

  completeCall(outcome: { result: Fields } | { error: unknown }): void {
    this.#outcome = outcome;
    this.#sendResponse();
  }

  #attachExchange(exchange: Exchange): void {
    this.#exchange = exchange;
    exchange.signal.addEventListener('abort', () => {
      if (this.#exchange === exchange) this.#cancelCall('The request was cancelled.');
    });
  }

  #sendResponse(): void {
    const exchange = this.#exchange;
    if (!exchange || (!this.#outcome && this.#unsentInputs.size === 0)) return;
    this.#exchange = undefined;
    if (this.#outcome) {
      if ('result' in this.#outcome) sendResult(exchange, this.#outcome.result);
      else sendError(exchange, this.#outcome.error);
      return this.#endCall();
    }
    this.#sentInputs = [...this.#unsentInputs.values()];
    this.#unsentInputs.clear();
    this.requestState = randomUUID();
    this.#expiry = setTimeout(
      () => this.#cancelCall('The client did not resume the request.'),
      RESUME_TIMEOUT_MS,
    ).unref();
    const inputRequests = Object.fromEntries(
      this.#sentInputs.map(({ key, method, params }) => [key, { method, params }]),
    );
    sendResult(exchange, {
      resultType: 'input_required',
      inputRequests,
      requestState: this.requestState,
    });
  }

  #cancelCall(reason: string): void {
    this.#exchange = undefined;
    this.#host.deliverMessage({
      jsonrpc: '2.0',
      method: 'notifications/cancelled',
      params: { requestId: this.id, reason },
    });
    this.#endCall();
  }

  #endCall(): void {
    // A server would otherwise wait for these responses indefinitely.
    const error = toJsonRpcError(new Error('The request that needed this input has ended.'));
    for (const { id } of [...this.#sentInputs, ...this.#unsentInputs.values()])
      this.#host.deliverMessage({ jsonrpc: '2.0', id, error });
    this.#host.onEnd();
  }
}

function computeRequestFingerprint({ method, params }: JSONRPCRequest): string {
  const {
    _meta,
    inputResponses: _inputResponses,
    requestState: _requestState,
    ...rest
  } = params ?? {};
  return computeFingerprint([method, rest]);
}
