import type { Policy } from '@guarded-agents/gate-core';
import { isDeepEqual, isShadowed } from '@guarded-agents/gate-core/internal';
import type { ToolEnforcement } from '@guarded-agents/gate-enforcement';
import { ProtocolError, ProtocolErrorCode, type Transport } from '@modelcontextprotocol/server';
import type { Incoming } from '../protocol/incoming.ts';
import {
  toFields,
  createInvalidParamsError,
  getErrorMessage,
  createMethodNotFoundError,
  NO_FIELDS,
  getStringParam,
  type Fields,
} from '../protocol/messages.ts';
import { Peer } from '../protocol/peer.ts';
import { getEnvelopeCapabilities, hasEnvelope } from '../protocol/stateless-revision.ts';
import { getPolicyName } from '../servers/server-spec.ts';
import { LISTS, type ListMethod, type Upstream } from '../servers/upstream.ts';
import { ToolCalls } from '../tools/tool-calls.ts';
import {
  GET_PROMPT,
  LIST_OPERATIONS,
  READ_RESOURCE,
  type ContentOperation,
} from '../tools/content-operations.ts';
import { isForbidden } from '../tools/tool-catalog.ts';
import { Conversation } from './conversation.ts';
import type { ProxyContext } from './proxy-context.ts';
import { ResourceRoutes } from './resource-routes.ts';
import { ServerGroup } from './server-group.ts';

/** One client, with servers of its own. Each of its requests is routed here, or refused. */
export class Connection {
  /** Resolves when the client has gone, and its servers with it. */
  readonly closed: Promise<void>;
  readonly #enforcement: ToolEnforcement;
  readonly #client: Peer;
  readonly #conversation: Conversation;
  readonly #servers: ServerGroup;
  readonly #resources: ResourceRoutes;
  readonly #calls: ToolCalls;
  /** Settles once the servers have received `initialize` and `notifications/initialized`. */
  #ready: Promise<unknown> | undefined;
  #clientCapabilities = NO_FIELDS;

  constructor(transport: Transport, shared: ProxyContext, conversationId?: string) {
    const { enforcement, settings } = shared;
    const { promise: closing, resolve: onClosed } = Promise.withResolvers<void>();
    this.closed = closing.then(() => this.#stopServers(transport));
    this.#enforcement = enforcement;
    this.#client = new Peer(transport, {
      request: (incoming) => this.#handleRequest(incoming),
      notification: (method, params) => this.#notifyServers(method, params),
      onError: (error) => settings.log(`The client: ${error.message}`),
      closed: onClosed,
    });
    this.#conversation = new Conversation(enforcement, settings, conversationId);
    this.#servers = new ServerGroup(shared, this.#client, this.#conversation);
    this.#resources = new ResourceRoutes(this.#servers.upstreams);
    this.#calls = new ToolCalls(shared, this.#conversation, () => this.#servers.reviewToolNames());
  }

  /** Notifies the client if the policy in force hides other tools than `previous` did. */
  notifyPolicyChange(previous: Policy): void {
    const getAccess = (policy: Policy): unknown =>
      policy.enabledChecks.includes('privilege') &&
      !isShadowed(policy, 'privilege') && [
        policy.agentProfile.allowedTools,
        policy.agentProfile.forbiddenTools,
      ];
    if (this.#ready && !isDeepEqual(getAccess(previous), getAccess(this.#enforcement.policy)))
      this.#servers.refreshLists();
  }

  close(): Promise<void> {
    this.#client.end('was disconnected');
    return this.closed;
  }

  async #handleRequest(incoming: Incoming): Promise<Fields> {
    const { method, params } = incoming;
    if (method === 'ping') return {};
    if (method === 'initialize' && !this.#ready)
      return (this.#ready = this.#initializeServers(params));
    if (!this.#ready) throw createMethodNotFoundError(`Send initialize before ${method}.`);
    // This also lets a cancellation that arrived together with its request be seen first.
    await this.#ready;
    // The proxy runs each round with the server itself, under the decision for the first.
    if (params.requestState !== undefined || params.inputResponses !== undefined)
      throw createInvalidParamsError(
        '"requestState" and "inputResponses" need an input_required result of GATE.',
      );
    const capabilities = hasEnvelope(params)
      ? getEnvelopeCapabilities(params)
      : this.#clientCapabilities;

    switch (method) {
      case 'tools/call': {
        const { upstream, name } = await this.#servers.resolveToolName(params);
        const catalog = this.#servers.getCatalog(upstream);
        const result = await this.#calls.callTool(incoming, catalog, name, capabilities);
        this.#resources.recordLinks(upstream, result);
        return result;
      }
      case 'tasks/get':
      case 'tasks/result':
      case 'tasks/cancel':
        return this.#calls.tasks.handleRequest(incoming);
      case 'prompts/get': {
        const { upstream, name } = this.#servers.resolveName(params);
        return this.#calls.readContent(
          incoming,
          upstream,
          GET_PROMPT,
          { ...params, name },
          capabilities,
        );
      }
      case 'resources/read': {
        const upstream = await this.#resources.findOwner(getStringParam(params, 'uri'));
        return this.#calls.readContent(incoming, upstream, READ_RESOURCE, params, capabilities);
      }
      case 'resources/subscribe':
      case 'resources/unsubscribe': {
        const upstream = await this.#resources.findOwner(getStringParam(params, 'uri'));
        return this.#relayRequest(incoming, upstream, READ_RESOURCE);
      }
      case 'completion/complete':
        return this.#completeArgument(incoming);
      case 'logging/setLevel':
        if (this.#servers.unnamedUpstream)
          return this.#servers.unnamedUpstream.forwardRequest(incoming);
        await this.#servers.requestFromEach('logging', (upstream) =>
          upstream.forwardRequest(incoming),
        );
        return {};
      case 'initialize':
        throw new ProtocolError(
          ProtocolErrorCode.InvalidRequest,
          'The connection is already initialized.',
        );
      default:
        if (Object.hasOwn(LISTS, method)) {
          const page = await this.#listItems(incoming, method as ListMethod);
          if (method === 'tools/list') await this.#servers.reviewToolNames();
          return page;
        }
        throw createMethodNotFoundError(
          `GATE does not pass on ${method}, since it cannot tell what that does.`,
        );
    }
  }

  async #initializeServers(params: Fields): Promise<Fields> {
    this.#clientCapabilities = toFields(params.capabilities);
    const introduction = await this.#servers.startServers(params);
    this.#conversation.recordUntrusted("a server's instructions", introduction.instructions);
    return introduction;
  }

  /** An unnamed server's pages are forwarded. Several servers' pages are merged into one. */
  async #listItems(incoming: Incoming, method: ListMethod): Promise<Fields> {
    const { capability, key } = LISTS[method];
    if (this.#servers.unnamedUpstream) {
      const page = await this.#servers.unnamedUpstream.forwardRequest(incoming);
      const items = this.#servers.unnamedUpstream.getPageItems(method, page);
      return {
        ...page,
        [key]: await this.#filterItems(this.#servers.unnamedUpstream, method, items),
      };
    }
    if (typeof incoming.params.cursor === 'string')
      throw createInvalidParamsError('This list has no such cursor.');
    const lists = await this.#servers.requestFromEach(capability, async (upstream) =>
      this.#filterItems(upstream, method, await upstream.listAll(method, incoming.signal)),
    );
    return { [key]: lists.flat() };
  }

  async #filterItems(upstream: Upstream, method: ListMethod, listed: Fields[]): Promise<Fields[]> {
    const operation = LIST_OPERATIONS[method];
    if (operation && this.#isForbidden(upstream, operation)) return [];
    let items = listed;
    if (method === 'tools/list')
      items = await this.#servers.getCatalog(upstream).reviewDefinitions(items);
    else if (method === 'tasks/list')
      items = await Promise.all(
        items.map((task) => this.#calls.tasks.screenResponse(task.taskId, task)),
      );
    else this.#conversation.recordUntrusted(`an answer to ${method}`, items);
    const { prefix } = upstream.server;
    if (!prefix || method !== 'prompts/list') return items;
    return items.map((item) => ({ ...item, name: prefix + (item.name as string) }));
  }

  async #completeArgument(incoming: Incoming): Promise<Fields> {
    const ref = toFields(incoming.params.ref);
    if (ref.type !== 'ref/prompt')
      return this.#relayRequest(
        incoming,
        await this.#resources.findOwner(getStringParam(ref, 'uri')),
        READ_RESOURCE,
      );
    const { upstream, name } = this.#servers.resolveName(ref);
    return this.#relayRequest(incoming, upstream, GET_PROMPT, {
      ...incoming.params,
      ref: { ...ref, name },
    });
  }

  /** Forwards a subscription or a completion, if the policy allows the operation that it belongs to. */
  async #relayRequest(
    incoming: Incoming,
    upstream: Upstream,
    operation: ContentOperation,
    params?: Fields,
  ): Promise<Fields> {
    if (this.#isForbidden(upstream, operation))
      throw new Error(
        `GATE refused ${incoming.method}: the policy does not allow "${getPolicyName(upstream.server, operation)}".`,
      );
    const origin = `an answer to ${incoming.method}`;
    const result = await upstream.forwardRequest(incoming, params).catch((error: unknown) => {
      this.#conversation.recordUntrusted(origin, getErrorMessage(error));
      throw error;
    });
    this.#conversation.recordUntrusted(origin, result);
    return result;
  }

  #isForbidden({ server }: Upstream, operation: ContentOperation): boolean {
    return isForbidden(this.#enforcement.policy, getPolicyName(server, operation));
  }

  #notifyServers(method: string, params: Fields | undefined): void {
    const notifyAll = (): Promise<unknown> =>
      Promise.all(
        this.#servers.upstreams.map((upstream) => upstream.sendNotification(method, params)),
      );
    const notified = this.#ready?.then(notifyAll);
    notified?.catch(() => undefined);
    // Over HTTP, a request could otherwise overtake it.
    if (method === 'notifications/initialized') this.#ready = notified;
  }

  async #stopServers(transport: Transport): Promise<void> {
    await Promise.allSettled([
      ...this.#servers.upstreams.map((upstream) => upstream.close()),
      transport.close(),
      this.#calls.close(),
    ]);
    await this.#conversation.close();
  }
}
