import type { z } from 'zod';
import type { ConfigIssue } from '../errors/config-error.ts';
import { suggestName } from './nearest-name.ts';

type Issue = z.core.$ZodIssue;
type Path = ConfigIssue['path'];

const PLUGIN_CHECKS = ['semantic', 'judge'];
const PLUGIN_CONTRACTS = ['sql', 'http', 'email', 'path', 'shell', 'secrets'];

/** Zod's error map. Only here is a failing object's schema available, so the message lists its keys. */
export function formatZodMessage(issue: z.core.$ZodRawIssue): string | undefined {
  if (issue.code === 'invalid_type' && issue.input === undefined) return 'This key is required.';
  if (issue.code !== 'unrecognized_keys') return undefined;
  return Object.keys((issue.inst as z.ZodObject | undefined)?.shape ?? {}).join('\n');
}

/** Converts the issues of a parse that had `formatZodMessage` and `reportInput`. */
export function convertIssues(issues: readonly Issue[], base: Path = []): ConfigIssue[] {
  return issues.flatMap((issue) => {
    const path = [
      ...base,
      ...issue.path.map((key) => (typeof key === 'number' ? key : String(key))),
    ];
    if (issue.code === 'invalid_key') return convertIssues(issue.issues, path);
    if (issue.code === 'invalid_union' && issue.errors.length > 0)
      return convertIssues(selectUnionBranch(issue.errors), path);
    if (issue.code === 'unrecognized_keys') {
      const valid = issue.message.split('\n').filter(Boolean);
      return issue.keys.map((key) => ({
        path: [...path, key],
        message: formatInstallHint(path, key) ?? `Unknown key "${key}".${suggestName(key, valid)}`,
      }));
    }
    if (issue.code === 'invalid_value' && typeof issue.input === 'string') {
      const valid = issue.values.map(String);
      const message = `"${issue.input}" is not one of ${valid.join(', ')}.${suggestName(issue.input, valid)}`;
      return { path, message: formatInstallHint(path, issue.input) ?? message };
    }
    return { path, message: issue.message };
  });
}

/** The branch of a union whose type the value has, which is the one that its author meant. */
function selectUnionBranch(branches: readonly Issue[][]): Issue[] {
  const isTypeMismatch = (issue: Issue): boolean =>
    issue.path.length === 0 &&
    (issue.code === 'invalid_type' ||
      (issue.code === 'invalid_value' && typeof issue.input !== typeof issue.values[0]));
  return branches.find((issues) => !issues.some(isTypeMismatch)) ?? (branches[0] as Issue[]);
}

/** Names the package to install, if the unknown `name` at `path` belongs to one of GATE's plug-ins. */
function formatInstallHint(path: Path, name: string): string | undefined {
  const namesCheck = path.length === 0 || path[0] === 'enabledChecks' || path[0] === 'mode';
  const isCheck = namesCheck && PLUGIN_CHECKS.includes(name);
  const isContract = path.length === 3 && path[2] === 'contract' && PLUGIN_CONTRACTS.includes(name);
  if (!isCheck && !isContract) return undefined;
  return `"${name}" comes from a plug-in. Install @guarded-agents/gate-${isCheck ? name : 'contracts'} and pass it in "plugins".`;
}
