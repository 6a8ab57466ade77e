import {
  CLIENT_CAPABILITIES_META_KEY,
  CLIENT_INFO_META_KEY,
  LOG_LEVEL_META_KEY,
  PROTOCOL_VERSION_META_KEY,
} from '@modelcontextprotocol/server';
import { toFields, type Fields } from './messages.ts';

/** The revision without `initialize`. Each request has an envelope in `_meta` instead. */
export const STATELESS_VERSION = '2026-07-28';

const ENVELOPE_KEYS: readonly string[] = [
  PROTOCOL_VERSION_META_KEY,
  CLIENT_CAPABILITIES_META_KEY,
  CLIENT_INFO_META_KEY,
  LOG_LEVEL_META_KEY,
];

/** The requests that an `input_required` result may embed, and the client capability that each needs. */
export const INPUT_CAPABILITIES: ReadonlyMap<unknown, string> = new Map([
  ['elicitation/create', 'elicitation'],
  ['sampling/createMessage', 'sampling'],
  ['roots/list', 'roots'],
]);

/** The requests whose result may be `input_required`. */
export const MULTI_ROUND_METHODS = ['tools/call', 'prompts/get', 'resources/read'];

/** The capabilities whose list can change. */
export const LIST_CAPABILITIES = ['tools', 'prompts', 'resources'];

export const hasEnvelope = (params: Fields | undefined): boolean =>
  PROTOCOL_VERSION_META_KEY in toFields(params?._meta);

export const getEnvelopeCapabilities = (params: Fields | undefined): Fields =>
  toFields(toFields(params?._meta)[CLIENT_CAPABILITIES_META_KEY]);

/** Removes the envelope, which must not reach a server that was initialized with an older revision. */
export function removeEnvelope(params: Fields | undefined): Fields | undefined {
  if (!hasEnvelope(params)) return params;
  const entries = Object.entries(toFields(params?._meta));
  const _meta = Object.fromEntries(entries.filter(([key]) => !ENVELOPE_KEYS.includes(key)));
  return { ...params, _meta };
}

const pickFields = (value: unknown, keys: readonly string[]): Fields =>
  Object.fromEntries(Object.entries(toFields(value)).filter(([key]) => keys.includes(key)));

/** Omits extensions and tasks, since the proxy cannot mediate them in this revision. */
export const filterServerCapabilities = (capabilities: unknown): Fields =>
  pickFields(capabilities, [...LIST_CAPABILITIES, 'completions', 'logging']);

/** As `filterServerCapabilities`, for a client. */
export const filterClientCapabilities = (capabilities: unknown): Fields =>
  pickFields(capabilities, [...INPUT_CAPABILITIES.values()]);
