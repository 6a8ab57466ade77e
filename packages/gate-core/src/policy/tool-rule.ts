import { z } from 'zod';
import type { ConfigIssue } from '../errors/config-error.ts';
import { InvalidExpressionError } from '../stages/contracts/cel/check-expression.ts';
import { compileExpression } from '../stages/contracts/cel/compile-expression.ts';
import { createDescriptionKeys, type Effect } from './tool-description.ts';
import { toRecord } from './tool-references.ts';

/** A condition on a call, and what follows when it holds. A condition that fails blocks the call. */
export interface ToolRule {
  /** A CEL expression over `args`, `run`, `history` and `now`. */
  readonly when: string;
  readonly decision?: 'block' | 'escalate';
  /** Replaces the tool's `effect` for this call. */
  readonly effect?: Effect;
  /** Shown to the model and to approvers. */
  readonly reason?: string;
}

export function createToolRuleSchema(): z.ZodType {
  return z
    .strictObject({
      when: z.string().describe('A CEL expression over args, run, history and now.'),
      decision: z.enum(['block', 'escalate']).optional(),
      effect: createDescriptionKeys().effect.optional(),
      reason: z.string().min(1).optional(),
    })
    .refine(
      ({ decision, effect }) => decision !== undefined || effect !== undefined,
      'Expected "decision" or "effect"; received neither.',
    );
}

/** An issue for each `when` that is not valid. The policy may have failed its schema. */
export function* validateExpressions(config: unknown): Generator<ConfigIssue> {
  for (const [tool, entry] of Object.entries(toRecord(toRecord(config).tools))) {
    for (const [index, rule] of [toRecord(entry).rules].flat().entries()) {
      const { when } = toRecord(rule);
      if (typeof when !== 'string') continue;
      try {
        compileExpression(when);
      } catch (error) {
        const offset = error instanceof InvalidExpressionError ? error.offset : 0;
        const lines = when.slice(0, offset).split('\n');
        const position = `line ${lines.length}, column ${(lines.at(-1)?.length ?? 0) + 1}`;
        const message = `${(error as Error).message} (${position} of the expression).`;
        yield { path: ['tools', tool, 'rules', index, 'when'], message, offset };
      }
    }
  }
}
