import type { ValueProvenance } from '../../evaluation/validation-result.ts';
import type { AgentState } from '../../run/agent-state.ts';
import type { ToolArgs } from '../../run/tool-action.ts';
import { computeFingerprint } from '../../values/fingerprint.ts';
import { MAX_RESULT_DEPTH } from '../../values/result-shape.ts';
import type { FlowMemory } from './memory/flow-memory.ts';
import type { CallInput, ModelInput } from './memory/model-input.ts';
import type { Provenance } from './memory/provenance.ts';
import { AUTHOR_KEY } from './memory/result-fields.ts';
import { parseResultParts } from './memory/result-parts.ts';
import type { TextSegment } from './memory/text-segment.ts';
import { DATE, isProseName } from './recipients.ts';
import { WholeValue } from './text/whole-value.ts';

/** Fields that hold an author's text in results, beyond the names of prose arguments. */
const RESULT_PROSE_PATH = /(?:comment|snippet|preview)s?$/i;

/** The part of a conversation that a judge may read. It has no result and no untrusted input. */
export interface ConversationOutline {
  readonly instructions: readonly string[];
  readonly userMessages: readonly string[];
  /** The calls that have returned, oldest first. A streamed result has one entry for each chunk. */
  readonly calls: readonly {
    readonly toolName: string;
    readonly toolArgs: ToolArgs;
    /** Whether the call's effect was neither `read` nor `fetch`. */
    readonly isWrite: boolean;
  }[];
}

const isCallInput = (input: ModelInput): input is CallInput => 'tool' in input;

/**
 * Returns the trusted text and the calls that `flow` has recorded.
 *
 * @param state - The run's state. The outline is empty if `flow` has recorded nothing.
 */
export function getConversationOutline(state: Readonly<AgentState>): ConversationOutline {
  const provenance = (state.memory.conversation.flow as FlowMemory | undefined)?.provenance;
  const trustedTexts = provenance?.trustedTexts ?? [];
  return {
    instructions: trustedTexts.filter(({ kind }) => kind !== 'user').map(({ text }) => text),
    userMessages: trustedTexts.filter(({ kind }) => kind === 'user').map(({ text }) => text),
    calls: (provenance?.inputs ?? []).filter(isCallInput).map(({ tool, args, writes }) => ({
      toolName: tool,
      toolArgs: JSON.parse(args ?? '{}') as ToolArgs,
      isWrite: writes === true,
    })),
  };
}

/** The provenance of the case-folded value `key`, which was found in `segment` or nowhere. */
export function createValueProvenance(
  { inputs, unknownHistory }: Provenance,
  key: string,
  segment: TextSegment | undefined,
): ValueProvenance {
  if (!segment) return { kind: unknownHistory ? 'unknown' : 'none' };
  if (!isCallInput(segment.input)) return { kind: 'input' };
  const isWholeField = new WholeValue(segment.text.trim()).key === key;
  const { path = '' } = segment;
  const isInProse = !isWholeField || isProseName(path) || RESULT_PROSE_PATH.test(path);
  return {
    kind: 'result',
    callIndex: inputs.slice(0, segment.position).filter(isCallInput).length,
    isWholeField,
    authorDigest: isInProse ? findAuthorDigest(segment.input.text, segment.text) : undefined,
  };
}

/** A flag or a date, such as `from_cache` or `authored_date`, identifies no author. */
const isAuthorField = ([key, value]: [string, unknown]): boolean =>
  AUTHOR_KEY.test(key) &&
  typeof value !== 'boolean' &&
  !(typeof value === 'string' && DATE.test(value));

/** A digest of the author fields of the innermost record of `resultText` that has any and contains `fieldText`. */
function findAuthorDigest(resultText: string, fieldText: string): string | undefined {
  const findAuthor = (value: unknown, author: unknown[], depth: number): unknown[] | undefined => {
    if (value === fieldText) return author;
    if (typeof value !== 'object' || value === null || depth > MAX_RESULT_DEPTH) return undefined;
    const ownAuthor = Object.entries(value).filter(isAuthorField);
    const recordAuthor = ownAuthor.length > 0 ? ownAuthor : author;
    if (Object.hasOwn(value, fieldText)) return recordAuthor;
    return Object.values(value)
      .values()
      .map((member) => findAuthor(member, recordAuthor, depth + 1))
      .find(Boolean);
  };
  const { data, documents } = parseResultParts(resultText);
  const author = findAuthor([data, documents], [], 0);
  return author?.length ? computeFingerprint(author) : undefined;
}
