import { ConfigError } from '@guarded-agents/gate-core';
import type { ToolEnforcement } from '@guarded-agents/gate-enforcement';
import { mergeInitializeResults, selectVersion } from '../protocol/handshake.ts';
import {
  createInvalidParamsError,
  getErrorMessage,
  getStringParam,
  toFields,
  type Fields,
} from '../protocol/messages.ts';
import type { Peer } from '../protocol/peer.ts';
import { LIST_CAPABILITIES } from '../protocol/stateless-revision.ts';
import type { Settings } from '../proxy-options.ts';
import type { Server } from '../servers/server-spec.ts';
import { ServerFailure, Upstream } from '../servers/upstream.ts';
import { listOperationNames } from '../tools/content-operations.ts';
import { MAX_NAME_LENGTH } from '../tools/exposed-tools.ts';
import { ToolCatalog } from '../tools/tool-catalog.ts';
import type { Conversation } from './conversation.ts';
import type { ProxyContext } from './proxy-context.ts';

/** The servers of one connection, presented as one server with one set of names. */
export class ServerGroup {
  readonly upstreams: readonly Upstream[];
  /** The server that has no name, and so is exposed to the client unchanged. */
  readonly unnamedUpstream: Upstream | undefined;
  readonly #settings: Settings;
  readonly #enforcement: ToolEnforcement;
  readonly #client: Peer;
  readonly #catalogs = new Map<Upstream, ToolCatalog>();
  #reviewedNameCount = 0;

  constructor(
    { servers, enforcement, settings }: ProxyContext,
    client: Peer,
    conversation: Conversation,
  ) {
    this.#settings = settings;
    this.#enforcement = enforcement;
    this.#client = client;
    this.upstreams = servers.map((server) => this.#createUpstream(server, conversation));
    this.unnamedUpstream = this.upstreams.find(({ server }) => server.name === undefined);
  }

  /** Initializes the servers, and returns the result of `initialize` for the client. */
  async startServers(params: Fields): Promise<Fields> {
    const protocolVersion = selectVersion(params.protocolVersion);
    // One server could list and read the tasks that the client runs for another.
    const { tasks: _tasks, ...withoutTasks } = toFields(params.capabilities);
    const initializeParams = {
      ...params,
      protocolVersion,
      ...(!this.unnamedUpstream && { capabilities: withoutTasks }),
    };
    await Promise.all(this.upstreams.map((upstream) => upstream.start(initializeParams)));

    const failures = this.upstreams.flatMap(({ failure }) => failure?.message ?? []);
    if (!this.#client.closeReason) for (const failure of failures) this.#settings.log(failure);
    const running = this.upstreams.filter(({ failure }) => !failure);
    if (running.length === 0) throw new ServerFailure(failures.join(' '));
    return (
      this.unnamedUpstream?.initializeResult ??
      mergeInitializeResults(
        protocolVersion,
        running.map(({ server, initializeResult }) => [server.name ?? '', initializeResult]),
      )
    );
  }

  getCatalog(upstream: Upstream): ToolCatalog {
    return this.#catalogs.get(upstream) as ToolCatalog;
  }

  /** The answers of the servers that have a capability. One that fails is left out, unless all do. */
  async requestFromEach<T>(
    capability: string,
    ask: (upstream: Upstream) => Promise<T>,
  ): Promise<T[]> {
    const asked = this.upstreams.filter((upstream) => upstream.hasCapability(capability));
    const outcomes = await Promise.allSettled(asked.map(ask));
    const answers = outcomes.filter((outcome) => outcome.status === 'fulfilled');
    for (const [index, outcome] of outcomes.entries()) {
      if (outcome.status === 'fulfilled') continue;
      if (answers.length === 0) throw outcome.reason;
      this.#settings.log(
        `${asked[index]?.server.label} is left out: ${getErrorMessage(outcome.reason)}`,
      );
    }
    return answers.map(({ value }) => value);
  }

  /** Throws a `ConfigError` if the policy misspells a listed tool's name. It checks again when new tools appear. */
  async reviewToolNames(): Promise<void> {
    const catalogs = [...this.#catalogs.values()];
    const reviewNames = (): ConfigError | undefined => {
      const names = catalogs.flatMap((catalog) => catalog.listPolicyNames());
      if (names.length === this.#reviewedNameCount) return undefined;
      const operations = listOperationNames(this.upstreams.map(({ server }) => server));
      try {
        this.#enforcement.reviewTools([...names, ...operations]);
      } catch (error) {
        if (error instanceof ConfigError) return error;
        throw error;
      }
      this.#reviewedNameCount = names.length;
      return undefined;
    };
    if (!reviewNames()) return;
    // The name may belong to a tool on a page, or of a server, that has not been listed yet.
    await Promise.allSettled(catalogs.map((catalog) => catalog.ensureLoaded()));
    const error = reviewNames();
    if (!error) return;
    this.#settings.log(error.message);
    if (this.#enforcement.policy.mode !== 'shadow') throw error;
  }

  /** As `resolveName`, for a name that may have been truncated. */
  async resolveToolName(params: Fields): Promise<{ upstream: Upstream; name: string }> {
    const exposedName = getStringParam(params, 'name');
    if (!this.unnamedUpstream && exposedName.length === MAX_NAME_LENGTH) {
      await Promise.allSettled(this.#catalogs.values().map((catalog) => catalog.ensureLoaded()));
      for (const [upstream, catalog] of this.#catalogs) {
        const name = catalog.findListedName(exposedName);
        if (name !== undefined) return { upstream, name };
      }
    }
    return this.resolveName(params);
  }

  /** The server of a tool or prompt, and its own name for it. */
  resolveName(params: Fields): { upstream: Upstream; name: string } {
    const name = getStringParam(params, 'name');
    const upstream = this.upstreams.find(({ server }) => name.startsWith(server.prefix));
    if (!upstream) throw createInvalidParamsError(`No server has "${name.slice(0, 200)}".`);
    return { upstream, name: name.slice(upstream.server.prefix.length) };
  }

  /** Reviews the tools again and notifies the client, since a new policy hides other items. */
  refreshLists(): void {
    for (const catalog of this.#catalogs.values()) catalog.invalidateDefinitions();
    this.#announceLists(this.upstreams);
  }

  #announceLists(upstreams: readonly Upstream[]): void {
    for (const list of LIST_CAPABILITIES)
      if (upstreams.some(({ initializeResult }) => toFields(initializeResult.capabilities)[list]))
        void this.#client.sendNotification(`notifications/${list}/list_changed`);
  }

  #createUpstream(server: Server, conversation: Conversation): Upstream {
    const client = this.#client;
    const upstream: Upstream = new Upstream(server, this.#settings, {
      request: (origin, during) =>
        client.request(origin.method, origin.sentParams, { origin, signal: origin.signal, during }),
      notification(method, params, during) {
        if (method === 'notifications/tools/list_changed') catalog.invalidateDefinitions();
        // It can arrive before its call is known, so the client gets the checked text from `tasks/get`.
        const { statusMessage: _statusMessage, ...task } = toFields(params);
        const isTaskStatus = method === 'notifications/tasks/status';
        void client.sendNotification(method, isTaskStatus ? task : params, during);
      },
      onExit: () => {
        if (!this.unnamedUpstream) this.#announceLists([upstream]);
      },
    });
    const catalog = new ToolCatalog(upstream, this.#enforcement, conversation);
    this.#catalogs.set(upstream, catalog);
    return upstream;
  }
}
