import type { ToolChecks } from '@guarded-agents/gate-core';
import { isPlainObject } from '@guarded-agents/gate-core/internal';
import { z } from 'zod';
import {
  argumentName,
  argumentNames,
  createArgumentCheck,
  visitItems,
  combineChecks,
  requireString,
} from '../common/arguments.ts';
import {
  createBlockVerdict,
  ContractViolation,
  quoteExcerpt,
  throwViolation,
} from '../common/violation.ts';
import { hostPatterns, createHostMatcher } from '../common/host-patterns.ts';
import {
  parseAddressList,
  rejectLineBreaks,
  rejectMisleadingName,
  type Mailbox,
} from './address-list.ts';

const MAX_LENGTH = 100_000;
const COPIES = ['cc', 'bcc'];
const HEADERS = 'subject from sender replyTo reply_to inReplyTo in_reply_to references'.split(' ');

export const emailSettings = z.strictObject({
  to: argumentNames,
  domains: hostPatterns.optional(),
  maxRecipients: z.int().positive().optional(),
  headers: z.array(argumentName).optional(),
});
export type EmailSettings = z.infer<typeof emailSettings>;

export function createEmailContract(settings: EmailSettings): ToolChecks {
  const { domains, maxRecipients = 50 } = settings;
  const [main = '', ...listed] = [settings.to].flat();
  const getSiblingPath = (name: string): string => main.slice(0, main.lastIndexOf('.') + 1) + name;
  // A policy that forgets these would otherwise let mail go anywhere.
  const copies = [...new Set([...listed, ...COPIES.map(getSiblingPath)])].filter(
    (name) => name !== main,
  );
  const headers = new Set([...HEADERS.map(getSiblingPath), ...(settings.headers ?? [])]);
  const isAllowed = domains ? createHostMatcher(domains) : () => true;
  // A check never waits, so calls cannot interleave on this count.
  let count = 0;

  const validateRecipients = (item: unknown): void => {
    for (const { address, domain } of parseMailboxes(item)) {
      if (!isAllowed(domain))
        throwViolation(
          'domain',
          `has the recipient ${quoteExcerpt(address)}, whose domain is not allowed`,
        );
      if (++count > maxRecipients)
        throwViolation('recipients', `brings the mail to more than ${maxRecipients} recipients`);
    }
  };
  const createOptionalCheck = (name: string, validate: (item: unknown) => void) =>
    createArgumentCheck('email', name, (value) => visitItems(value ?? [], validate));

  const check = combineChecks([
    createArgumentCheck('email', main, (value) =>
      visitItems(value === null ? [] : value, validateRecipients),
    ),
    ...copies.map((name) => createOptionalCheck(name, validateRecipients)),
    ...[...headers].map((name) => createArgumentCheck('email', name, assertSingleLine)),
  ]);
  return {
    before(action) {
      count = 0;
      const verdict = check(action);
      if (count > 0 || verdict.findings.length > 0) return verdict;
      return createBlockVerdict(
        'email',
        main,
        new ContractViolation('missing', 'has no recipient'),
      );
    },
  };
}

/** A header may be text, a list, or an object such as `{ name, address }`. */
function assertSingleLine(value: unknown): void {
  if (typeof value === 'string') rejectLineBreaks(requireString(value, MAX_LENGTH));
  else if (Array.isArray(value)) visitItems(value, assertSingleLine);
  else if (isPlainObject(value)) visitItems(Object.entries(value), assertSingleLine);
  else if (typeof value === 'object' && value !== null) throwViolation('type', 'must be text');
}

/** Text, or the `{ name, address }` and `{ name, email }` of mail libraries. */
function parseMailboxes(item: unknown): Mailbox[] {
  if (!isPlainObject(item)) return parseAddressList(requireString(item, MAX_LENGTH));
  const { name, ...rest } = item;
  const [key, ...others] = Object.keys(rest);
  if ((key !== 'address' && key !== 'email') || others.length > 0)
    throwViolation('type', 'must hold text, { name, address } or { name, email }');
  const address = requireString(rest[key], MAX_LENGTH);
  const displayName = requireString(name ?? '', MAX_LENGTH);
  rejectLineBreaks(displayName);
  rejectMisleadingName(displayName, address);
  return parseAddressList(address);
}
