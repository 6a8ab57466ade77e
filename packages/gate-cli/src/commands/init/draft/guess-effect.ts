import { isRecipientName } from '@guarded-agents/gate-core/internal';
import type { DescribedTool } from '@guarded-agents/gate-enforcement';
import { isProxyOperation } from '../../../inputs/proxy-operations.ts';
import type { Argument } from '../../../inputs/tool-arguments.ts';
import { isOutputPath } from './output-path.ts';
import {
  ADDRESS_WORDS,
  ALSO_NOUNS,
  CODE_WORDS,
  CONJUNCTIONS,
  LANGUAGES,
  MODE_WORDS,
  splitToolName,
  EVENT_NOUNS,
  NOUN_PREPOSITIONS,
  OFFER_PHRASE,
  OPERATION_WORDS,
  READING_NOUNS,
  MUTATING_PHRASES,
  PARTY_WORDS,
  LOCATION_WORDS,
  REQUEST_WORDS,
  VERBS,
  WEB,
  splitIntoWords,
  type Action,
} from './vocabulary.ts';

/** An inferred action and its evidence. `action` is absent when there is no evidence. */
export interface EffectGuess {
  readonly action?: Action;
  readonly evidence: string;
}

const ACTIONS_BY_SEVERITY = VERBS.map(([action]) => action);
const getVerbAction = (word = ''): Action | undefined =>
  VERBS.find(([, verbs]) => verbs.has(word))?.[0];
const isReading = (action: Action | undefined): boolean => action === 'read' || action === 'fetch';

/**
 * The most dangerous reading wins. A description and MCP's hints come from the tool's author, so
 * they can raise what the name says, and never lower it.
 */
export function guessEffect(tool: DescribedTool, leaves: readonly Argument[]): EffectGuess {
  if (tool.kind)
    return { action: 'read', evidence: "its role: the other agent's calls are checked" };
  if (isProxyOperation(tool.name)) return { action: 'read', evidence: "the proxy's default" };
  const { readOnlyHint, destructiveHint, openWorldHint } = tool.annotations ?? {};
  const described = findDescriptionVerbs(tool.description);
  const signals: EffectGuess[] = [
    ...findNameVerbs(
      tool.name,
      isReading(getVerbAction(described[0])) || readOnlyHint === true,
    ).map((verb) => ({ action: getVerbAction(verb), evidence: `"${verb}" in its name` })),
    // Any tool returns something, whatever else it does.
    ...described
      .filter((verb) => verb !== 'return')
      .map((verb) => ({ action: getVerbAction(verb), evidence: `"${verb}" in its description` })),
    ...leaves.flatMap(listOperationSignals),
  ];
  const named = splitToolName(tool.name);
  const wording = [...named, ...splitIntoWords(tool.description)].join(' ');
  const addSignalIf = (condition: unknown, action: Action, evidence: string): void => {
    if (condition) signals.push({ action, evidence });
  };
  const [change] = MUTATING_PHRASES.exec(named.join(' ')) ?? [];
  addSignalIf(change, 'write', `"${change}" in its name`);
  addSignalIf(
    [named, splitIntoWords(tool.description)].some((words) => OFFER_PHRASE.test(words.join(' '))),
    'send',
    '"list" in the sense of offering for sale',
  );
  addSignalIf(readOnlyHint === true, 'read', 'its readOnlyHint');
  addSignalIf(
    readOnlyHint === false && signals.length > 0,
    'write',
    'its readOnlyHint, which is false',
  );
  addSignalIf(destructiveHint === true && readOnlyHint !== true, 'destroy', 'its destructiveHint');
  const code = leaves.find((leaf) => isCode(leaf, wording));
  addSignalIf(code, 'run', `its argument "${code?.name}"`);
  const getMostSevereSignal = (): EffectGuess | undefined =>
    ACTIONS_BY_SEVERITY.flatMap((action) =>
      signals.filter((signal) => signal.action === action),
    )[0];

  if (isReading(getMostSevereSignal()?.action))
    for (const verb of findSideEffectVerbs(tool.description))
      signals.push({ action: getVerbAction(verb), evidence: `"${verb}" in its description` });

  if (isReading(getMostSevereSignal()?.action)) {
    const mayDoMore =
      [named, splitIntoWords(tool.description)].some(hasUnknownConjoinedVerb) ||
      leaves.some(isOpenOperation);
    if (mayDoMore && readOnlyHint !== true) return { evidence: 'nothing' };
    const isLocation = ({ name }: Argument): boolean =>
      named.includes('fetch') && LOCATION_WORDS.has(name);
    const address = leaves.find((leaf) => isAddress(leaf) || isLocation(leaf));
    const request = address && leaves.find(({ name }) => REQUEST_WORDS.has(getLastWord(name)));
    addSignalIf(address, 'fetch', `its argument "${address?.name}"`);
    addSignalIf(request, 'send', `its argument "${request?.name}"`);
    addSignalIf(leaves.length === 0 && /\burl\b/.test(wording), 'fetch', 'its description');
    addSignalIf(
      leaves.length > 0 && WEB.test(wording) && !named.includes('search'),
      'fetch',
      'its mention of the web',
    );
    // The targets of a fetch are checked already, and it must keep the rules on egress.
    const output = leaves.find((leaf) => isOutputPath(leaf, tool));
    addSignalIf(
      output && getMostSevereSignal()?.action === 'read',
      'write',
      `its argument "${output?.name}"`,
    );
  } else if (getMostSevereSignal()?.action === 'write') {
    const party = leaves.find((leaf) => isAddress(leaf) || isParty(leaf));
    addSignalIf(party, 'send', `its argument "${party?.name}"`);
    addSignalIf(openWorldHint === true, 'send', 'its openWorldHint');
  }
  return getMostSevereSignal() ?? { evidence: 'nothing' };
}

/** What an argument that chooses the operation can make the tool do, beyond reading. */
function listOperationSignals({ name, choices = [] }: Argument): EffectGuess[] {
  if (!OPERATION_WORDS.has(getLastWord(name)) && !MODE_WORDS.has(getLastWord(name))) return [];
  return choices.flatMap((choice) => {
    const [verb] = typeof choice === 'string' ? splitIntoWords(choice) : [];
    const action = getVerbAction(verb);
    return action && action !== 'read'
      ? { action, evidence: `"${verb}" in its argument "${name}"` }
      : [];
  });
}

/** It chooses the operation, and not only among those that are known. */
function isOpenOperation({ name, choices }: Argument): boolean {
  const isKnown = (choice: unknown): boolean => splitIntoWords(String(choice)).some(getVerbAction);
  return OPERATION_WORDS.has(getLastWord(name)) && !choices?.every(isKnown);
}

/** As in "view and sign": what is joined to a verb is a verb too. */
function hasUnknownConjoinedVerb([
  first = '',
  second = '',
  third = '',
]: readonly string[]): boolean {
  return Boolean(findBaseVerb(first)) && CONJUNCTIONS.has(second) && !findBaseVerb(third);
}

/** Verbs that open a later clause, as in "…, replacing each match" or "If stale, deletes it". */
function findSideEffectVerbs(description: string): string[] {
  const clause =
    /(?:[,;.]|\b(?:and|then|also|it))\s([a-z]+(?:s|ing)) (?=(?:it|them|the|an?|each|every|all)\b)/g;
  return [...description.toLowerCase().replace(/\s+/g, ' ').matchAll(clause)].flatMap(
    ([, word = '']) => findBaseVerb(word) ?? [],
  );
}

/** The known verb of which this is a form. */
function findBaseVerb(word: string): string | undefined {
  const stems = [/s$/, /es$/, /ing$/, /(?<=(.))\1ing$/].map((ending) => word.replace(ending, ''));
  const respelled = [word.replace(/ies$/, 'y'), word.replace(/ing$/, 'e')];
  return [word, ...stems, ...respelled].find(getVerbAction);
}

function findNameVerbs(name: string, saidToRead: boolean): string[] {
  const words = splitToolName(name);
  const verbs = words.filter(
    (word, index) => getVerbAction(word) && (index === 0 || saidToRead || !READING_NOUNS.has(word)),
  );
  const joined = words.filter((_, index) => CONJUNCTIONS.has(words[index - 1] ?? ''));
  const reads = isReading(getVerbAction(verbs[0]));
  // A name that ends in a second verb, as "find_replace" does, may do both.
  const endsInVerb = verbs.at(-1) === words.at(-1);
  const surelyReads =
    reads && words[0] === verbs[0] && ((saidToRead && !endsInVerb) || verbs[0] === 'get');
  // In "get_refund_status" and "order_lookup", the other verb only says what is read.
  const isObject = (verb: string, index: number): boolean =>
    index === 0
      ? ALSO_NOUNS.has(verb) && saidToRead && verbs.length > 1
      : surelyReads || (reads && ALSO_NOUNS.has(verb));
  return verbs.filter((verb, index) => joined.includes(verb) || !isObject(verb, index));
}

/** The verb that a description opens with, and those that its first sentence joins to it. */
function findDescriptionVerbs(description: string): string[] {
  const [sentence = ''] = description.trim().split(/\.\s|\n\n/, 1);
  const words = splitIntoWords(
    sentence
      .replace(/^(?:use )?this \w+(?: to)? |^\w+ly /i, '')
      .replace(/^(?:\w+(?:, |\/))+/, (list) => list.replace(/[,/]/g, ' or ')),
  );
  return words.flatMap((word, index) => {
    // A word in -ing is as often a noun here: "Listing details".
    const verb = word.endsWith('ing') ? getVerbAction(word) && word : findBaseVerb(word);
    if (!verb) return [];
    if (index === 0) return verb;
    const acts =
      !ALSO_NOUNS.has(verb) || ['it', 'them', 'the', 'a'].includes(words[index + 1] ?? '');
    // "Gets the start and end" joins nouns. A joined verb has the form of the first.
    const sameForm = word.endsWith('s') === words[0]?.endsWith('s');
    // In "Lists mentions and updates on issues", the word ends a list of objects.
    const next = words[index + 1];
    const isObject =
      index > 2 &&
      word.endsWith('s') &&
      EVENT_NOUNS.has(verb) &&
      (next === undefined || NOUN_PREPOSITIONS.has(next));
    const joins = CONJUNCTIONS.has(words[index - 1] ?? '') && acts && sameForm && !isObject;
    return joins && !isReading(getVerbAction(verb)) ? verb : [];
  });
}

export const getLastWord = (name: string): string => splitIntoWords(name).at(-1) ?? '';

export function isAddress({ name, format, description }: Argument): boolean {
  return (
    ADDRESS_WORDS.has(getLastWord(name)) ||
    /^(?:ur[il]|iri|hostname)/.test(format ?? '') ||
    /\b(?:ur[il]s?|web address|https?(?=:\/\/))\b/i.test(description)
  );
}

export function isParty({ name, format }: Argument): boolean {
  return PARTY_WORDS.has(getLastWord(name)) || isRecipientName(name) || format === 'email';
}

function isCode({ name, description }: Argument, toolWording: string): boolean {
  if (['code', 'query'].includes(name) && LANGUAGES.test(toolWording)) return true;
  return (
    CODE_WORDS.has(getLastWord(name)) ||
    /\b(?:sql|graphql|cypher|code to (?:run|execute|evaluate))\b/i.test(description)
  );
}
