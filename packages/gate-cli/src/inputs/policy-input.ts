import { existsSync } from 'node:fs';
import { createRequire } from 'node:module';
import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { ConfigError, type GatePlugin } from '@guarded-agents/gate-core';
import type { PolicyFile } from '@guarded-agents/gate-enforcement';
import { loadPolicyFile } from '@guarded-agents/gate-enforcement/internal';
import { UsageError } from '../program/usage-error.ts';
import { createJudgePlugin, type JudgeInput } from './judge-input.ts';

export interface LoadedPolicy extends PolicyFile {
  readonly plugins: readonly GatePlugin[];
}

type Exports = Record<string, unknown>;

const FIRST_PARTY: Record<string, (exported: Exports, judge: JudgeInput) => Promise<GatePlugin>> = {
  '@guarded-agents/gate-contracts': ({ contractsPlugin }) => createPlugin(contractsPlugin),
  '@guarded-agents/gate-semantic': ({ semanticPlugin }) => createPlugin(semanticPlugin),
  '@guarded-agents/gate-judge': createJudgePlugin,
};

/** Loads a policy with the given plug-ins, and with those of GATE's own that it needs. */
export async function readPolicy(
  file: string,
  modules: readonly string[],
  judge: JudgeInput = {},
): Promise<LoadedPolicy> {
  const plugins = await Promise.all(modules.map(loadPlugin));
  try {
    return { ...(await loadPolicyFile(file, { plugins })), plugins };
  } catch (error) {
    if (!(error instanceof ConfigError)) throw error;
    // Core knows which keys belong to which package, and names it in the issue.
    const needed = Object.entries(FIRST_PARTY).filter(([name]) =>
      error.faults.some(({ message }) => message.includes(`Install ${name} `)),
    );
    for (const [name, create] of needed) {
      const url = resolveOwnPackage(name);
      if (url) plugins.push(await create((await import(url)) as Exports, judge));
    }
    return { ...(await loadPolicyFile(file, { plugins })), plugins };
  }
}

/** @throws UsageError if `module` is no file and no installed package. */
export function resolvePluginUrl(module: string): string {
  const url = resolveModule(module);
  if (url) return url;
  throw new UsageError(`The plug-in "${module}" is no file and no installed package.`);
}

async function loadPlugin(module: string): Promise<GatePlugin> {
  const exported = (await import(resolvePluginUrl(module))) as Exports;
  // CommonJS puts its exports, its own `default` among them, under `default`.
  const inner = exported.default as Exports | undefined;
  const named = Object.keys(exported).filter((name) => /plugin$/i.test(name));
  const source = inner?.default ?? (named.length === 1 ? exported[named[0] ?? ''] : inner);
  if (source) return createPlugin(source);
  throw new UsageError(
    `"${module}" must export a plug-in, or a function that gives one, as its default.`,
  );
}

async function createPlugin(source: unknown): Promise<GatePlugin> {
  return (typeof source === 'function' ? await source() : source) as GatePlugin;
}

/** Prefers the ESM build beside this command, since the CommonJS build loads core a second time. */
function resolveOwnPackage(name: string): string | undefined {
  try {
    return import.meta.resolve(name);
  } catch {
    return resolveModule(name);
  }
}

/** A file, a package of the user's project, or one installed beside this command. */
function resolveModule(module: string): string | undefined {
  const specifier = existsSync(module) ? resolve(module) : module;
  for (const parent of [resolve('index.js'), import.meta.url]) {
    try {
      return pathToFileURL(createRequire(parent).resolve(specifier)).href;
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== 'MODULE_NOT_FOUND') throw error;
    }
  }
  return undefined;
}
