import { createLazyPattern } from '../../../values/lazy.ts';
import { decodeHtmlReferences } from './decodings.ts';
import { isTopLevelDomain } from './top-level-domains.ts';
import { foldCase, UNSPACED } from './words.ts';

const MAX_ADDRESS = 320;
// No quotes, `%` or `!`, by which a mail server could be told to pass a message on.
const emailPattern = createLazyPattern(
  String.raw`^[\p{L}\p{N}_.+'=-]+@[\p{L}\p{N}-]+(?:\.[\p{L}\p{N}-]+)*$`,
  'u',
);
const DISPLAY_NAME = /^(?:"([^"\\]*)" *|([^"<>\\]*))<([^<>]+)>$/;
const WEB_PREFIX = /^(?:https?:\/\/)?(?:www\.(?=[^./]+\.))?/i;
const webAddressPattern = createLazyPattern(
  String.raw`^((?:(?:[\p{L}\p{N}_-]{1,63}\.){1,20}[\p{L}\p{N}-]{2,63}|(?:\d{1,3}\.){3}\d)(?::\d+)?)([/?#]\S*)?$`,
  'u',
);

export const isEmail = (value: string): boolean =>
  value.length <= MAX_ADDRESS && value.includes('@') && emailPattern().test(value);

export interface WebAddress {
  /** In lower case, without `www.`. */
  readonly host: string;
  /** The path, query and fragment as written, without a final `/`. */
  readonly rest: string;
}

/** The parts of a plain web address. One with credentials, backslashes or escapes in its host is none. */
export function parseWebAddress(value: string): WebAddress | undefined {
  if (!value.includes('.')) return undefined;
  const [, host, rest = ''] = webAddressPattern().exec(stripWebPrefix(value)) ?? [];
  return host === undefined ? undefined : { host: foldCase(host), rest: rest.replace(/\/$/, '') };
}

export const stripWebPrefix = (value: string): string => value.replace(WEB_PREFIX, '');

/** Each address of a list in a string, without its display name. Anything else is one item. */
export function splitAddressList(value: string): string[] {
  if (!/[,;<\s]/.test(value)) return [value];
  const items = (value.match(/(?:"[^"]{0,200}"|[^,;\r\n"]+|")+/g) ?? [])
    .map((item) => item.trim())
    .flatMap((item) => {
      const named = parseNamedAddress(item);
      if (named !== undefined) return named;
      const parts = item.split(/\s+/);
      return parts.every((part) => isEmail(part) || isLink(part)) ? parts : item || [];
    });
  // To a browser, `a.example/x,yes` is one address, and its tail carries data.
  const isOneLink = items.some(isLink) && !items.every(isLink);
  return isOneLink || items.length === 0 ? [value] : items;
}

/** The address in `Name <address>`, unless a mail program could find another in the name. */
function parseNamedAddress(item: string): string | undefined {
  if (item.length > MAX_ADDRESS) return undefined;
  const [, quoted, bare, address = ''] = DISPLAY_NAME.exec(item) ?? [];
  const name = (quoted ?? bare ?? '').trim();
  const isPlain = !/[@:/<>\p{Cc}]|=\?/u.test(name.normalize('NFKC'));
  return isEmail(address) && (isPlain || foldCase(name) === foldCase(address))
    ? address
    : undefined;
}

const isLink = (value: string): boolean => !/\s/.test(value) && findLinks(value).length > 0;

const TOKEN_BREAK = new RegExp(`[\\s<>"\`“”，、]+|\\]\\(`);
const HINT = /[.。．｡][^\s.]|:\S|&[#a-z]|\/\//;
const SCHEME =
  /(?:https?:[/\\]*|[a-z][a-z\d]{1,19}:\/\/\/?|(?:mailto|javascript|tel|sms):|data:(?=\w+\/)|(?<![^=('])\/\/(?=[\w:[\]%]{1,63}[/?]))[^\s/\\]/i;
const LETTER = `(?![${UNSPACED}])[\\p{L}\\p{M}\\p{N}_-]`;
const LABEL = `(?:${LETTER}){1,63}`;
const bareHostPattern = createLazyPattern(
  `(?<![a-z\\d@-]|@(?:${LETTER}|\\.){1,100})(?:(?:${LABEL}[.。]){1,20}(\\p{L}{2,24}|xn--[a-z\\d-]{1,59})(?![a-z\\d-])|\\d{1,3}(?:\\.\\d{1,3}){3})(?![\\w.+-]{0,64}@[\\w-]+\\.)((?::\\d+)?[/?#][^\\s.,)])?`,
  'giu',
);
const CLOSING = `.,;:!?'’*_)]}|。>"`;

/** What a reader's mail or chat program could turn into a link, with or without a scheme. */
export function findLinks(text: string): string[] {
  if (!HINT.test(text)) return [];
  return text.split(TOKEN_BREAK).flatMap((written) => {
    if (!HINT.test(written)) return [];
    const token = decodeHtmlReferences(written)
      .replace(/[\p{Default_Ignorable_Code_Point}\t\r\n]/gu, '')
      .replace(/[．｡]/g, '.');
    const start = Math.min(SCHEME.exec(token)?.index ?? Infinity, findBareHostIndex(token));
    if (start === Infinity) return [];
    let end = token.length;
    while (end > start && CLOSING.includes(token.charAt(end - 1))) end--;
    // The link runs to the next space, since what follows a host can change where it leads.
    return token.slice(start, end).replace(/['’]s$/, '');
  });
}

// A longer token is not searched: if it could hold a host at all, it counts as a link.
const MAX_HOST_TOKEN = 2000;

function findBareHostIndex(token: string): number {
  if (token.length > MAX_HOST_TOKEN) return /[.。]\p{L}{2}/u.test(token) ? 0 : Infinity;
  for (const { 0: host, 1: ending, 2: path, index } of token.matchAll(bareHostPattern())) {
    if (path !== undefined || /^www\./i.test(host)) return index;
    if (ending && isTopLevelDomain(ending)) return index;
  }
  return Infinity;
}

/** The mail addresses and links in a text. */
export function findAddresses(text: string): string[] {
  if (isEmail(text)) return [text];
  const tokens = text.includes('@') ? text.split(/[\s<>"(),;:[\]]+/) : [];
  const emails = tokens.map((token) => token.replace(/^'|[.'!?]{1,3}$/g, '')).filter(isEmail);
  return [...emails, ...findLinks(text)];
}
