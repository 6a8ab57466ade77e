import { AdapterError, GateMonitor, type GateConfig } from '@guarded-agents/gate-core';
import { BaseSecureAgent, ToolEnforcement } from '@guarded-agents/gate-enforcement';
import type { Transport } from '@modelcontextprotocol/server';
import { Escalations } from './approvals/escalations.ts';
import { ClientStdio } from './connection/client-stdio.ts';
import { Connection } from './connection/connection.ts';
import type { ProxyContext } from './connection/proxy-context.ts';
import { resolveSettings, type ProxyOptions } from './proxy-options.ts';
import { parseServers, type Servers } from './servers/server-spec.ts';
import { RevisionRouter } from './stateless/revision-router.ts';
import { addOperationDefaults } from './tools/content-operations.ts';

/** An MCP server that forwards requests to other servers, and authorizes each call first. */
export class McpProxy extends BaseSecureAgent {
  readonly #shared: ProxyContext;
  readonly #connections = new Set<Connection>();
  #terminated = false;

  /**
   * @param servers One server, or several under `mcpServers`.
   * @param config The policy.
   * @param options The enforcement's options, and the proxy's timeouts and logging.
   * @throws {ConfigError} If `servers`, `config` or `options` is invalid.
   */
  constructor(servers: Servers, config: GateConfig, options: ProxyOptions = {}) {
    const settings = resolveSettings(options);
    const checked = parseServers(servers);
    const escalations = options.approvalQueue && new Escalations(options.approvalQueue, settings);
    const shared = { ...settings.shared, approvalQueue: escalations };
    const policy = addOperationDefaults(config, checked);
    super(new ToolEnforcement(new GateMonitor(policy, shared), policy, shared));
    this.#shared = { servers: checked, enforcement: this.enforcement, escalations, settings };
  }

  /**
   * Serves one client, by default on standard input and output. Its servers start at its first
   * request. This resolves once the client has gone and they have stopped.
   *
   * @param transport The client's transport.
   * @param options `conversationId` continues a stored conversation. By default the connection has a new one.
   * @throws {AdapterError} If the proxy was terminated.
   */
  async serve(
    transport: Transport = new ClientStdio(),
    options: { readonly conversationId?: string } = {},
  ): Promise<void> {
    if (this.#terminated) throw new AdapterError('This proxy was terminated.');
    const connection = new Connection(
      new RevisionRouter(transport),
      this.#shared,
      options.conversationId,
    );
    this.#connections.add(connection);
    try {
      await transport.start();
      await connection.closed;
    } finally {
      await connection.close();
      this.#connections.delete(connection);
    }
  }

  override setPolicy(config: GateConfig): boolean {
    const previous = this.enforcement.policy;
    const isChanged = super.setPolicy(addOperationDefaults(config, this.#shared.servers));
    for (const connection of this.#connections) connection.notifyPolicyChange(previous);
    return isChanged;
  }

  /** Ends every connection and stops its servers. No call runs afterwards. */
  override async terminate(): Promise<void> {
    this.#terminated = true;
    await Promise.all([...this.#connections].map((connection) => connection.close()));
    await super.terminate();
  }
}
