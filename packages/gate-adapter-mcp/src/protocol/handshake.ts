import { isPlainObject } from '@guarded-agents/gate-core/internal';
import { LATEST_PROTOCOL_VERSION, SUPPORTED_PROTOCOL_VERSIONS } from '@modelcontextprotocol/server';
import manifest from '../../package.json' with { type: 'json' };
import { toFields, type Fields } from './messages.ts';
import { LIST_CAPABILITIES } from './stateless-revision.ts';

/** What the proxy calls itself where it speaks for no one client or server. */
export const PROXY_INFO = { name: 'gate', title: 'GATE', version: manifest.version };

const ROUTED_CAPABILITIES = [...LIST_CAPABILITIES, 'completions', 'logging', 'tasks'];

/** A revision that the proxy does not know may have ways to run a tool that it does not know. */
export const isSupportedVersion = (version: unknown): version is string =>
  SUPPORTED_PROTOCOL_VERSIONS.includes(version as string);

export const selectVersion = (requested: unknown): string =>
  isSupportedVersion(requested) ? requested : LATEST_PROTOCOL_VERSION;

/** One answer to `initialize` for several servers, given as names with their own answers. */
export function mergeInitializeResults(
  protocolVersion: string,
  servers: readonly (readonly [string, Fields])[],
): Fields {
  const capabilities: Record<string, unknown> = {};
  for (const key of ROUTED_CAPABILITIES) {
    const offers = servers.map(([, answer]) => toFields(answer.capabilities)[key]).filter(Boolean);
    if (offers.length === 0) continue;
    // A list changes when one of the servers dies.
    capabilities[key] = offers.reduce(
      mergeCapabilities,
      LIST_CAPABILITIES.includes(key) ? { listChanged: true } : {},
    );
  }
  const instructions = servers
    .filter(([, answer]) => typeof answer.instructions === 'string')
    .map(([name, answer]) => `# ${name}\n\n${answer.instructions as string}`)
    .join('\n\n');
  return {
    protocolVersion,
    capabilities,
    serverInfo: PROXY_INFO,
    ...(instructions && { instructions }),
  };
}

function mergeCapabilities(first: unknown, second: unknown): unknown {
  if (!isPlainObject(first) || !isPlainObject(second)) return first || second;
  const keys = Object.keys({ ...first, ...second });
  return Object.fromEntries(keys.map((key) => [key, mergeCapabilities(first[key], second[key])]));
}
