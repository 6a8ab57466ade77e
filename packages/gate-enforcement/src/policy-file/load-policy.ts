import { fileURLToPath } from 'node:url';
import {
  ConfigError,
  type ConfigIssue,
  type GateConfig,
  type GatePlugin,
} from '@guarded-agents/gate-core';
import { parsePolicy } from '@guarded-agents/gate-core/internal';

/** A valid policy, and where in its file each setting is written. */
export interface PolicyFile {
  readonly config: GateConfig;
  locate(
    this: void,
    path: ConfigIssue['path'],
    offset?: number,
  ): Pick<ConfigIssue, 'line' | 'column'>;
}

export type LoadOptions = { readonly plugins?: readonly GatePlugin[] };

/**
 * Reads and validates a policy in YAML or JSON, as UTF-8 or as UTF-16 with a byte-order mark. A
 * `ConfigError` lists every issue, with its line and column.
 */
export async function loadPolicy(path: string | URL, options?: LoadOptions): Promise<GateConfig> {
  return (await loadPolicyFile(path, options)).config;
}

/** As `loadPolicy`, for tools that report on a policy's lines. */
export async function loadPolicyFile(
  path: string | URL,
  options: LoadOptions = {},
): Promise<PolicyFile> {
  const file = typeof path === 'string' ? path : fileURLToPath(path);
  return parsePolicyFile(file, await readPolicyText(file), options);
}

export async function readPolicyText(file: string): Promise<string> {
  // Loaded here, so that a program with its policy in code never pays for them.
  const { readFile } = await import('node:fs/promises');
  const { getBOMEncoding } = await import('@exodus/bytes/encoding-lite.js');
  try {
    const bytes = await readFile(file);
    return new TextDecoder(getBOMEncoding(bytes) ?? 'utf-8', { fatal: true }).decode(bytes);
  } catch (cause) {
    const message = `The file cannot be read as UTF-8 or UTF-16 text: ${(cause as Error).message}`;
    throw new ConfigError([{ file, path: [], message }], { cause });
  }
}

export async function parsePolicyFile(
  file: string,
  text: string,
  options: LoadOptions,
): Promise<PolicyFile> {
  const { parsePolicyText } = await import('./policy-text.ts');
  const { value, issues, locate } = parsePolicyText(text);
  const addLocation = (issue: ConfigIssue): ConfigIssue => ({
    ...locate(issue.path, issue.offset),
    ...issue,
    file,
  });
  if (issues.length > 0) throw new ConfigError(issues.map(addLocation));
  if (value === null)
    throw new ConfigError([{ file, path: [], message: 'The file holds no policy.' }]);
  try {
    parsePolicy(value, options);
  } catch (error) {
    if (!(error instanceof ConfigError)) throw error;
    throw new ConfigError(
      error.faults.map(addLocation).sort((first, second) => (first.line ?? 0) - (second.line ?? 0)),
    );
  }
  return { config: value as GateConfig, locate };
}
