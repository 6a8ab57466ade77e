import { recall, remember } from '@guarded-agents/gate-core';
import { leases, observingStages, seenItems } from './engine-memories.ts';
import type { Session } from './session.ts';

const MISSED_HISTORY = {
  type: 'unknown',
  origin: 'history from before the policy changed',
  hasLostCalls: true,
} as const;

/** Notifies each stage that a change of policy has enabled in the middle of this conversation. */
export function reportMissedHistory(session: Session): void {
  const { services, state, record, conversation, inlineFacts } = session;
  if (!services.memories.tracksConversations) return;
  const stages = services.snapshot.historyStages;
  const values = state.memory.conversation;
  const wasTracked = record.isDefaultRun ? seenItems.stage in values : conversation || inlineFacts;
  const previous = recall(observingStages, state).names ?? (wasTracked ? ['flow'] : []);
  const isUnchanged =
    stages.length === previous.length &&
    stages.every(({ name }, index) => name === previous[index]);
  if (isUnchanged) return;

  const hasEarlierCalls = !wasTracked || leases.stage in values || state.toolHistory.length > 0;
  const missed = stages
    .filter(({ name }) => !previous.includes(name) && (hasEarlierCalls || name === 'flow'))
    .flatMap((stage) => stage.observe?.(MISSED_HISTORY, state) ?? []);
  const names = stages.map(({ name }) => name);
  session.appendFacts([remember(observingStages, names), ...missed]);
}
