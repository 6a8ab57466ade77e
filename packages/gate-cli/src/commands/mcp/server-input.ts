import { loadServers, type Servers } from '@guarded-agents/gate-adapter-mcp';
import { getUserStorePath } from '../../inputs/user-store-path.ts';
import type { Invocation } from '../../program/command.ts';
import { UsageError } from '../../program/usage-error.ts';
import type { serverOptions } from './server-options.ts';

// A server with one of these could answer its own requests, sign for the log, or decrypt the store.
const OWN_VARIABLES = /^GATE_(STORE|DATA_KEY|(AUDIT|JUDGE|MCP|OIDC|SERVE)_\w+)$/i;

/** The servers that `-- COMMAND`, `--url` or `--config` names. */
export async function readServers({
  options: { url, header, config },
  program: [command, ...args],
  output,
}: Pick<Invocation<typeof serverOptions>, 'options' | 'program' | 'output'>): Promise<Servers> {
  if ([command, url, config].filter((given) => given !== undefined).length !== 1)
    throw new UsageError('Give one of -- COMMAND, --url and --config.');
  if (header.length > 0 && !url) throw new UsageError('--header needs --url.');
  const oauthDirectory = getUserStorePath('oauth');
  if (config) {
    const { mcpServers } = await loadServers(config, {
      log: (line) => output.printDiagnostic(`gate: ${line}`),
    });
    const entries = Object.entries(mcpServers).map(
      ([name, spec]) => [name, 'url' in spec ? { ...spec, oauthDirectory } : spec] as const,
    );
    return { mcpServers: Object.fromEntries(entries) };
  }
  if (url) return { url, headers: Object.fromEntries(header.map(parseHeader)), oauthDirectory };
  // The client chose this environment for the server, before the proxy stood between them.
  const env = Object.entries(process.env).filter(([name]) => !OWN_VARIABLES.test(name));
  return {
    command: command as string,
    args,
    env: Object.fromEntries(env) as Record<string, string>,
  };
}

function parseHeader(line: string): [string, string] {
  const [, name, value] = /^([^:]+):(.*)$/s.exec(line) ?? [];
  if (name === undefined || value === undefined)
    throw new UsageError(
      '--header takes a name and a value, as in "Authorization: Bearer ${TOKEN}".',
    );
  const filled = value.replace(/\$\{(\w+)\}/g, (_, variable: string) => {
    const text = process.env[variable];
    if (text === undefined)
      throw new UsageError(`--header needs the variable ${variable}, which is not set.`);
    return text;
  });
  return [name.trim(), filled.trim()];
}
