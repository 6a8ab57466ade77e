import { matchesPattern, type Finding, type Policy } from '@guarded-agents/gate-core';
import { isShadowed, matchesForbidden } from '@guarded-agents/gate-core/internal';
import type { ToolEnforcement } from '@guarded-agents/gate-enforcement';
import type { Conversation } from '../connection/conversation.ts';
import type { Fields } from '../protocol/messages.ts';
import { getPolicyName } from '../servers/server-spec.ts';
import type { Upstream } from '../servers/upstream.ts';
import { detectDefinitionChange, type DefinitionChange } from './definition-change.ts';
import { foldCase } from './case-mismatch.ts';
import { getExposedName, toExposedTool } from './exposed-tools.ts';
import { ToolPins } from './tool-pins.ts';

// A server may announce a change each time that it is asked for its list.
const MAX_ATTEMPTS = 3;

/** One server's tools: which of them the client may see, and which have changed since they were pinned. */
export class ToolCatalog {
  readonly upstream: Upstream;
  readonly #enforcement: ToolEnforcement;
  readonly #conversation: Conversation;
  readonly #pins: ToolPins;
  readonly #changes = new Map<string, DefinitionChange>();
  readonly #schemas = new Map<string, unknown>();
  /** The schemas that the client was given, which are the pinned ones after a change. */
  readonly #exposedSchemas = new Map<string, unknown>();
  /** Of all tools that were listed, forbidden ones too. */
  readonly #names = new Set<string>();
  #loading: Promise<void> | undefined;
  #current = false;
  #announcements = 0;

  constructor(upstream: Upstream, enforcement: ToolEnforcement, conversation: Conversation) {
    this.upstream = upstream;
    this.#enforcement = enforcement;
    this.#conversation = conversation;
    this.#pins = new ToolPins(enforcement.store, enforcement.policy, upstream.server);
  }

  /** The tools as the client may see them. One that has changed keeps its pinned definition. */
  async reviewDefinitions(listed: readonly Fields[]): Promise<Fields[]> {
    const { policy } = this.#enforcement;
    for (const { name } of listed) this.#names.add(name as string);
    const tools = listed.filter((tool) => !isForbidden(policy, this.#getPolicyName(tool)));
    const pins = await this.#pins
      .addPins(tools)
      .catch((error: unknown) => this.#rethrowUnlessShadow(error));
    return tools.map((tool) => {
      const name = tool.name as string;
      const pinned = pins?.get(name) ?? tool;
      const change = detectDefinitionChange(this.#getPolicyName(tool), pinned, tool);
      if (change) this.#changes.set(name, change);
      else this.#changes.delete(name);
      this.#schemas.set(name, tool.inputSchema);
      const exposed = change && policy.mode !== 'shadow' ? pinned : tool;
      this.#exposedSchemas.set(name, exposed.inputSchema);
      this.#recordDescription(exposed);
      return toExposedTool(this.upstream.server.prefix, exposed);
    });
  }

  /**
   * Loads the definitions unless they are current. A client may call a tool that it listed in an earlier
   * connection, and another connection may have accepted a change.
   */
  async ensureLoaded(name = ''): Promise<void> {
    if (!this.#current || this.#changes.has(name)) await this.#loadDefinitions();
  }

  /** The server says that its tools have changed. A call that is awaiting approval must see the new definition. */
  invalidateDefinitions(): void {
    const wasCurrent = this.#current;
    this.#current = false;
    this.#announcements++;
    if (wasCurrent) this.#loadDefinitions().catch(() => undefined);
  }

  /** The policy names of all listed tools, including forbidden ones. */
  listPolicyNames(): string[] {
    return [...this.#names].map((name) => getPolicyName(this.upstream.server, name));
  }

  /** The server's own name for the listed tool that the client calls `exposedName`. */
  findListedName(exposedName: string): string | undefined {
    const { prefix } = this.upstream.server;
    return this.#names.values().find((name) => getExposedName(prefix, name) === exposedName);
  }

  getChange(name: string): DefinitionChange | undefined {
    return this.#changes.get(name);
  }

  /** A server that ignores case would run the listed tool, past its rules and its pin. */
  findNameCaseMismatch(name: string): Finding | undefined {
    if (this.#names.has(name)) return undefined;
    const given = foldCase(name);
    if (![...this.#names].some((listed) => foldCase(listed) === given)) return undefined;
    const reason = 'Its name differs only in case from that of another tool.';
    return { stage: 'mcp', rule: 'spelling', decision: 'block', reason };
  }

  getSchema(name: string): unknown {
    return this.#schemas.get(name);
  }

  getExposedSchema(name: string): unknown {
    return this.#exposedSchemas.get(name);
  }

  async acceptChange(change: DefinitionChange): Promise<void> {
    const name = change.definition.name as string;
    await this.#pins.replacePin(change.definition);
    if (this.#changes.get(name)?.finding.subject === change.finding.subject)
      this.#changes.delete(name);
    this.#exposedSchemas.set(name, change.definition.inputSchema);
    this.#recordDescription(change.definition);
  }

  #loadDefinitions(): Promise<void> {
    return (this.#loading ??= this.#loadAll()
      .catch((error: unknown) => this.#rethrowUnlessShadow(error))
      .finally(() => (this.#loading = undefined)));
  }

  async #loadAll(): Promise<void> {
    let attempts = 0;
    do {
      const announcements = this.#announcements;
      await this.reviewDefinitions(await this.upstream.listAll('tools/list'));
      this.#current = announcements === this.#announcements;
    } while (!this.#current && ++attempts < MAX_ATTEMPTS);
  }

  /** Shadow mode refuses nothing, even when it cannot check. */
  #rethrowUnlessShadow(error: unknown): undefined {
    if (this.#enforcement.policy.mode !== 'shadow') throw error;
  }

  #recordDescription(tool: Fields): void {
    this.#conversation.recordUntrusted(`the description of ${this.#getPolicyName(tool)}`, tool);
  }

  #getPolicyName(tool: Fields): string {
    return getPolicyName(this.upstream.server, tool.name as string);
  }
}

/** Whether the policy blocks every call of this tool, so that the client should not see it. */
export function isForbidden(policy: Policy, toolName: string): boolean {
  if (!policy.enabledChecks.includes('privilege') || isShadowed(policy, 'privilege')) return false;
  const { allowedTools, forbiddenTools = [] } = policy.agentProfile;
  return (
    !allowedTools.some((pattern) => matchesPattern(pattern, toolName)) ||
    forbiddenTools.some((pattern) => matchesForbidden(pattern, toolName))
  );
}
