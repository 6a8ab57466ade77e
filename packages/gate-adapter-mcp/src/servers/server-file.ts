import { readFile } from 'node:fs/promises';
import { homedir } from 'node:os';
import { basename, dirname, resolve, sep } from 'node:path';
import { getBOMEncoding } from '@exodus/bytes/encoding-lite.js';
import { ConfigError, type ConfigIssue } from '@guarded-agents/gate-core';
import { isPlainObject } from '@guarded-agents/gate-core/internal';
import { parse, printParseErrorCode, type ParseError } from 'jsonc-parser';
import { toFields, getErrorMessage, type Fields } from '../protocol/messages.ts';
import { resolveSettings, type ProxyOptions } from '../proxy-options.ts';
import { parseServers, type ServerList, type ServerSpec } from './server-spec.ts';

// Clients differ in what they call the address.
const URL_KEYS = ['url', 'httpUrl', 'serverUrl'];
const VARIABLE = /\$\{(?:env:)?([^}:]+)(?::-([^}]*))?\}/g;

/**
 * Reads the servers of a client's own file, under `mcpServers` or VS Code's `servers`. Comments are
 * allowed, and `${NAME}`, `${env:NAME}` and `${NAME:-default}` come from the environment.
 *
 * @param file The path of the JSON file.
 * @param options `log` receives a line for each setting that is ignored.
 * @throws {ConfigError} If the file cannot be read or is invalid.
 */
export async function loadServers(
  file: string,
  options: Pick<ProxyOptions, 'log'> = {},
): Promise<ServerList> {
  const { log } = resolveSettings(options);
  const document = await readDocument(file);
  const entries = document.mcpServers ?? document.servers;
  if (!isPlainObject(entries))
    throw new ConfigError([{ file, path: [], message: 'Expected an object under "mcpServers".' }]);

  const issues: ConfigIssue[] = [];
  const servers = Object.entries(entries).flatMap(([name, value]): [string, ServerSpec][] => {
    const reportIssue = (message: string): void =>
      void issues.push({ file, path: ['mcpServers', name], message });
    const { type, disabled, enabled, ...entry } = toFields(value);
    if (disabled === true || enabled === false || isProxyOf(file, entry)) return [];
    if (type === 'sse') reportIssue('HTTP+SSE is not supported. Use the Streamable HTTP address.');

    const urlKey = URL_KEYS.find((key) => key in entry && !('command' in entry));
    const used = urlKey ? [urlKey, 'headers'] : ['command', 'args', 'env', 'cwd'];
    const unused = Object.keys(entry).filter((key) => !used.includes(key));
    if (unused.length > 0) log(`${file}: GATE does not apply ${unused.join(', ')} of "${name}".`);
    const settings = used
      .filter((key) => key in entry)
      .map((key) => [key === urlKey ? 'url' : key, expandVariables(entry[key], file, reportIssue)]);
    return [[name, Object.fromEntries(settings) as ServerSpec]];
  });
  if (issues.length > 0) throw new ConfigError(issues);

  const list = { mcpServers: Object.fromEntries(servers) };
  try {
    parseServers(list);
  } catch (error) {
    throw new ConfigError((error as ConfigError).faults.map((issue) => ({ ...issue, file })));
  }
  return list;
}

async function readDocument(file: string): Promise<Fields> {
  const text = await readFile(file)
    .then((bytes) =>
      new TextDecoder(getBOMEncoding(bytes) ?? 'utf-8', { fatal: true }).decode(bytes),
    )
    .catch((error: unknown) => {
      throw new ConfigError([
        { file, path: [], message: `It cannot be read: ${getErrorMessage(error)}` },
      ]);
    });
  const errors: ParseError[] = [];
  const value: unknown = parse(text, errors, { allowTrailingComma: true });
  const [first] = errors;
  if (!first) return toFields(value);
  const lines = text.slice(0, first.offset).split('\n');
  const message = `This is not JSON (${printParseErrorCode(first.error)}).`;
  const column = (lines.at(-1)?.length ?? 0) + 1;
  throw new ConfigError([{ file, line: lines.length, column, path: [], message }]);
}

/** The client's file may list this very proxy, which would then start itself without end. */
function isProxyOf(file: string, { args }: Fields): boolean {
  if (!Array.isArray(args) || !args.includes('mcp')) return false;
  const words = args.flatMap((word) =>
    String(expandVariables(word, file, () => undefined)).split(/(?<=^--config)=/),
  );
  return words.some(
    (word, index) => words[index - 1] === '--config' && resolve(word) === resolve(file),
  );
}

function expandVariables(
  value: unknown,
  file: string,
  reportIssue: (message: string) => void,
): unknown {
  if (Array.isArray(value)) return value.map((item) => expandVariables(item, file, reportIssue));
  if (isPlainObject(value))
    return Object.fromEntries(
      Object.entries(value).map(([key, item]) => [key, expandVariables(item, file, reportIssue)]),
    );
  if (typeof value !== 'string') return value;
  // Gemini CLI also takes $NAME, which elsewhere is plain text.
  if (/^\$\w+$/.test(value)) return process.env[value.slice(1)] ?? value;
  if (value.includes('${input:'))
    reportIssue('Only the client can ask for an ${input:…}. Use ${env:NAME}.');
  return value.replace(VARIABLE, (whole, name: string, fallback: string | undefined) => {
    const found = getEditorVariables(file).get(name) ?? process.env[name];
    const text = fallback === undefined ? found : found || fallback;
    if (text === undefined) reportIssue(`The variable ${name} is not set.`);
    return text ?? whole;
  });
}

/** The variables that VS Code and Cursor define for a workspace's file. */
function getEditorVariables(file: string): Map<string, string> {
  const directory = dirname(resolve(file));
  const isSettingsDirectory = ['.vscode', '.cursor'].includes(basename(directory));
  const workspace = isSettingsDirectory ? dirname(directory) : directory;
  return new Map([
    ['userHome', homedir()],
    ['workspaceFolder', workspace],
    ['workspaceFolderBasename', basename(workspace)],
    ['pathSeparator', sep],
    ['/', sep],
  ]);
}
