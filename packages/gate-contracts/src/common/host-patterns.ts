import { domainToASCII } from 'node:url';
import { z } from 'zod';

const isWildcard = (pattern: string): boolean => pattern.startsWith('*.');

const toAsciiHost = (pattern: string): string =>
  domainToASCII(pattern.replace(/^\*\./, '')).replace(/\.$/, '');

export const hostPatterns = z.array(
  z
    .string()
    .refine(
      (pattern) =>
        /^(?:(?:\*\.)?[^\s*/\\:@?#]+|\[[\da-f:.]+\])$/i.test(pattern) && toAsciiHost(pattern),
      'Write a host such as "example.com", or "*.example.com" for its subdomains, with no scheme, port, path or "@".',
    ),
);

/** Tests a lower-case ASCII host. `*.example.com` covers the subdomains, and not `example.com`. */
export function createHostMatcher(patterns: readonly string[]): (host: string) => boolean {
  const exact = new Set(patterns.filter((pattern) => !isWildcard(pattern)).map(toAsciiHost));
  const suffixes = patterns.filter(isWildcard).map((pattern) => `.${toAsciiHost(pattern)}`);
  return (host) => exact.has(host) || suffixes.some((suffix) => host.endsWith(suffix));
}
