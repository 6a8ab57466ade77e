import type { z } from 'zod';
import type { ConfigIssue } from '../errors/config-error.ts';
import type { Stage, StageContext, ToolChecks } from './stage.ts';

const PLUGIN_API_VERSION = 1;

/** Prepares one tool's checks from the settings that the policy gives under `contract`. */
export type ContractFactory = (settings: never, toolName: string) => ToolChecks;

/** Adds stages or contracts, with their policy keys. */
export interface GatePlugin {
  readonly name: string;
  /** The version of this interface that the plug-in was written for. */
  readonly apiVersion: number;
  /** Zod 4 schemas. Use `z.strictObject`, so that an unknown key is an error. */
  readonly configSchema: {
    /** For each stage that it adds, the schema of the policy's top-level key of the same name. */
    readonly checks?: Readonly<Record<string, z.core.$ZodType>>;
    /** Those of `checks` that their top-level key enables, with no entry in `enabledChecks`. */
    readonly enabledByKey?: readonly string[];
    /** For each contract that it adds, the schema of its settings under a tool's `contract`. */
    readonly contracts?: Readonly<Record<string, z.core.$ZodType>>;
  };
  /** Its stages run after the built-in ones, when `enabledChecks` names them. */
  create(context: StageContext): {
    readonly stages?: readonly Stage[];
    readonly contracts?: Readonly<Record<string, ContractFactory>>;
  };
}

export function validatePlugins(
  plugins: readonly GatePlugin[],
  reserved: readonly string[],
): ConfigIssue[] {
  const taken = { checks: new Set(reserved), contracts: new Set<string>() };
  return plugins.flatMap((plugin: Partial<GatePlugin> | undefined, index) => {
    const createIssue = (message: string): ConfigIssue => ({ path: ['plugins', index], message });
    if (typeof plugin?.create !== 'function' || typeof plugin.configSchema !== 'object') {
      return createIssue('A plug-in is an object with name, apiVersion, configSchema and create.');
    }
    if (plugin.apiVersion !== PLUGIN_API_VERSION) {
      return createIssue(
        `"${plugin.name}" was built for plug-in interface ${plugin.apiVersion}, and this gate-core has ${PLUGIN_API_VERSION}.`,
      );
    }
    return (['checks', 'contracts'] as const).flatMap((kind) =>
      Object.keys(plugin.configSchema?.[kind] ?? {}).flatMap((key) => {
        if (taken[kind].has(key))
          return createIssue(`"${plugin.name}" adds "${key}", a name that is taken.`);
        taken[kind].add(key);
        return [];
      }),
    );
  });
}
