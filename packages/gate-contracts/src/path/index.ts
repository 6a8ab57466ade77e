import { PASS, type ToolChecks } from '@guarded-agents/gate-core';
import { z } from 'zod';
import {
  argumentNames,
  createArgumentCheck,
  escalateViolations,
  onViolationSetting,
  visitItems,
  combineChecks,
  requireString,
  type Check,
} from '../common/arguments.ts';
import { createPathValidator, MAX_PATH_LENGTH } from './confinement.ts';

export const directoryName = z
  .string()
  .regex(/^[^~*\0][^*\0]*$/, 'Write a directory in full, with no "~" or "*".');

export const deniedGlobs = z
  .array(
    z
      .string()
      .regex(/^(?!!?(?:~|\.\.\/)|!!|!$)./, 'A glob cannot be empty, or begin with "~" or "../".'),
  )
  .refine(
    ([first]) => !first?.startsWith('!'),
    'An exception ("!") must follow the glob that it exempts from.',
  )
  .optional();

export const pathSettings = z.strictObject({
  arg: argumentNames,
  optionalArg: argumentNames.optional(),
  roots: z.array(directoryName).min(1),
  deny: deniedGlobs,
  readOnly: deniedGlobs,
  base: directoryName.optional(),
  trustRoots: z.boolean().optional(),
  onViolation: onViolationSetting,
});
export type PathSettings = z.infer<typeof pathSettings>;

export function createPathContract(settings: PathSettings): ToolChecks {
  const { arg, optionalArg = [], trustRoots, onViolation } = settings;
  const validatePath = createPathValidator(settings);
  const validateItem = (item: unknown): void => validatePath(requireString(item, MAX_PATH_LENGTH));
  const requiredNames = [arg].flat();
  const checks = [...requiredNames, optionalArg].flat().map((name) => {
    const check = createArgumentCheck('path', name, (value) => {
      if (requiredNames.includes(name) || (value !== undefined && value !== null && value !== ''))
        visitItems(value, validateItem);
    });
    return onViolation === 'escalate' ? escalateViolations(check) : check;
  });
  const check = onViolation === 'escalate' ? collectFindings(checks) : combineChecks(checks);
  return {
    before(action) {
      const verdict = check(action);
      return trustRoots && verdict === PASS
        ? { findings: [], notes: { isConfined: true } }
        : verdict;
    },
  };
}

/** An approver must see the violation of each argument, not only the first. */
function collectFindings(checks: readonly Check[]): Check {
  return (action) => {
    const findings = checks.flatMap((check) => check(action).findings);
    return findings.length > 0 ? { findings } : PASS;
  };
}
