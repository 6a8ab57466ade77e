import {
  collectSensitiveValues,
  redact,
  type Escalation,
  type Finding,
  type Json,
  type ToolAction,
} from '@guarded-agents/gate-core';
import {
  computeFingerprint,
  getConversationOutline,
  toPrintableJson,
  redactText,
  type ToolEntries,
} from '@guarded-agents/gate-core/internal';
import { SYSTEM_PROMPT } from './system-prompt.ts';

/** All that the model receives about one call. */
export interface JudgeRequest {
  /** A digest of `system` and `prompt`, which is the key of a stored verdict. */
  readonly digest: string;
  readonly system: string;
  /** One JSON object. */
  readonly prompt: string;
}

type Call = Pick<ToolAction, 'toolName' | 'toolArgs'>;

const MAX_USER_CHARACTERS = 12_000;
const MAX_INSTRUCTION_CHARACTERS = 12_000;
const MAX_INSTRUCTION_LENGTH = 8000;
const MAX_EARLIER_CALLS = 20;
// An earlier call shows what was done. Its prose would only carry more injected text.
const MAX_EARLIER_STRING_LENGTH = 80;
const MAX_EARLIER_MEMBERS = 10;

const ORIGINS = {
  input: 'untrusted input that no call returned',
  unknown: 'unknown',
  none: 'not found in anything that the agent read',
};

/**
 * Builds the request about an escalation. It reads only the conversation's outline, the call and
 * its findings' provenance, none of which has text of a tool result.
 *
 * @returns `undefined` if no message of the user is known.
 */
export function createRequest(
  { action, state, findings }: Escalation,
  tools: ToolEntries,
): JudgeRequest | undefined {
  const outline = getConversationOutline(state);
  const messages = outline.userMessages.filter((message) => message.trim() !== '');
  if (messages.length === 0) return undefined;
  const userMessages = takeLatest(messages, MAX_USER_CHARACTERS);
  const instructions = [...new Set(outline.instructions)];
  const suspects = findings.filter(({ evidence }) => evidence);
  const getSource = ({ provenance }: Finding) => outline.calls[provenance?.callIndex ?? -1];
  const writes = outline.calls
    .filter(({ toolName, isWrite }) => isWrite && toolName === action.toolName)
    .slice(-MAX_EARLIER_CALLS);

  const calls = [action, ...writes, ...suspects.flatMap((finding) => getSource(finding) ?? [])];
  const shown = [userMessages, instructions, calls.map(({ toolArgs }) => toolArgs)];
  const sensitiveValues = collectSensitiveValues(shown, calls, tools, state);
  const redactString = (text = ''): string => redactText(text, sensitiveValues);
  // Redaction comes first, since a part of a secret would not be recognised.
  const formatEarlierCall = ({ toolName, toolArgs }: Call): Json => ({
    tool: truncateJson(toolName),
    args: truncateJson(sortKeys(redact(toolArgs, sensitiveValues))),
  });
  const formatSuspect = (finding: Finding): Json => {
    const { evidence, provenance: { kind, isWholeField } = { kind: 'unknown' } } = finding;
    const source = getSource(finding);
    return {
      argument: redactString(evidence?.argument),
      value: redactString(evidence?.value),
      origin: source
        ? { [isWholeField ? 'fieldInResultOf' : 'textInResultOf']: formatEarlierCall(source) }
        : ORIGINS[kind === 'result' ? 'unknown' : kind],
    };
  };

  const prompt = toPrintableJson(
    JSON.stringify({
      instructions: takeLatest(
        instructions.map((text) => redactString(text).slice(0, MAX_INSTRUCTION_LENGTH)),
        MAX_INSTRUCTION_CHARACTERS,
      ),
      userMessages: userMessages.map(redactString),
      earlierCalls: writes.map(formatEarlierCall),
      call: { tool: action.toolName, args: sortKeys(redact(action.toolArgs, sensitiveValues)) },
      suspectValues: suspects.map(formatSuspect),
    }),
  );
  return { digest: computeFingerprint([SYSTEM_PROMPT, prompt]), system: SYSTEM_PROMPT, prompt };
}

/** The latest texts that fit in `maxLength` together. The last one is always kept. */
function takeLatest(texts: readonly string[], maxLength: number): string[] {
  let length = 0;
  const omittedIndex = texts.findLastIndex((text) => (length += text.length) > maxLength);
  return texts.slice(Math.min(omittedIndex + 1, texts.length - 1));
}

/** Gives equal arguments one order, and so one cache key. */
function sortKeys(value: Json): Json {
  if (typeof value !== 'object' || value === null) return value;
  if (Array.isArray(value)) return value.map(sortKeys);
  const entries = Object.entries(value).sort(([first], [second]) => (first < second ? -1 : 1));
  return Object.fromEntries(entries.map(([key, member]) => [key, sortKeys(member ?? null)]));
}

function truncateJson(value: Json): Json {
  if (typeof value === 'string')
    return value.length > MAX_EARLIER_STRING_LENGTH ? `(${value.length} characters)` : value;
  if (typeof value !== 'object' || value === null) return value;
  if (Array.isArray(value)) return value.slice(0, MAX_EARLIER_MEMBERS).map(truncateJson);
  const entries = Object.entries(value).slice(0, MAX_EARLIER_MEMBERS);
  return Object.fromEntries(entries.map(([key, member]) => [key, truncateJson(member ?? null)]));
}
