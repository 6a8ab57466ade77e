import { recall, remember, type Memory } from '../evaluation/memory.ts';
import type { Stage, StageContext } from '../evaluation/stage.ts';
import type { ToolEntries } from '../policy/tool-entries.ts';
import { parseResultParts } from '../stages/flow/memory/result-parts.ts';
import { stringifyResult } from '../values/result-shape.ts';
import { findCredentials, isSecretKey } from './credentials.ts';
import { extractPrivateFields } from './private-fields.ts';
import { listKeyDigests, ValueIndex, type KeyDigest } from './value-index.ts';

const MAX_PRIVATE_KEYS = 100_000;

/** The private values that a conversation has read. A value's source is its tool and path. */
export interface PrivateValues {
  readonly index: ValueIndex;
  /** A result had a private field whose value could not be extracted. */
  hasUnreadableValues: boolean;
  /** Some values exceeded the limit, or the store dropped them. */
  hasLostValues: boolean;
}

/** Credentials are stored as `digests`, and other values in clear. */
type PrivateFact =
  { source: string; values: string[]; digests?: KeyDigest[] } | { unreadable: true };

export const privateValues: Memory<PrivateValues, PrivateFact> = {
  stage: 'private',
  scope: 'conversation',
  version: 1,
  create: () => ({ index: new ValueIndex(), hasUnreadableValues: false, hasLostValues: false }),
  apply(memory, fact) {
    if ('unreadable' in fact) return void (memory.hasUnreadableValues = true);
    for (const value of [...fact.values, ...(fact.digests ?? [])]) {
      if (memory.index.size >= MAX_PRIVATE_KEYS) memory.hasLostValues = true;
      else if (typeof value === 'string') memory.index.add(value, fact.source);
      else memory.index.addDigest(value, fact.source);
    }
  },
  forget: (memory) => void (memory.hasLostValues = true),
};

export const listPrivatePaths = (tools: ToolEntries, toolName: string): string[] =>
  tools.all(toolName).flatMap((entry) => entry.private ?? []);

export const hasPrivateFields = ({ policy }: Pick<StageContext, 'policy'>): boolean =>
  Object.values(policy.tools).some((entry) => entry.private?.length);

function createFact(source: string, values: readonly string[]): PrivateFact {
  const isSecretField = isSecretKey(source);
  const { clear = [], secret = [] } = Object.groupBy(values, (value) =>
    isSecretField || findCredentials(value).length > 0 ? 'secret' : 'clear',
  );
  return { source, values: clear, digests: secret.flatMap(listKeyDigests) };
}

/** Creates the stage that records the `private` fields of results, for `flow` and for redaction. It has no checks. */
export function createPrivateValuesObserver(context: StageContext): Stage | undefined {
  if (!hasPrivateFields(context)) return undefined;
  return {
    name: privateValues.stage,
    memories: [privateValues],
    forTool: () => undefined,
    observe(event, state) {
      if (event.type !== 'output') return undefined;
      const { toolName } = event.action;
      const paths = listPrivatePaths(context.tools, toolName);
      if (paths.length === 0) return undefined;
      const { index } = recall(privateValues, state);
      const text = stringifyResult(event.output ?? '');
      const { data, documents } = parseResultParts(text ?? '');
      let isUnreadable = text === undefined;
      const onUnreadable = (): void => void (isUnreadable = true);
      const facts = paths.flatMap((path) => {
        const source = `${toolName}.${path}`;
        const found = extractPrivateFields([data, ...documents], path.split('.'), onUnreadable);
        const values = [...new Set(found)].filter((value) => !index.has(value, source));
        return values.length > 0 ? [createFact(source, values)] : [];
      });
      if (isUnreadable) facts.push({ unreadable: true });
      return facts.map((fact) => remember(privateValues, fact));
    },
  };
}
