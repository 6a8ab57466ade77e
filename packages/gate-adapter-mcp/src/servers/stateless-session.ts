import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { isPlainObject, withTimeout } from '@guarded-agents/gate-core/internal';
import {
  CLIENT_CAPABILITIES_META_KEY,
  CLIENT_INFO_META_KEY,
  LATEST_PROTOCOL_VERSION,
  LOG_LEVEL_META_KEY,
  PROTOCOL_VERSION_META_KEY,
  ProtocolError,
  SERVER_INFO_META_KEY,
} from '@modelcontextprotocol/server';
import { PROXY_INFO } from '../protocol/handshake.ts';
import { copyNumberSource } from '../protocol/json-numbers.ts';
import {
  createMethodNotFoundError,
  getStringParam,
  toFields,
  type Fields,
} from '../protocol/messages.ts';
import { NoResponseError, type Peer, type RequestOptions } from '../protocol/peer.ts';
import {
  filterClientCapabilities,
  filterServerCapabilities,
  getEnvelopeCapabilities,
  hasEnvelope,
  INPUT_CAPABILITIES,
  LIST_CAPABILITIES,
  MULTI_ROUND_METHODS,
  STATELESS_VERSION,
} from '../protocol/stateless-revision.ts';
import { createParameterHeaders } from '../protocol/headers.ts';

const MAX_ROUNDS = 10;
const POLL_INTERVAL_MS = 250;
const MIN_RETRY_DELAY_MS = 1000;
const MAX_RETRY_DELAY_MS = 60_000;

/** Presents a server of the stateless revision as one that was initialized. */
export class StatelessSession {
  readonly #peer: Peer;
  readonly #initializeParams: Fields;
  readonly #timeoutMs: number;
  readonly #notifyClient: (method: string) => void;
  readonly #inputSchemas = new Map<unknown, unknown>();
  readonly #resourceSubscriptions = new Map<string, AbortController>();
  /** Subscriptions open one at a time, so each acknowledgement belongs to the latest. */
  #subscribing: Promise<unknown> = Promise.resolve();
  #onAcknowledged: (() => void) | undefined;
  #logLevel: unknown;

  constructor(
    peer: Peer,
    initializeParams: Fields,
    timeoutMs: number,
    notifyClient: (method: string) => void,
  ) {
    this.#peer = peer;
    this.#initializeParams = initializeParams;
    this.#timeoutMs = timeoutMs;
    this.#notifyClient = notifyClient;
    // In the older revisions, a client receives every level until it sets one.
    this.#logLevel = hasEnvelope(initializeParams) ? undefined : 'debug';
  }

  /** Sends `server/discover`, subscribes to list changes, and returns the equivalent `initialize` result. */
  async discoverServer(): Promise<Fields> {
    const { supportedVersions, capabilities, instructions, _meta } = await this.sendRequest(
      'server/discover',
      undefined,
      { idleTimeoutMs: this.#timeoutMs },
    );
    if (![supportedVersions].flat().includes(STATELESS_VERSION))
      throw new NoResponseError(
        `speaks MCP ${JSON.stringify(supportedVersions)}, which GATE does not`,
      );
    const lists = LIST_CAPABILITIES.filter(
      (list) => toFields(toFields(capabilities)[list]).listChanged,
    );
    if (lists.length > 0)
      await this.#openSubscription(
        Object.fromEntries(lists.map((list) => [`${list}ListChanged`, true])),
        () => lists.forEach((list) => this.#notifyClient(`notifications/${list}/list_changed`)),
      );
    return {
      protocolVersion: this.#initializeParams.protocolVersion ?? LATEST_PROTOCOL_VERSION,
      capabilities: filterServerCapabilities(capabilities),
      serverInfo: toFields(_meta)[SERVER_INFO_META_KEY] ?? PROXY_INFO,
      ...(instructions !== undefined && { instructions }),
    };
  }

  /** Call it for each `notifications/subscriptions/acknowledged`. */
  handleAcknowledgement(): void {
    this.#onAcknowledged?.();
  }

  /** Sends a request of an older revision in its stateless form, and returns the complete result. */
  async sendRequest(
    method: string,
    params: Fields | undefined,
    options: RequestOptions,
  ): Promise<Fields> {
    const { task: _task, ...sentParams } = params ?? {};
    switch (method) {
      case 'logging/setLevel':
        this.#logLevel = getStringParam(sentParams, 'level');
        return {};
      case 'resources/subscribe':
      case 'resources/unsubscribe':
        await this.#setSubscribed(
          getStringParam(sentParams, 'uri'),
          method === 'resources/subscribe',
        );
        return {};
    }
    const schema = method === 'tools/call' && this.#inputSchemas.get(sentParams.name);
    const headers = createParameterHeaders(schema, sentParams.arguments);
    let continuation: Fields = {};
    for (let round = 0; round < MAX_ROUNDS; round++) {
      const result = await this.#peer
        .request(method, this.#addEnvelope({ ...sentParams, ...continuation }), {
          ...options,
          headers,
        })
        .catch(throwProtocolError);
      const { resultType } = result;
      if (resultType === 'complete')
        return this.#convertResult(method, result, hasEnvelope(params));
      if (resultType !== 'input_required' || !MULTI_ROUND_METHODS.includes(method))
        throw new NoResponseError(
          `answered ${method} with resultType ${JSON.stringify(resultType)}, which GATE cannot check`,
        );
      continuation = await collectInputs(result, options);
    }
    throw new NoResponseError(`still required input for ${method} after ${MAX_ROUNDS} rounds`);
  }

  #convertResult(method: string, result: Fields, isStatelessClient: boolean): Fields {
    if (method === 'tools/list')
      for (const { name, inputSchema } of [result.tools].flat().map(toFields))
        this.#inputSchemas.set(name, inputSchema);
    const {
      resultType: _resultType,
      ttlMs: _ttlMs,
      cacheScope: _cacheScope,
      ...converted
    } = result;
    const { structuredContent } = result;
    if (isStatelessClient || structuredContent === undefined || isPlainObject(structuredContent))
      return copyNumberSource(result, 'structuredContent', converted);
    // The older revisions allow only an object. This is the SDK's own representation for them.
    const wrapper = copyNumberSource(
      result,
      'structuredContent',
      { result: structuredContent },
      'result',
    );
    return { ...converted, structuredContent: wrapper };
  }

  #addEnvelope(params: Fields): Fields {
    const { capabilities, clientInfo = PROXY_INFO } = this.#initializeParams;
    const _meta = {
      [CLIENT_INFO_META_KEY]: clientInfo,
      ...(this.#logLevel !== undefined && { [LOG_LEVEL_META_KEY]: this.#logLevel }),
      ...toFields(params._meta),
      [PROTOCOL_VERSION_META_KEY]: STATELESS_VERSION,
      [CLIENT_CAPABILITIES_META_KEY]: filterClientCapabilities(
        hasEnvelope(params) ? getEnvelopeCapabilities(params) : capabilities,
      ),
    };
    return { ...params, _meta };
  }

  async #setSubscribed(uri: string, isSubscribed: boolean): Promise<void> {
    this.#resourceSubscriptions.get(uri)?.abort();
    this.#resourceSubscriptions.delete(uri);
    if (!isSubscribed) return;
    const controller = new AbortController();
    this.#resourceSubscriptions.set(uri, controller);
    await this.#openSubscription(
      { resourceSubscriptions: [uri] },
      () => undefined,
      controller.signal,
    );
  }

  /** Resolves once the server has acknowledged the subscription, which is reopened whenever it ends. */
  async #openSubscription(
    notifications: Fields,
    onGap: () => void,
    signal?: AbortSignal,
    delayMs = MIN_RETRY_DELAY_MS,
  ): Promise<void> {
    const reopen = async (error?: unknown): Promise<void> => {
      if (signal?.aborted || this.#peer.closeReason || error instanceof ProtocolError) return;
      // Notifications are lost from now until the next acknowledgement.
      onGap();
      await sleep(delayMs, undefined, { ref: false });
      await this.#openSubscription(
        notifications,
        onGap,
        signal,
        Math.min(delayMs * 2, MAX_RETRY_DELAY_MS),
      );
      onGap();
    };
    await (this.#subscribing = this.#subscribing.then(() => {
      const { promise: acknowledged, resolve } = Promise.withResolvers<void>();
      this.#onAcknowledged = resolve;
      void this.#peer
        .request('subscriptions/listen', this.#addEnvelope({ notifications }), { signal })
        .catch(throwProtocolError)
        .finally(resolve)
        .then(() => reopen(), reopen);
      return withTimeout(acknowledged, this.#timeoutMs, () => undefined);
    }));
  }
}

/** Asks the client for what an `input_required` result embeds, and returns the next round's parameters. */
async function collectInputs(
  { inputRequests, requestState }: Fields,
  { origin, signal }: RequestOptions,
): Promise<Fields> {
  const requests = Object.entries(toFields(inputRequests));
  if (requests.length === 0) await sleep(POLL_INTERVAL_MS, undefined, { signal });
  const responses = requests.map(async ([key, request]): Promise<[string, Fields]> => {
    const { method, params } = toFields(request);
    if (!origin || !INPUT_CAPABILITIES.has(method))
      throw new NoResponseError(
        `required the input ${JSON.stringify(method)}, which GATE does not forward`,
      );
    // The older revisions require an id for a URL elicitation.
    const id = toFields(params).mode === 'url' && { elicitationId: randomUUID() };
    const options = {
      signal,
      during: origin,
      inputKey: key,
      acceptsEarlyResponse: requestState === undefined,
    };
    return [
      key,
      await origin.peer.request(method as string, { ...id, ...toFields(params) }, options),
    ];
  });
  return {
    ...(requests.length > 0 && {
      inputResponses: Object.fromEntries(await Promise.all(responses)),
    }),
    ...(requestState !== undefined && { requestState }),
  };
}

/** Over HTTP, this revision reports an unknown method as a JSON-RPC error with status 404. */
function throwProtocolError(error: unknown): never {
  const { status, data } = (error instanceof NoResponseError ? Object(error.cause) : {}) as Fields;
  const isUnknownMethod =
    status === 404 && /"code"\s*:\s*-32601\b/.test(String(toFields(data).text));
  throw isUnknownMethod ? createMethodNotFoundError('Method not found') : error;
}
