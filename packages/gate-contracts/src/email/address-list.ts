import { domainToASCII, domainToUnicode } from 'node:url';
import { quoteExcerpt, throwViolation } from '../common/violation.ts';

// The part of RFC 5322 that mailers agree on. Beyond it (groups, routes, nested comments, an "@" in
// quotes) one library finds a recipient where another finds a name, so no reading of it is safe.
const ATOM = String.raw`[\w#$&'*+/=?^{|}~\p{L}\p{M}\p{N}-]+`;
const LOCAL = String.raw`(?![-|/])${ATOM}(?:\.${ATOM})*|"[\w .+'-]+"`;
const DOMAIN = String.raw`[\p{L}\p{M}\p{N}.-]+`;
const ADDRESS = `(?:${LOCAL})@${DOMAIN}`;
const COMMENT = String.raw`\([^()<>@"\\,;:]*\)`;
// As in `Kim [EXT]`. It holds no character that could end the name or begin an address.
const TAG = String.raw`\[[^()<>@"\\,;:[\]]*\]`;
const NAME = String.raw`(?:[^()<>@"\\,;:[\]]|"(?:[^"\\<>]|\\")*"|${COMMENT}|${TAG})*`;
const MAILBOX = new RegExp(
  `(?:(${ADDRESS})|(${NAME}|${ADDRESS} *)<(${ADDRESS})>)(?: *${COMMENT})? *(?=[,;]|$)`,
  'uy',
);
const SEPARATORS = /[ ,;]*/y;
const ASCII_DOMAIN = /^[a-z\d-]{1,63}(?:\.[a-z\d-]{1,63})*$/;
const LINE_BREAK = /[\p{Cc}\u2028\u2029]/u;

export interface Mailbox {
  readonly address: string;
  /** In lower-case ASCII. */
  readonly domain: string;
}

export function rejectLineBreaks(text: string): void {
  if (LINE_BREAK.test(text) && LINE_BREAK.test(text.replaceAll('\t', '')))
    throwViolation('header', 'has a line break or control character, which could add a header');
}

/** The recipients in the text of an address header. */
export function parseAddressList(header: string): Mailbox[] {
  rejectLineBreaks(header);
  const text = header.replaceAll('\t', ' ');
  if (/=\?[^?]*\?[bq]\?/i.test(text))
    throwViolation(
      'syntax',
      'has an encoded word, which could hide an address. Write the name as it is',
    );
  const mailboxes: Mailbox[] = [];
  for (let index = 0; ; index = MAILBOX.lastIndex) {
    SEPARATORS.lastIndex = index;
    SEPARATORS.test(text);
    const start = (MAILBOX.lastIndex = SEPARATORS.lastIndex);
    if (start === text.length) return mailboxes;
    const [, bare, name = '', bracketed] = MAILBOX.exec(text) ?? [];
    const address = bare ?? bracketed;
    if (address === undefined)
      throwViolation(
        'syntax',
        `has no plain address or "Name <address>" at ${quoteExcerpt(text.slice(start))}`,
      );
    rejectMisleadingName(name, address);
    mailboxes.push({ address, domain: parseDomain(address) });
  }
}

export function rejectMisleadingName(name: string, address: string): void {
  // As in "Sales @ Example", where no mailer finds an address.
  if (!/(?<! )@|@(?! )/.test(name)) return;
  if (name.trim().replaceAll('"', '').toLowerCase() !== address.toLowerCase())
    throwViolation(
      'syntax',
      `has the name ${quoteExcerpt(name.trim())}, which reads as another address`,
    );
}

function parseDomain(address: string): string {
  const rawDomain = address.slice(address.lastIndexOf('@') + 1).toLowerCase();
  if (rawDomain.length <= 253) {
    if (ASCII_DOMAIN.test(rawDomain) && !address.includes('\u212A')) return rawDomain;
    // Mailers differ on letters that merely map to others, such as full-width ones.
    const ascii = domainToASCII(rawDomain);
    if (ascii !== rawDomain && ASCII_DOMAIN.test(ascii) && domainToUnicode(ascii) === rawDomain)
      return ascii;
  }
  return throwViolation(
    'syntax',
    `has the address ${quoteExcerpt(address)}, whose domain is not valid`,
  );
}
