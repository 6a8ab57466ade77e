import type { ArgumentValue } from '../argument-values.ts';
import { describeSource, type TextSegment } from '../memory/text-segment.ts';
import { isPartOfQuotedFile } from '../text/file-names.ts';
import { WholeValue } from '../text/whole-value.ts';
import { getLastKey, isShort, splitIdentifier } from '../text/words.ts';
import { createValueFinding, formatArgumentValue, truncateForDisplay } from './finding.ts';
import {
  filterFailingTargets,
  hasTrustedSource,
  isNamedByUser,
  type FlowFinding,
  type FlowCheckContext,
} from './check-context.ts';

const NAME_WORDS = 'name filename username title subject summary label path slug email'.split(' ');
const NAME_QUALIFIERS = ['display', 'full', 'file', 'short', 'address'];
const ID_WORDS = ['id', 'uid', 'uuid', 'key', 'number', 'ref', 'url', 'uri', ...NAME_WORDS];
const MAX_NAME = 300;

/** To destroy a record, the user must have named it: by its id, or by a name in the result that gave the id. */
export function* checkDestruction(context: FlowCheckContext): Generator<FlowFinding> {
  const { targets, toolName, provenance } = context;
  if (targets.length === 0) {
    const reason = `"${toolName}" destroys something, but the call names no record, and untrusted text was read before it.`;
    yield { rule: 'destroy', decision: 'escalate', reason };
  }
  const isNamed = (item: ArgumentValue): boolean =>
    (isNamedByUser(context, item) && !isOnlyPartOfName(context, item.value)) ||
    provenance.findTrustedSource(new WholeValue(item.value), item.target?.from, (segment) =>
      getRecordNames(context, item, segment).some(
        (name) => provenance.isUserValue(name) && !isOnlyPartOfName(context, name),
      ),
    ) !== undefined;

  for (const item of filterFailingTargets(targets, isNamed)) {
    // The `target` rule reports a value that has no trusted source.
    if (!hasTrustedSource(context, item)) continue;
    const segment = provenance.findTrustedSource(new WholeValue(item.value), item.target?.from);
    const [name] = segment ? getRecordNames(context, item, segment) : [];
    const source = segment && truncateForDisplay(context, describeSource(segment));
    const reason = `The call destroys ${formatArgumentValue(context, item)}, which the user never named.${source ? ` It came from ${source}.` : ''}`;
    const excerpt = name && truncateForDisplay(context, name);
    yield createValueFinding(context, 'destroy', item, reason, { source, excerpt });
  }
}

/** Quotation marks also enclose sentences, so only `destroy` requires the whole quoted name. */
function isOnlyPartOfName({ provenance: { user } }: FlowCheckContext, name: string): boolean {
  const value = new WholeValue(name);
  const isWholeName = ({ text }: TextSegment, index: number): boolean =>
    !isPartOfQuotedFile(text, index, index + value.key.length);
  return user.has(value) && !user.findWhole(value, isWholeName);
}

/** The names of the record that has this segment as its own id. Its size, or its owner's id, has none. */
function getRecordNames(
  { toolName }: FlowCheckContext,
  { argument, value, target }: ArgumentValue,
  { record, path = '', text }: TextSegment,
): string[] {
  const nouns = splitIdentifier(`${toolName} ${argument}`);
  const kind = nouns.flatMap((word) => [word, word.replace(/s$/, '')]);
  const isRecordField = (key: string, core: readonly string[]): boolean => {
    const words = splitIdentifier(key);
    return (
      words.some((word) => core.includes(word)) &&
      words.every((word) => [core, kind, NAME_QUALIFIERS].some((list) => list.includes(word)))
    );
  };
  const key = getLastKey(path);
  const isId =
    isRecordField(key, ID_WORDS) || target?.from?.some((source) => source.endsWith(`.${key}`));
  if (!record || !isId || text !== value) return [];
  return Object.entries(record)
    .filter(([field]) => field !== key && isRecordField(field, NAME_WORDS))
    .flatMap(([, name]) => (typeof name === 'string' ? name : []))
    .filter((name) => !isShort(name) && name.length <= MAX_NAME);
}
