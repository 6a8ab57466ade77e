import type { PrivateValues } from '../../../redaction/private-values.ts';
import { computeFingerprint } from '../../../values/fingerprint.ts';
import type { ArgumentValue } from '../argument-values.ts';
import { splitIdentifier } from '../text/words.ts';
import { filterFailingTargets, type FlowCheckContext, type FlowFinding } from './check-context.ts';
import { createValueFinding, formatArgumentValue, truncateForDisplay } from './finding.ts';

// A user who mentions "my passport" means the field `passportNumber`.
const OPTIONAL_SUFFIX = /(?<=\S) (?:number|no|nr|id|code)$/;
// These also are verbs, or describe other things, as in "email the hotel's address".
const COMMON_NOUN =
  /^(?:e ?mail|mail|address|name|phone|id|number|code|account|text|body|date|notes?)$/;
const POSSESSIVE =
  /\b(?:my|our|his|her|their|(?:customer|client|user|patient|employee)s?['’]s?) (?:\w+,? ){0,4}$/;
const NEGATION =
  /(?:\b(?:not|no|never|without|except|omit|exclude|leave out)|n['’]t)\b[^.;!?\n]*$|[不别別勿][^。，；！？\n]*$/;

/** Whether a message of the user's asks for the field at the end of `source`. */
function isFieldRequested({ provenance }: FlowCheckContext, source: string): boolean {
  const keys = source.split('.').filter((key, index) => index > 0 && key !== '*');
  // In `card.number`, the last key alone names nothing.
  const field = keys.slice(/^(?:number|id|code|value)$/i.test(keys.at(-1) ?? '') ? -2 : -1);
  const name = splitIdentifier(field.join(' ')).join(' ').replace(OPTIONAL_SUFFIX, '');
  if (name === '') return false;
  const words = name.replaceAll(' ', '[ _-]?');
  const pattern = new RegExp(`(?<![a-z\\d])${words}(?:e?s)?(?![a-z\\d@])`, 'g');
  const isRequest = ({ input, index }: RegExpExecArray): boolean => {
    const before = input.slice(Math.max(0, index - 100), index);
    return !NEGATION.test(before) && (!COMMON_NOUN.test(name) || POSSESSIVE.test(before));
  };
  return provenance.trustedTexts.some(
    ({ kind, text }) => kind === 'user' && text.toLowerCase().matchAll(pattern).some(isRequest),
  );
}

/**
 * A private value may go to a `known` target. It may go to a target that the user named only if
 * the user also asked for its field, or wrote the value.
 */
export function* checkPrivateData(
  context: FlowCheckContext,
  { index, hasLostValues, hasUnreadableValues }: PrivateValues,
): Generator<FlowFinding> {
  const { targets, others, provenance, isKnown } = context;
  let unknownInput = provenance.unknownHistory;
  if (hasLostValues || hasUnreadableValues)
    unknownInput ??= 'private values that GATE could not keep or extract';
  if (index.size === 0 && unknownInput === undefined) return;
  const unknownTargets = [...filterFailingTargets(targets, ({ value }) => isKnown(value))];
  if (unknownTargets.length === 0 && (targets.length > 0 || others.length === 0)) return;
  const [unnamedTarget] = filterFailingTargets(
    targets,
    ({ value }) => provenance.isUserValue(value) || isKnown(value),
  );
  const namedTarget = unnamedTarget ? undefined : unknownTargets[0];
  let destination = 'with no target that the user named';
  if (namedTarget)
    destination = `to ${formatArgumentValue(context, namedTarget)}, and the user did not ask for that field`;
  else if (unnamedTarget)
    destination = `to ${formatArgumentValue(context, unnamedTarget)}, which the user did not name and which is not known`;

  const values = namedTarget ? others : [...targets, ...others];
  // Also searched together, since a value may be split over several arguments.
  const joined = { argument: 'the arguments', value: values.map(({ value }) => value).join('\n') };
  const subject = computeFingerprint([...targets, ...others].map(({ value }) => value));
  const requested = new Map<string, boolean>();
  const isRequested = (source: string): boolean =>
    requested.getOrInsertComputed(source, () => isFieldRequested(context, source));
  const createFinding = (item: ArgumentValue, reason: string, source?: string): FlowFinding => ({
    ...createValueFinding(context, 'private', item, reason, { source }),
    subject,
  });
  for (const { sources, locate } of index.findAll(joined.value)) {
    const { start, end } = locate();
    const value = joined.value.slice(start, end);
    if (namedTarget && (sources.some(isRequested) || provenance.isUserValue(value))) continue;
    const { argument } = values.find((item) => item.value.includes(value)) ?? joined;
    // The reason names the field and not the value, since the model and the channels receive it.
    const reason = `A private value (${sources[0]}) in ${truncateForDisplay(context, argument)} would leave ${destination}.`;
    return yield createFinding({ argument, value }, reason, sources[0]);
  }
  if (unknownInput === undefined || namedTarget) return;
  const reason = `The model has read ${unknownInput}, so this call may be carrying a private value ${destination}.`;
  yield createFinding(unnamedTarget ?? joined, reason, unknownInput);
}
