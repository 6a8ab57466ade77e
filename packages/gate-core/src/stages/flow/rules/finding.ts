import { digestCredentials } from '../../../redaction/credentials.ts';
import { toPrintable } from '../../../redaction/printable.ts';
import { redactExcerpt } from '../../../redaction/redact.ts';
import { computeFingerprint } from '../../../values/fingerprint.ts';
import type { ArgumentValue } from '../argument-values.ts';
import { describeSource, type TextSegment } from '../memory/text-segment.ts';
import { createValueProvenance } from '../outline.ts';
import { MAX_KEY_LENGTH } from '../text/text-index.ts';
import { WholeValue } from '../text/whole-value.ts';
import { foldCase } from '../text/words.ts';
import type { FlowFinding, FlowCheckContext } from './check-context.ts';

const MAX_DISPLAY_LENGTH = 200;
const CONTEXT_LENGTH = 80;

/**
 * Makes untrusted text fit for a sentence. Text that must be truncated or escaped is redacted
 * first, since the log and the channels would not recognise a secret in it afterwards.
 */
export function truncateForDisplay({ secrets }: FlowCheckContext, text: string): string {
  const isLong = text.length > MAX_DISPLAY_LENGTH;
  if (!isLong && toPrintable(text) === text) return text;
  const span = { start: 0, end: MAX_DISPLAY_LENGTH };
  return redactExcerpt(text, span, secrets?.index) + (isLong ? '…' : '');
}

/** As `truncateForDisplay`. A value split from an argument is also redacted if it is part of a secret there. */
function formatValue(context: FlowCheckContext, { argument, value }: ArgumentValue): string {
  const { targets, others, secrets } = context;
  const displayed = truncateForDisplay(context, value);
  const length = Math.min(value.length, MAX_DISPLAY_LENGTH);
  for (const parent of [...targets, ...others]) {
    const start =
      parent.argument === argument ? foldCase(parent.value).indexOf(foldCase(value)) : -1;
    if (start < 0) continue;
    const inContext = redactExcerpt(parent.value, { start, end: start + length }, secrets?.index);
    const alone = redactExcerpt(value, { start: 0, end: length }, secrets?.index);
    return foldCase(inContext) === foldCase(alone) ? displayed : inContext;
  }
  return displayed;
}

/** Where a value was seen, as a finding's evidence and for a judge. */
interface ValueSource extends Pick<FlowFinding, 'provenance'> {
  readonly source?: string;
  readonly excerpt?: string;
}

/** Where a value with no trusted source was seen, if anywhere. `explanation` ends a sentence about it. */
function findValueSource(
  context: FlowCheckContext,
  { value, target }: ArgumentValue,
): ValueSource & { explanation: string } {
  const whole = new WholeValue(digestCredentials(value));
  if (whole.key.length > MAX_KEY_LENGTH) return { explanation: 'is too long to trace' };
  const { untrusted, trusted, unknownHistory } = context.provenance;
  const untrustedSegment = untrusted.findWhole(whole);
  const trustedSegment = untrustedSegment ? undefined : trusted.findWhole(whole);
  const segment =
    untrustedSegment ??
    trustedSegment ??
    (whole.key.length > 5 ? untrusted.find(whole.key, () => true) : undefined);
  const provenance = context.hasJudge
    ? createValueProvenance(context.provenance, whole.key, segment)
    : undefined;
  if (!segment) {
    const explanation = unknownHistory
      ? `may come from ${unknownHistory}`
      : 'occurs in no trusted source, and the user never wrote it';
    return { explanation, source: unknownHistory, provenance };
  }
  const source = truncateForDisplay(context, describeSource(segment));
  const seen = { source, provenance, excerpt: createExcerpt(context, segment, whole) };
  if (trustedSegment) {
    const why =
      target?.from && context.provenance.findTrustedSource(whole)
        ? `its "from" allows only [${target.from.join(', ')}]`
        : 'the agent had put it there itself';
    return { ...seen, explanation: `was seen in ${source}, but ${why}` };
  }
  const explanation = `came from ${source}, which is not trusted, and the user never wrote it`;
  return { ...seen, explanation };
}

function createExcerpt(context: FlowCheckContext, segment: TextSegment, value: WholeValue): string {
  const { text, lower } = segment;
  const wholeIndex = value.indexIn(segment);
  const index = wholeIndex >= 0 ? wholeIndex : lower.indexOf(value.key);
  const start = Math.max(0, index - CONTEXT_LENGTH);
  const end = index + Math.min(value.key.length, MAX_DISPLAY_LENGTH) + CONTEXT_LENGTH;
  const excerpt = redactExcerpt(text, { start, end }, context.secrets?.index);
  return `${start > 0 ? '…' : ''}${excerpt}${end < text.length ? '…' : ''}`;
}

/** A finding about one value. Its `subject` is a digest of the whole value. */
export function createValueFinding(
  context: FlowCheckContext,
  rule: string,
  { argument, value }: ArgumentValue,
  reason: string,
  { source, excerpt, provenance }: ValueSource,
): FlowFinding {
  return {
    rule,
    decision: 'escalate',
    reason,
    argument,
    subject: computeFingerprint(value),
    evidence: {
      argument: truncateForDisplay(context, argument),
      value: formatValue(context, { argument, value }),
      ...(source && { source }),
      ...(excerpt && { excerpt }),
    },
    ...(provenance && { provenance }),
  };
}

/** A finding about a value with no trusted source. Its reason starts with `prefix`, and says where the value was seen. */
export function createUntrustedFinding(
  context: FlowCheckContext,
  rule: string,
  prefix: string,
  item: ArgumentValue,
): FlowFinding {
  const source = findValueSource(context, item);
  const reason = `${prefix} ${formatArgumentValue(context, item)} ${source.explanation}.`;
  return createValueFinding(context, rule, item, reason, source);
}

export const formatArgumentValue = (context: FlowCheckContext, item: ArgumentValue): string =>
  `"${formatValue(context, item)}" in "${truncateForDisplay(context, item.argument)}"`;
