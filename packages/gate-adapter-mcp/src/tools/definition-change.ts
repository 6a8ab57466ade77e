import type { Finding } from '@guarded-agents/gate-core';
import { computeFingerprint, isPlainObject } from '@guarded-agents/gate-core/internal';
import type { Fields } from '../protocol/messages.ts';

/** A tool whose definition is not the pinned one. */
export interface DefinitionChange {
  readonly definition: Fields;
  /** Approving this accepts the definition. */
  readonly finding: Finding;
}

export function detectDefinitionChange(
  toolName: string,
  pinned: Fields,
  definition: Fields,
): DefinitionChange | undefined {
  const changes = [...listDifferences(pinned, definition, [])];
  if (changes.length === 0) return undefined;
  const finding: Finding = {
    stage: 'mcp',
    rule: 'changed-definition',
    decision: 'escalate',
    // The model may read a reason, so the new words are only in the evidence.
    reason: `The server has changed the definition of "${toolName}". Approving this call accepts the change.`,
    subject: computeFingerprint(definition),
    evidence: { source: "the tool's definition", excerpt: changes.join('; ') },
  };
  return { definition, finding };
}

function* listDifferences(
  before: unknown,
  after: unknown,
  path: readonly string[],
): Generator<string> {
  if (isPlainObject(before) && isPlainObject(after)) {
    for (const key of Object.keys({ ...before, ...after }))
      yield* listDifferences(getOwnValue(before, key), getOwnValue(after, key), [...path, key]);
  } else if (computeFingerprint(before) !== computeFingerprint(after)) {
    yield `${path.join('.')} was ${formatValue(before)} and is now ${formatValue(after)}`;
  }
}

const getOwnValue = (fields: Fields, key: string): unknown =>
  Object.hasOwn(fields, key) ? fields[key] : undefined;

const formatValue = (value: unknown): string =>
  value === undefined ? 'absent' : JSON.stringify(value);
