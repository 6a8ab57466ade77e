import { PASS, type ToolAction, type Verdict } from '@guarded-agents/gate-core';
import {
  computeFingerprint,
  createArgumentReader,
  UNREADABLE,
} from '@guarded-agents/gate-core/internal';
import { z } from 'zod';
import { createBlockVerdict, formatExcerpt, throwViolation } from './violation.ts';

export type Check = (action: ToolAction) => Verdict;

export const argumentName = z.string().min(1);
export const argumentNames = z.union([argumentName, z.array(argumentName).min(1)]);

/** Checks one argument. `validate` calls `throwViolation` to block the call. */
export function createArgumentCheck(
  contract: string,
  name: string,
  validate: (value: unknown, toolArgs: ToolAction['toolArgs']) => Verdict | void,
): Check {
  const read = createArgumentReader(name);
  return ({ toolArgs }) => {
    try {
      const value = read(toolArgs);
      if (value === UNREADABLE) throwViolation('type', 'cannot be read as plain data');
      return validate(value, toolArgs) ?? PASS;
    } catch (error) {
      return createBlockVerdict(contract, name, error);
    }
  };
}

export const onViolationSetting = z.enum(['block', 'escalate']).optional();

// A malformed call is for the model to correct, and an approver could not review it.
const ALWAYS_BLOCKS = /\.(?:missing|type|size)$/;

/**
 * Makes `check` escalate where it would block.
 *
 * @param contextNames - Other arguments that affect what the value means. An approval covers
 *   only the same value with the same context.
 */
export function escalateViolations(check: Check, contextNames: readonly string[] = []): Check {
  return (action) => {
    const verdict = check(action);
    if (verdict.findings.length === 0) return verdict;
    const findings = verdict.findings.map((finding) => {
      const { rule, argument = '' } = finding;
      if (ALWAYS_BLOCKS.test(rule)) return finding;
      const values = [argument, ...contextNames].map((name) =>
        createArgumentReader(name)(action.toolArgs),
      );
      const evidence = { argument, value: formatExcerpt([values[0]].flat().join('\n')) };
      return {
        ...finding,
        decision: 'escalate' as const,
        subject: computeFingerprint(values),
        evidence,
      };
    });
    return { ...verdict, findings };
  };
}

/** The verdict of the first check that does not pass. */
export function combineChecks(checks: readonly Check[]): Check {
  return (action) => {
    for (const check of checks) {
      const verdict = check(action);
      if (verdict !== PASS) return verdict;
    }
    return PASS;
  };
}

export function requireString(value: unknown, maxLength: number): string {
  if (value === undefined) throwViolation('missing', 'is missing');
  if (typeof value !== 'string')
    throwViolation('type', `must be a string; received ${value === null ? 'null' : typeof value}`);
  if (value.length > maxLength) throwViolation('size', `is longer than ${maxLength} characters`);
  return value;
}

const MAX_ITEMS = 1000;

/** Calls `visit` with a value, or with each item of a list. */
export function visitItems(value: unknown, visit: (item: unknown) => void): void {
  if (!Array.isArray(value)) return visit(value);
  if (value.length > MAX_ITEMS) throwViolation('size', `has more than ${MAX_ITEMS} items`);
  for (const item of value) visit(item);
}
