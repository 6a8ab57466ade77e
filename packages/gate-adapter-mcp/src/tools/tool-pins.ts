import type { Policy, Store } from '@guarded-agents/gate-core';
import {
  computeFingerprint,
  updateDocument,
  type DocumentRef,
} from '@guarded-agents/gate-core/internal';
import type { Fields } from '../protocol/messages.ts';
import type { Server } from '../servers/server-spec.ts';

const NAMESPACE = 'mcp/tool-pins';

/** The definitions that one server's tools had when they were first seen or last accepted. */
export class ToolPins {
  readonly #store: Store;
  readonly #ref: DocumentRef;

  constructor(store: Store, { tenantId, agentProfile }: Policy, { name, spec }: Server) {
    const address = 'command' in spec ? [spec.command, spec.args ?? []] : 'url' in spec && spec.url;
    const key = computeFingerprint([tenantId, agentProfile.agentId, name, address]);
    this.#store = store;
    this.#ref = { tenantId, namespace: NAMESPACE, key };
  }

  /** Pins those of the tools that are new, and gives all pins by name. */
  async addPins(tools: readonly Fields[]): Promise<Map<unknown, Fields>> {
    let pins = new Map<unknown, Fields>();
    await updateDocument<Fields[]>(this.#store, this.#ref, (stored) => {
      pins = indexByName(stored);
      for (const tool of tools) pins.getOrInsert(tool.name, tool);
      return pins.size > (stored?.length ?? 0) ? [...pins.values()] : stored;
    });
    return pins;
  }

  async replacePin(tool: Fields): Promise<void> {
    await updateDocument<Fields[]>(this.#store, this.#ref, (stored) => [
      ...indexByName(stored).set(tool.name, tool).values(),
    ]);
  }
}

function indexByName(tools: readonly Fields[] = []): Map<unknown, Fields> {
  return new Map(tools.map((tool) => [tool.name, tool]));
}
