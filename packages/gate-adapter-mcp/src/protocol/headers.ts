// The HTTP headers in which the stateless revision repeats parts of a request's body. A gateway may
// route or authorize by them, so they must agree with it.
import { isUtf8 } from 'node:buffer';
import { ProtocolError, type JSONRPCRequest } from '@modelcontextprotocol/server';
import { toFields } from './messages.ts';
import { MULTI_ROUND_METHODS } from './stateless-revision.ts';

export const HEADER_MISMATCH = -32020;

export const createHeaderError = (name: string): ProtocolError =>
  new ProtocolError(HEADER_MISMATCH, `The header ${name} is missing or differs from the body.`);

/** Returns the name of a header that every request of this method needs, if it is missing or wrong. */
export function findInvalidHeader(
  headers: Headers,
  { method, params }: JSONRPCRequest,
): string | undefined {
  const missing = ['MCP-Protocol-Version', 'Mcp-Method'].find((name) => !headers.has(name));
  if (missing || !MULTI_ROUND_METHODS.includes(method)) return missing;
  const name = params?.[method === 'resources/read' ? 'uri' : 'name'];
  return matchesHeader(headers.get('mcp-name'), name) ? undefined : 'Mcp-Name';
}

/** Creates the `Mcp-Param-*` headers for a server, from the authorized arguments. */
export function createParameterHeaders(schema: unknown, args: unknown): Record<string, string> {
  return Object.fromEntries(
    listHeaderParameters(schema, args)
      .filter(([, value]) => isScalar(value))
      .map(([name, value]) => [name, encodeHeaderValue(String(value))]),
  );
}

/** @throws ProtocolError unless a client's `Mcp-Param-*` headers match `args`. */
export function validateParameterHeaders(headers: Headers, schema: unknown, args: unknown): void {
  for (const [name, value] of listHeaderParameters(schema, args)) {
    const header = headers.get(name);
    const isValid = value == null ? header === null : matchesHeader(header, value);
    if (!isValid) throw createHeaderError(name);
  }
}

/** Pairs each header that `schema` declares with `x-mcp-header` with its part of `value`. */
function listHeaderParameters(schema: unknown, value: unknown): [name: string, value: unknown][] {
  const { properties, 'x-mcp-header': name } = toFields(schema);
  if (typeof name === 'string') return [[`Mcp-Param-${name}`, value]];
  return Object.entries(toFields(properties)).flatMap(([key, property]) =>
    listHeaderParameters(property, toFields(value)[key]),
  );
}

const isScalar = (value: unknown): value is string | number | boolean =>
  ['string', 'number', 'boolean'].includes(typeof value);

function matchesHeader(header: string | null, value: unknown): boolean {
  const text = header === null ? undefined : decodeHeaderValue(header);
  if (text === undefined || !isScalar(value)) return false;
  // `42.0` matches 42.
  const isDecimal = typeof value === 'number' && /^-?\d+\.\d+$/.test(text);
  return isDecimal ? Number(text) === value : text === String(value);
}

function encodeHeaderValue(text: string): string {
  const isLiteral =
    /^[\t -~]+$/.test(text) && text === text.trim() && !text.startsWith('=?base64?');
  return isLiteral ? text : `=?base64?${Buffer.from(text).toString('base64')}?=`;
}

/** Returns `undefined` for characters outside ASCII, and for malformed Base64 or UTF-8. */
function decodeHeaderValue(header: string): string | undefined {
  const encoded = /^=\?base64\?(.*)\?=$/.exec(header)?.[1];
  if (encoded === undefined) return /^[\t -~]*$/.test(header) ? header : undefined;
  const bytes = Buffer.from(encoded, 'base64');
  return bytes.toString('base64') === encoded && isUtf8(bytes) ? bytes.toString() : undefined;
}
