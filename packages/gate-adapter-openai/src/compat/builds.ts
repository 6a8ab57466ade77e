import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { PatchRegistry } from '@guarded-agents/gate-enforcement';
import * as importedCore from '@openai/agents-core';
import * as importedInternal from '@openai/agents-core/utils/internal';
import type { AnyAgent, AnyFunctionTool } from '../sdk-types.ts';

export const sdk = new PatchRegistry('@openai/agents-core', import.meta.url);

/** Functions of SDK modules that the package does not export. */
interface Registries {
  getMcpToolBinding(tool: AnyFunctionTool): { serverName: string; toolName: string } | null;
  bindMcpTool(tool: AnyFunctionTool, binding: object): unknown;
  getAgentToolSourceAgent(tool: object): AnyAgent | undefined;
  getPublicAgent(agent: AnyAgent): AnyAgent;
}

/** The SDK's ESM or CJS build. Each recognises only the agents and tools that it created. */
export interface Build {
  readonly core: typeof importedCore;
  readonly internal: typeof importedInternal;
  /** `undefined` if the SDK is bundled, since its modules then cannot be loaded separately. */
  readonly registries: Registries | undefined;
}

type Extension = 'js' | 'mjs';

const REGISTRY_MODULES = ['toolIdentity', 'agentToolSourceRegistry', 'agentToolConfiguration'];

/** The imported build, followed by the other one once the host is known to use it. */
export const loadedBuilds: Build[] = [];
let otherExtension: Extension;

function loadModule<Module>(
  name: string,
  extension: Extension,
  cachedOnly = false,
): Module | undefined {
  try {
    const require = createRequire(import.meta.url);
    const path = join(dirname(require.resolve('@openai/agents-core')), `${name}.${extension}`);
    return (cachedOnly ? require.cache[path]?.exports : require(path)) as Module;
  } catch {
    return undefined;
  }
}

function isImportedBuild(extension: Extension, cachedOnly?: boolean): boolean {
  const internal = loadModule<Build['internal']>('utils/internal', extension, cachedOnly);
  return internal?.prepareFunctionToolInput === importedInternal.prepareFunctionToolInput;
}

function createBuild(
  core: Build['core'],
  internal: Build['internal'],
  extension?: Extension,
): Build {
  const internalNames =
    'prepareFunctionToolInput setFunctionToolPreparedInput getFunctionToolApprovalInput hasDynamicFunctionToolApprovalPolicy hasInspectableFunctionToolArguments';
  sdk.assertMethods(internal, 'utils/internal', internalNames.split(' '));
  if (!extension) return { core, internal, registries: undefined };
  const registries = Object.assign(
    {},
    ...REGISTRY_MODULES.map((name) => loadModule(name, extension)),
  ) as Registries;
  const registryNames = 'getMcpToolBinding bindMcpTool getAgentToolSourceAgent getPublicAgent';
  sdk.assertMethods(registries, REGISTRY_MODULES.join('|'), registryNames.split(' '));
  return { core, internal, registries };
}

export function getImportedBuild(): Build {
  if (loadedBuilds[0]) return loadedBuilds[0];
  const extension = isImportedBuild('js', true) ? 'js' : 'mjs';
  otherExtension = extension === 'js' ? 'mjs' : 'js';
  return (loadedBuilds[0] = createBuild(
    importedCore,
    importedInternal,
    isImportedBuild(extension) ? extension : undefined,
  ));
}

// Loading an index registers a trace processor, so callers first check that the host uses this build.
function getOtherBuild(): Build {
  const [core, internal] = ['index', 'utils/internal'].map((name) =>
    loadModule(name, otherExtension),
  );
  return (loadedBuilds[1] ??= createBuild(core as never, internal as never, otherExtension));
}

export function findAgentBuild(agent: unknown): Build | undefined {
  if (agent instanceof getImportedBuild().core.Agent) return getImportedBuild();
  const otherClass = loadModule<Build['core']>('agent', otherExtension)?.Agent;
  return otherClass && agent instanceof otherClass ? getOtherBuild() : undefined;
}

/** Returns the build that holds the argument parser of `tool`. */
export function findToolBuild(tool: AnyFunctionTool): Build | undefined {
  const build = getImportedBuild();
  // The empty string is not JSON, so the host's schema does not run.
  if (build.internal.prepareFunctionToolInput(tool, '')) return build;
  const internal = loadModule<Build['internal']>('utils/internal', otherExtension);
  return internal?.prepareFunctionToolInput(tool, '') && getOtherBuild();
}

/** Returns the host's agent when the SDK runs a prepared clone of it, as for a sandbox. */
export function getPublicAgent(agent: AnyAgent): AnyAgent {
  return findAgentBuild(agent)?.registries?.getPublicAgent(agent) ?? agent;
}

/** `instanceof` by name, for classes of packages that are not peers of this adapter. */
export function isInstanceOf(value: unknown, className: string): boolean {
  if (typeof value !== 'object' || !value) return false;
  return (
    value.constructor?.name === className || isInstanceOf(Object.getPrototypeOf(value), className)
  );
}
