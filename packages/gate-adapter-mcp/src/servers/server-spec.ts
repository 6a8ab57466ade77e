import { ConfigError, type ConfigIssue } from '@guarded-agents/gate-core';
import { getDefaultEnvironment } from '@modelcontextprotocol/client/stdio';
import type { Transport } from '@modelcontextprotocol/server';
import { z } from 'zod';
import { ServerProcess } from './server-process.ts';

/** A server that the proxy starts, once for each connection. */
export interface CommandServer {
  readonly command: string;
  readonly args?: readonly string[];
  /** Added to the few variables that any program needs, such as `PATH` and `HOME`. */
  readonly env?: Readonly<Record<string, string>>;
  readonly cwd?: string;
}

/** A server that speaks Streamable HTTP. */
export interface HttpServer {
  readonly url: string;
  readonly headers?: Readonly<Record<string, string>>;
  /** Where `signIn` stored its tokens. They are not used if `headers` has `Authorization`. */
  readonly oauthDirectory?: string;
}

/** A server behind any transport of the SDK. The function is called for each connection. */
export interface TransportServer {
  readonly transport: () => Transport | Promise<Transport>;
}

export type ServerSpec = CommandServer | HttpServer | TransportServer;

/** Several servers. The tool `read` of `files` is `files/read` in a policy. */
export interface ServerList {
  readonly mcpServers: Readonly<Record<string, ServerSpec>>;
}

/** One server, whose tools keep their bare names, or several. */
export type Servers = ServerSpec | ServerList;

/** A server with the names that it goes by. */
export interface Server {
  readonly spec: ServerSpec;
  /** Absent for an unnamed server. */
  readonly name?: string;
  /** What stands before its tools and prompts for the client. Models take no `/` in a name. */
  readonly prefix: string;
  /** For messages. It has no argument, path or query, which may hold a secret. */
  readonly label: string;
}

const texts = z.record(z.string(), z.string()).optional();
const SCHEMAS = {
  command: z.strictObject({
    command: z.string().min(1),
    args: z.array(z.string()).optional(),
    env: texts,
    cwd: z.string().min(1).optional(),
  }),
  url: z.strictObject({
    url: z
      .string()
      .refine(isPlainUrl, 'Expected an http:// or https:// address with no user or password.'),
    headers: texts.refine(areHeaders, 'A name or a value is not valid in an HTTP header.'),
    oauthDirectory: z.string().min(1).optional(),
  }),
  transport: z.strictObject({ transport: z.function() }),
};

/** The servers, in order. It throws a `ConfigError` that lists all that is wrong with them. */
export function parseServers(servers: Servers): Server[] {
  if (!('mcpServers' in servers)) {
    throwIfInvalid(validateSpec(servers, []));
    return [{ spec: servers, prefix: '', label: formatLabel(servers) }];
  }
  const named = Object.entries(servers.mcpServers).map(([name, spec]) => ({
    spec,
    name,
    prefix: `${name.replace(/[^A-Za-z0-9]+/g, '-')}__`,
    label: `The server "${name}"`,
  }));
  const issues = named.flatMap(({ spec, name, prefix }) => {
    const path = ['mcpServers', name];
    const first = named.find((other) => other.prefix === prefix)?.name;
    const message = !/^[^/*]+$/.test(name)
      ? 'A policy cannot name this server. Give it a name without "/" or "*".'
      : first !== name &&
        `Its tools would have the same prefix as those of "${first}". Rename one.`;
    return [...(message ? [{ path, message }] : []), ...validateSpec(spec, path)];
  });
  throwIfInvalid(
    named.length > 0 ? issues : [{ path: ['mcpServers'], message: 'There is no server.' }],
  );
  return named;
}

export const getPolicyName = ({ name }: Server, tool: string): string =>
  name === undefined ? tool : `${name}/${tool}`;

export async function createTransport(spec: ServerSpec): Promise<Transport> {
  if ('transport' in spec) return spec.transport();
  if ('command' in spec)
    return new ServerProcess({ ...spec, env: { ...getDefaultEnvironment(), ...spec.env } });
  const { HttpServerTransport } = await import('./http-server-transport.ts');
  return new HttpServerTransport(spec);
}

function validateSpec(spec: unknown, parent: readonly string[]): ConfigIssue[] {
  const [, schema] = Object.entries(SCHEMAS).find(([key]) => key in Object(spec)) ?? [];
  if (!schema) return [{ path: parent, message: 'A server needs a "command" or a "url".' }];
  return (schema.safeParse(spec).error?.issues ?? []).map(({ path, message }) => ({
    path: [...parent, ...path.map(String)],
    message,
  }));
}

function formatLabel(spec: ServerSpec): string {
  if ('command' in spec) return `The server "${spec.command}"`;
  return 'url' in spec ? `The server at ${new URL(spec.url).origin}` : 'The server';
}

function isPlainUrl(text: string): boolean {
  const url = URL.canParse(text) ? new URL(text) : undefined;
  return /^https?:$/.test(url?.protocol ?? '') && !url?.username && !url?.password;
}

// Left to `fetch`, a wrong value would be quoted in an error that the model reads.
function areHeaders(headers: Record<string, string> | undefined): boolean {
  try {
    return Boolean(new Headers(headers));
  } catch {
    return false;
  }
}

function throwIfInvalid(issues: readonly ConfigIssue[]): void {
  if (issues.length > 0) throw new ConfigError(issues);
}
