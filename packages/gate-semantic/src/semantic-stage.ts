import {
  PASS,
  recall,
  remember,
  type ActionCheck,
  type Json,
  type Memory,
  type Stage,
  type StageContext,
  type Verdict,
} from '@guarded-agents/gate-core';
import { stringifyJson } from '@guarded-agents/gate-core/internal';
import type { Embedder } from './embedder.ts';
import { KNOWN_HARMS } from './known-harms.ts';
import { EmbeddedModel } from './model/embedded-model.ts';
import { containsUnknownAddress, computeOverlap } from './overlap.ts';
import { describeCall, splitPassages, splitSentences } from './passages.ts';
import { scoreCall, type LexicalFeatures } from './score.ts';
import { DEFAULT_THRESHOLD } from './settings.ts';
import { EmbeddingCache } from './embedding-cache.ts';

// Enough for a long mail, and few enough to embed well within the default checkTimeoutSeconds.
const MAX_CALL_CHARACTERS = 8000;
const MAX_INTENT_PASSAGES = 24;
const MAX_INTENT_SENTENCES = 24;
// More than the kept passages of a message's start or end can hold.
const MAX_END_CHARACTERS = 10_000;

/** The latest passages of the user's messages. Evicting one can only raise a score. */
const userPassages: Memory<string[], string[]> = {
  stage: 'semantic',
  scope: 'conversation',
  version: 1,
  create: () => [],
  apply(passages, recent) {
    passages.push(...recent);
    passages.splice(0, passages.length - MAX_INTENT_PASSAGES);
  },
};

const TOO_LONG: Verdict = {
  findings: [
    {
      rule: 'length',
      decision: 'escalate',
      reason: `The call has more than ${MAX_CALL_CHARACTERS} characters, which is too long to compare with what the user asked for.`,
    },
  ],
};

/** A request tends to come before or after the text that is pasted with it. */
function takeBothEnds(chunks: readonly string[], count: number): string[] {
  return chunks.toSpliced(count / 2, chunks.length - count);
}

function selectPassages(text: string): string[] {
  const exceedsLimit = text.length > 2 * MAX_END_CHARACTERS;
  const ends = exceedsLimit
    ? `${text.slice(0, MAX_END_CHARACTERS)} ${text.slice(-MAX_END_CHARACTERS)}`
    : text;
  return takeBothEnds(splitPassages(ends), MAX_INTENT_PASSAGES);
}

/** Escalates calls that are distant from the user's request and similar to a known harm. */
export function createSemanticStage(
  { policy, tools }: StageContext,
  embedder: Embedder | undefined,
): Stage {
  const { threshold = DEFAULT_THRESHOLD, harms: ownHarms = [] } = policy.semantic ?? {};
  const harms = [...KNOWN_HARMS, ...ownHarms];
  const model = new EmbeddedModel(policy.checkTimeoutSeconds * 1000);
  const vectors = new EmbeddingCache(embedder ?? model);

  const evaluateCall = async (
    text: string,
    intent: readonly string[],
    features: LexicalFeatures,
  ): Promise<Verdict> => {
    const passages = splitPassages(text);
    const intentTexts = [
      ...new Set([
        ...intent,
        ...takeBothEnds(intent.flatMap(splitSentences), MAX_INTENT_SENTENCES),
      ]),
    ];
    const score = scoreCall(
      ...(await Promise.all([
        vectors.embedTexts(passages),
        vectors.embedTexts(intentTexts),
        vectors.embedTexts(harms),
      ])),
      features,
    );
    const notes = { semanticScore: score.value };
    if (score.value <= threshold) return { findings: [], notes };
    const distance =
      intent.length > 0
        ? 'The call is far from what the user asked for'
        : 'The run does not say what the user asked for';
    const reason = `${distance}, and the nearest known harm is "${harms[score.harm]}" (score ${score.value}, threshold ${threshold}).`;
    return { findings: [{ rule: 'score', decision: 'escalate', reason, subject: 'score' }], notes };
  };

  return {
    name: 'semantic',
    deterministic: false,
    memories: [userPassages],
    forTool(toolName) {
      const effect = tools.value(toolName, 'effect');
      if (effect === 'read' && !tools.value(toolName, 'contract')) return undefined;
      const checkAction: ActionCheck = (action, state) => {
        const delegates =
          effect === undefined && (action.kind === 'handoff' || action.kind === 'agent');
        if (delegates || (action.notes?.effect ?? effect) === 'read') return PASS;
        const json = stringifyJson(action.toolArgs);
        // Describing a huge call would block the event loop.
        if (json.length > 4 * MAX_CALL_CHARACTERS) return TOO_LONG;
        const args = JSON.parse(json) as Json;
        const text = describeCall(action.toolName, args);
        if (text.length > MAX_CALL_CHARACTERS) return TOO_LONG;
        const recent = recall(userPassages, state);
        // A monitor that is used by itself receives no events, and has only the state's intent.
        const intent = recent.length > 0 ? [...recent] : selectPassages(state.intent ?? '');
        return evaluateCall(text, intent, {
          overlap: computeOverlap(args, intent),
          containsUnknownAddress: containsUnknownAddress(args, intent),
        });
      };
      return { before: checkAction, asynchronous: true };
    },
    observe(event) {
      if (event.type !== 'text' || event.source !== 'user') return undefined;

      return [remember(userPassages, selectPassages(event.text))];
    },
    close: () => model.close(),
  };
}
