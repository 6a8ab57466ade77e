import type { AgentInputItem } from '@openai/agents-core';

/** @param input A run's input. A string is one user message. */
export function toItems(input: string | AgentInputItem[]): AgentInputItem[] {
  return typeof input === 'string' ? [{ role: 'user', content: input }] : input;
}
