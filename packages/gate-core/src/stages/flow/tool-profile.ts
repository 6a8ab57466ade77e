import type { StageContext } from '../../evaluation/stage.ts';
import type { Effect, ToolDescription } from '../../policy/tool-description.ts';

export interface Target {
  readonly keys: readonly string[];
  readonly from?: readonly string[];
}

/** What the policy says of one tool. An absent key has its safe default. */
export interface ToolProfile {
  readonly effect?: Effect;
  readonly targets?: readonly Target[];
  readonly trust: 'all' | readonly (readonly string[])[];
  readonly trustWhen?: readonly (readonly string[])[];
  /** Whether any part of its results can be trusted. */
  readonly hasTrustedFields: boolean;
}

export type ProfileLookup = (toolName: string) => ToolProfile;

// A model can generate any number of tool names.
const MAX_PROFILES = 10_000;
const splitPath = (path: string): string[] => path.split('.');

export function createProfileLookup({ tools }: StageContext): ProfileLookup {
  const profiles = new Map<string, ToolProfile>();
  const buildProfile = (toolName: string): ToolProfile => {
    const trust = tools.value(toolName, 'trust') ?? [];
    const trustWhen = tools.value(toolName, 'trustWhen');
    return {
      effect: tools.value(toolName, 'effect'),
      targets: parseTargets(tools.value(toolName, 'targets')),
      trust: trust === 'all' ? trust : trust.map(splitPath),
      trustWhen: trustWhen && Object.keys(trustWhen).map(splitPath),
      hasTrustedFields: trust.length > 0 || trustWhen !== undefined,
    };
  };
  return (toolName) => {
    if (profiles.size >= MAX_PROFILES) profiles.clear();
    return profiles.getOrInsertComputed(toolName, buildProfile);
  };
}

export function parseTargets(targets: ToolDescription['targets']): Target[] | undefined {
  if (targets === undefined) return undefined;
  if (isList(targets)) return targets.map((path) => ({ keys: splitPath(path) }));
  return Object.entries(targets).map(([path, { from }]) => ({ keys: splitPath(path), from }));
}

const isList = (value: unknown): value is readonly string[] => Array.isArray(value);
