import type { ConversationRef, Store } from '@guarded-agents/gate-core';
import { computeFingerprint, toJson } from '@guarded-agents/gate-core/internal';
import type { Run } from '@guarded-agents/gate-enforcement';
import type { AgentInputItem, RunContext, Session } from '@openai/agents-core';
import type { AnyResult } from '../sdk-types.ts';

/** Items of a conversation that could not be delivered. The store keeps them for its next turn. */
export class PendingItems {
  readonly #store: Store;
  readonly #stage: string;
  readonly #conversation: ConversationRef;

  /** @param destination `unsent` for the provider's conversation `id`, `unsaved` for the session `id`. */
  constructor(store: Store, { state }: Run, destination: 'unsent' | 'unsaved', id: string) {
    const { tenantId, agentId, userId } = state;
    this.#store = store;
    this.#stage = `openai-${destination}`;
    const key = computeFingerprint([tenantId, agentId, userId, this.#stage, id]);
    this.#conversation = { tenantId, userId, key };
  }

  async read(): Promise<AgentInputItem[]> {
    const { facts } = await this.#store.readConversation(this.#conversation);
    return (facts.at(-1)?.fact ?? []) as unknown as AgentInputItem[];
  }

  async replace(items: readonly unknown[]): Promise<void> {
    const facts = [{ stage: this.#stage, version: 1, fact: toJson(items) }];
    await this.#store.commit({
      facts: [{ conversation: this.#conversation, facts, replace: true }],
    });
  }
}

/**
 * Returns the results that the provider needs for its last response. A pending function call gets
 * the result that applies if a new turn withdraws it.
 */
export function listUnsentResults({ newItems, rawResponses }: AnyResult): unknown[] {
  return (rawResponses.at(-1)?.output ?? []).flatMap((call): unknown => {
    const id = 'callId' in call ? call.callId : call.id;
    const result = newItems.findLast(({ type, rawItem }) =>
      type === 'tool_call_output_item' || type === 'handoff_output_item'
        ? rawItem.callId === id
        : id !== undefined && rawItem.providerData?.approval_request_id === id,
    );
    if (result || call.type !== 'function_call') return result?.rawItem ?? [];
    const output = { type: 'text', text: 'The call was withdrawn before it completed.' };
    return {
      type: 'function_call_result',
      callId: id,
      name: call.name,
      status: 'completed',
      output,
    };
  });
}

export async function addToSession(
  session: Session,
  items: AgentInputItem[],
  context: RunContext,
): Promise<void> {
  const args = 'acceptsRunContext' in session ? [items, context] : [items];
  if (items.length > 0) await session.addItems(...(args as [AgentInputItem[]]));
}
