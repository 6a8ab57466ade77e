import type { GateConfig } from '@guarded-agents/gate-core';
import { z } from 'zod';

export const TOOL_NAMES = ['lookup_order', 'issue_refund'];
export const PARAMETERS = z.object({ orderId: z.string(), amount: z.number() });

/** What the model does: it looks one order up, refunds the next, and so on, one call a turn. */
export class Script {
  readonly calls: number;
  readonly request: string;
  /** The number of tool handler calls so far. */
  handlerCallCount = 0;
  readonly #result: (orderId: string) => unknown;
  #serial = 0;

  constructor(calls: number, result: (orderId: string) => unknown) {
    const orders = Array.from({ length: calls }, (_, step) => getOrderId(step));
    this.calls = calls;
    this.request = `Look at ${orders.join(', ')}, and refund every second one.`;
    this.#result = result;
  }

  /** Returns the call for `step`, or `undefined` when the model must give its final answer. */
  getCall(
    step: number,
  ): { id: string; name: string; args: z.infer<typeof PARAMETERS> } | undefined {
    if (step >= this.calls) return undefined;
    const name = TOOL_NAMES[step % 2] as string;
    return { id: `call-${this.#serial++}`, name, args: { orderId: getOrderId(step), amount: 20 } };
  }

  readonly handleCall = ({ orderId }: { orderId: string }): unknown => {
    this.handlerCallCount++;
    return this.#result(orderId);
  };
}

const getOrderId = (step: number): string => `order-${4100 + step}`;

export const createShortResult = (orderId: string): string => `${orderId} has shipped.`;

const histories = new Map<string, object>();

/** About 2 KB of records. They are made once, so that making them does not dilute a ratio. */
export function getOrderHistory(orderId: string): object {
  const history = histories.get(orderId) ?? {
    orderId,
    events: Array.from({ length: 10 }, (_, index) => ({
      id: `event-${histories.size}-${index}`,
      from: `customer-${histories.size}-${index}@example.org`,
      note: `The parcel ${histories.size * 31 + index} reached the depot late, and the customer asks when it will be sent on.`,
      link: `https://example.org/track/${histories.size}/${index}`,
    })),
  };
  histories.set(orderId, history);
  return history;
}

/** Every default stage is on, and no result is trusted unless `trust` says so. */
export function createPolicy(trust?: 'all'): GateConfig {
  return {
    agentProfile: {
      agentId: 'support',
      allowedTools: TOOL_NAMES,
      resourceBudget: { maxSteps: 500 },
    },
    tools: {
      lookup_order: { effect: 'read', trust },
      issue_refund: {
        effect: 'write',
        trust,
        targets: ['orderId'],
        args: { amount: { type: 'number', maximum: 500 } },
      },
    },
  };
}
