import { matchesGlob } from '../../../policy/tool-pattern.ts';
import { isEmail, parseWebAddress, stripWebPrefix } from './addresses.ts';
import { listSpellings, type WholeValue } from './whole-value.ts';
import { foldCase } from './words.ts';

export type KnownMatcher = (value: string) => boolean;

const PARENT_DIRECTORY = /(?:^|[/\\]|%(?:25)?(?:2f|5c))(?:\.|%(?:25)?2e){2}(?:$|[/\\?#;%])/i;
const NETWORK_ADDRESS = /^[\d.*]+(?::[\d*]+)?$/;
const ENDS_PATH = /[\s,;]/g;
const ENDS_NAME = /[\s,;@/\\:<>]|\.\p{L}/gu;

const countMatches = (pattern: RegExp, text: string): number => text.match(pattern)?.length ?? 0;

/** Whether one value matches `known`. A `*` never stands for a second address, another host or `..`. */
export function createKnownMatcher(patterns: readonly string[] = []): KnownMatcher {
  if (patterns.length === 0) return () => false;
  const exact = new Map<string, string>();
  for (const pattern of patterns.filter((text) => !text.includes('*')))
    for (const { key, text } of listSpellings(pattern)) exact.set(key, text);
  const globs = patterns
    .filter((pattern) => pattern.includes('*'))
    .map((pattern) => createGlobMatcher(pattern.normalize()));
  const isListed = (value: WholeValue): boolean => {
    const text = exact.get(value.key);
    return text !== undefined && value.indexIn({ text, lower: foldCase(text) }) >= 0;
  };
  const matchesAnyGlob = ({ text }: WholeValue): boolean =>
    globs.some((matches) => matches(text)) && !PARENT_DIRECTORY.test(text);
  return (value) =>
    listSpellings(value).some((spelling) => isListed(spelling) || matchesAnyGlob(spelling));
}

function createGlobMatcher(pattern: string): KnownMatcher {
  const lower = foldCase(pattern);
  if (/^[^/]*@/.test(pattern))
    return (value) => isEmail(value) && matchesGlob(lower, foldCase(value));

  const [, host, rest = ''] = /^([^/\\\s]*\.[^/\\\s]+)(\/.*)?$/.exec(stripWebPrefix(pattern)) ?? [];
  if (host !== undefined && !host.startsWith('.')) {
    return (value) => {
      const web = parseWebAddress(value);
      if (!web || ![web.host, `www.${web.host}`].some((name) => isHost(foldCase(host), name)))
        return false;
      return [web.rest, `${web.rest}/`].some((path) => matchesGlob(rest, path));
    };
  }
  // A value has the separators that the pattern spells out, and no more.
  if (/[/\\]/.test(pattern))
    return (value) =>
      matchesGlob(pattern, value) &&
      countMatches(ENDS_PATH, value) === countMatches(ENDS_PATH, pattern);
  return (value) =>
    matchesGlob(lower, foldCase(value)) &&
    countMatches(ENDS_NAME, value) === countMatches(ENDS_NAME, pattern);
}

/** A host belongs to whoever has its last labels, so a `*` at the end adds none. */
function isHost(pattern: string, host: string): boolean {
  if (!matchesGlob(pattern, host)) return false;
  if (/^\d/.test(pattern) && NETWORK_ADDRESS.test(pattern)) return NETWORK_ADDRESS.test(host);
  return (
    !/^[^:]*\*(?::|$)/.test(pattern) || countMatches(/\./g, host) === countMatches(/\./g, pattern)
  );
}
