import { matchesPattern } from '../../../policy/tool-pattern.ts';
import { findGroupedNumbers, ungroupNumber } from '../text/grouped-numbers.ts';
import type { KnownMatcher } from '../text/known-values.ts';
import { TextIndex } from '../text/text-index.ts';
import { listSpellings, type WholeValue } from '../text/whole-value.ts';
import { foldCase } from '../text/words.ts';
import type { ProfileLookup } from '../tool-profile.ts';
import { isEcho, parseArgumentValues } from './echoes.ts';
import { TaintedWrites } from './tainted-writes.ts';
import type { CallInput, ModelInput, TextInput } from './model-input.ts';
import { visitFields } from './result-fields.ts';
import { parseResultParts } from './result-parts.ts';
import { isPartOfFileField, type TextSegment } from './text-segment.ts';

/** The policy's settings that decide what is trusted. */
export interface TrustRules {
  readonly getProfile: ProfileLookup;
  readonly isKnown: KnownMatcher;
  /** Every source that some `from` names. */
  readonly sources: readonly string[];
  readonly trustsDynamicInstructions: boolean;
  /** Equal for equal settings, so that enforcements of one policy can share an index. */
  readonly getDigest: () => string;
}

const NOTHING_TRUSTED = { trust: [] };

type Origin = Omit<TextSegment, 'text' | 'lower'>;

const createSegment = (text: string, origin: Origin): TextSegment => ({
  text,
  lower: foldCase(text),
  ...origin,
});

/** The segments of trusted text: the text itself, and each grouped number in it without its grouping. */
const createTrustedSegments = (text: string, origin: Origin): TextSegment[] =>
  [text, ...findGroupedNumbers(text).map(ungroupNumber)].map((form) => createSegment(form, origin));

/** Indexes a conversation's text by source. Results are parsed only when a decision needs them. */
export class Provenance {
  readonly user = new TextIndex<TextSegment>();
  readonly instructions = new TextIndex<TextSegment>();
  readonly rules: TrustRules;
  readonly inputs: ModelInput[] = [];
  /** Whether older inputs were dropped. */
  readonly isTruncated: boolean;
  /** Something that the model has read and GATE has not, or no longer has. */
  unknownHistory: string | undefined;
  /** The inputs that `user` and `instructions` index. */
  readonly trustedTexts: TextInput[] = [];
  readonly #trusted = new TextIndex<TextSegment>();
  readonly #untrusted = new TextIndex<TextSegment>();
  readonly #bySource = new Map<string, TextIndex<TextSegment>>();
  /** Whether the user wrote this value, in any equivalent spelling. */
  readonly isUserValue = (value: string): boolean =>
    listSpellings(value).some((spelling) => this.user.has(spelling));
  readonly #taintedWrites = new TaintedWrites(this.isUserValue);
  #taintedAt: number;
  /** The position of the last result that may hold untrusted text, where only its fields can tell. */
  #lastPartlyTrusted = -1;
  #trustedCursor = 0;
  #untrustedCursor = 0;

  constructor(rules: TrustRules, inputs: readonly ModelInput[] = [], isTruncated = false) {
    this.rules = rules;
    this.isTruncated = isTruncated;
    this.unknownHistory = isTruncated ? 'history that GATE has forgotten' : undefined;
    this.#taintedAt = isTruncated ? -1 : Infinity;
    for (const input of inputs) this.add(input);
  }

  add(input: ModelInput): void {
    const position = this.inputs.push(input) - 1;
    if (input.kind === 'unknown') this.unknownHistory ??= input.origin;
    if ('origin' in input) this.#markTainted(position);
    else if ('tool' in input) {
      if (this.rules.getProfile(input.tool).trust === 'all') return;
      if (this.#hasTrustedFields(input)) this.#lastPartlyTrusted = position;
      else if (!['', '[]'].includes(input.text)) this.#markTainted(position);
    } else if (
      input.kind !== 'dynamic-instructions' ||
      (this.rules.trustsDynamicInstructions && !this.tainted)
    ) {
      this.trustedTexts.push(input);
      const index = input.kind === 'user' ? this.user : this.instructions;
      for (const segment of createTrustedSegments(input.text, { input, position }))
        index.add(segment);
    } else if (input.text.trim() !== '') {
      this.#markTainted(position);
      this.#untrusted.add(createSegment(input.text, { input, position }));
    }
  }

  /** Whether the conversation has read untrusted text. */
  get tainted(): boolean {
    if (this.#taintedAt === Infinity && this.#lastPartlyTrusted >= this.#trustedCursor)
      this.#indexTrustedResults();
    return this.#taintedAt !== Infinity;
  }

  get trusted(): TextIndex<TextSegment> {
    this.#indexTrustedResults();
    return this.#trusted;
  }

  get untrusted(): TextIndex<TextSegment> {
    this.#indexTrustedResults();
    this.#indexUntrustedInputs();
    return this.#untrusted;
  }

  /** Finds a trusted field that contains the whole value, and did not get it from the agent. */
  findTrustedSource(
    value: WholeValue,
    from?: readonly string[],
    accept?: (segment: TextSegment) => boolean,
  ): TextSegment | undefined {
    const { trusted } = this;
    const forms = value.storedForms;
    const isTrustedSource = (form: WholeValue, segment: TextSegment): boolean => {
      const offset = form.indexIn(segment);
      // The agent may have supplied the value in one form, and the tool returned it in another.
      const isFromAgent = (other: WholeValue): boolean =>
        this.#taintedWrites.has(other, segment, offset) ||
        isEcho(segment.input, other.key, this.isUserValue);
      return (
        offset >= 0 &&
        !isPartOfFileField(segment, form) &&
        !forms.some(isFromAgent) &&
        (accept?.(segment) ?? true)
      );
    };
    for (const index of from?.map((source) => this.#bySource.get(source)) ?? [trusted])
      for (const form of forms) {
        const segment = index?.find(form.key, (candidate) => isTrustedSource(form, candidate));
        if (segment) return segment;
      }
    return undefined;
  }

  #markTainted(position: number): void {
    this.#taintedAt = Math.min(this.#taintedAt, position);
  }

  /** Without the call's arguments, nothing shows which fields only echo them. */
  #hasTrustedFields({ kind, tool, args }: CallInput): boolean {
    return kind === 'result' && args !== undefined && this.rules.getProfile(tool).hasTrustedFields;
  }

  #indexTrustedResults(): void {
    for (; this.#trustedCursor < this.inputs.length; this.#trustedCursor++) {
      const position = this.#trustedCursor;
      const input = this.inputs[position] as ModelInput;
      if (!('tool' in input)) continue;
      if (input.writes && this.#taintedAt < position)
        this.#taintedWrites.add(parseArgumentValues(input), position);
      if (this.#hasTrustedFields(input)) this.#indexFields(input, position);
    }
  }

  #indexFields(input: CallInput, position: number): void {
    const { getProfile, isKnown, sources } = this.rules;
    const sourcePaths = sources.flatMap((source) => parseSource(source, input.tool) ?? []);
    const parts = parseResultParts(input.text);
    const profile = getProfile(input.tool);
    const trustRules = parts.failed ? NOTHING_TRUSTED : profile;
    visitFields(parts, trustRules, isKnown, ({ text, path, record, trusted }) => {
      const origin = { input, position, path, record };
      if (!trusted) {
        if (!parts.failed || profile.trust !== 'all') this.#markTainted(position);
        return this.#untrusted.add(createSegment(text, origin));
      }
      for (const segment of createTrustedSegments(text, origin)) {
        this.#trusted.add(segment);
        for (const { source, keys } of sourcePaths)
          if (hasPathPrefix(path, keys))
            this.#bySource.getOrInsertComputed(source, () => new TextIndex()).add(segment);
      }
    });
  }

  #indexUntrustedInputs(): void {
    for (; this.#untrustedCursor < this.inputs.length; this.#untrustedCursor++) {
      const position = this.#untrustedCursor;
      const input = this.inputs[position] as ModelInput;
      if (input.kind !== 'outsider' && !('tool' in input && !this.#hasTrustedFields(input)))
        continue;
      const parts = parseResultParts(input.text);
      visitFields(parts, NOTHING_TRUSTED, this.rules.isKnown, ({ text, path }) =>
        this.#untrusted.add(createSegment(text, { input, position, path })),
      );
    }
  }
}

/** The path in a source such as `list_files.id`, if the source names `tool`. */
function parseSource(source: string, tool: string): { source: string; keys: string[] } | undefined {
  const parts = source.split('.');
  // A tool's name may have dots of its own.
  const last = parts.findIndex((_, end) => matchesPattern(parts.slice(0, end + 1).join('.'), tool));
  return last < 0 ? undefined : { source, keys: parts.slice(last + 1) };
}

function hasPathPrefix(path: string, keys: readonly string[]): boolean {
  const pathKeys = path.split('.');
  return (
    keys.length <= pathKeys.length &&
    keys.every((key, index) => [pathKeys[index], '*'].includes(key))
  );
}
