import type { ToolChecks } from '@guarded-agents/gate-core';
import { z } from 'zod';
import {
  argumentName,
  argumentNames,
  createArgumentCheck,
  visitItems,
  combineChecks,
  requireString,
  type Check,
} from '../common/arguments.ts';
import { quoteExcerpt, throwViolation } from '../common/violation.ts';
import { hostPatterns, createHostMatcher } from '../common/host-patterns.ts';

import { isPublicHost } from './public-address.ts';

const DEFAULT_PORTS = { http: 80, ws: 80, https: 443, wss: 443 };
type Scheme = keyof typeof DEFAULT_PORTS;

const MAX_LENGTH = 32_768;
// Clients disagree on a user name, a backslash, an escape or a space before the path.
const ORIGIN =
  /^([a-z][a-z\d+.-]*):\/\/([\w\u00a1-\uffff.-]+|\[[\da-f:.]+\])(?::(\d{1,5}))?(?=[/?#][ -~\x80-\uffff]*$|$)/i;

export const httpSettings = z.strictObject({
  arg: argumentNames,
  schemes: z
    .array(z.enum(['https', 'http', 'wss', 'ws']))
    .min(1)
    .optional(),
  hosts: hostPatterns.optional(),
  privateHosts: hostPatterns.optional(),
  ports: z.array(z.int().min(1).max(65_535)).min(1).optional(),
  methods: z
    .array(z.string().regex(/^[A-Za-z]+$/, 'Write a method such as GET.'))
    .min(1)
    .optional(),
  methodArg: argumentName.optional(),
});
export type HttpSettings = z.infer<typeof httpSettings>;

export function createHttpContract(settings: HttpSettings): ToolChecks {
  const validateUrl = createUrlValidator(settings);
  const urls = [settings.arg]
    .flat()
    .map((name) => createArgumentCheck('http', name, (value) => visitItems(value, validateUrl)));
  return { before: combineChecks([...urls, createMethodCheck(settings)]) };
}

function createUrlValidator(settings: HttpSettings): (item: unknown) => void {
  const { hosts, privateHosts, ports } = settings;
  const schemes: readonly Scheme[] = settings.schemes ?? ['https', 'http'];
  const isListed = hosts && createHostMatcher(hosts);
  const isExempt = privateHosts && createHostMatcher(privateHosts);

  return (item) => {
    const text = requireString(item, MAX_LENGTH);

    const origin = ORIGIN.exec(text);
    if (!origin) rejectMalformedUrl(text);
    const scheme = (origin[1] as string).toLowerCase() as Scheme;
    if (!schemes.includes(scheme))
      throwViolation(
        'scheme',
        `has the scheme ${quoteExcerpt(scheme)}. Allowed schemes: ${schemes.join(', ')}`,
      );
    const rawHost = origin[2] as string;
    const port = origin[3] ? Number(origin[3]) : DEFAULT_PORTS[scheme];
    // Only a URL's origin can fail to parse.
    const { hostname } = URL.parse(origin[0]) ?? rejectMalformedUrl(text);
    const host = hostname.endsWith('.') ? hostname.slice(0, -1) : hostname;

    if (!isExempt?.(host)) {
      if (!isPublicHost(host))
        throwViolation(
          'private',
          `has the host ${quoteExcerpt(host)}, which is private, loopback or link-local`,
        );
      if (isListed && !isListed(host))
        throwViolation('host', `has the host ${quoteExcerpt(host)}, which is not allowed`);
    }
    // `010.0.0.1` is 8.0.0.1 to one client and 10.0.0.1 to another.
    if (rawHost !== host && (/^[\d.]+$/.test(host) || /\.\.|^\.|\.$/.test(host)))
      throwViolation(
        'syntax',
        `has the host ${quoteExcerpt(rawHost)}, which clients read in different ways`,
      );
    if (ports ? !ports.includes(port) : (hosts ?? privateHosts) && port !== DEFAULT_PORTS[scheme])
      throwViolation('port', `has the port ${port}, which "ports" does not list`);
  };
}

function rejectMalformedUrl(text: string): never {
  const form = 'scheme://host/path, with a valid host, no user name and no control character';
  throwViolation('syntax', `has ${quoteExcerpt(text)}, which is not of the form ${form}`);
}

function createMethodCheck({ methods, methodArg }: HttpSettings): Check {
  const allowed = methods?.map((method) => method.toUpperCase()) ?? ['GET', 'HEAD'];
  // Where the policy says nothing of methods, the tool may have no such argument.
  const isOptional = !methods && !methodArg;
  return createArgumentCheck('http', methodArg ?? 'method', (value) => {
    if (isOptional && (value === undefined || value === null)) return;
    const method = requireString(value, 32);
    if (!/^[A-Za-z]+$/.test(method) || !allowed.includes(method.toUpperCase()))
      throwViolation(
        'method',
        `is ${quoteExcerpt(method)}. Allowed methods: ${allowed.join(', ')}`,
      );
  });
}
