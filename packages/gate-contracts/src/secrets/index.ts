import { PASS, type ToolChecks, type Verdict } from '@guarded-agents/gate-core';
import { z } from 'zod';
import {
  argumentNames,
  createArgumentCheck,
  combineChecks,
  type Check,
} from '../common/arguments.ts';
import { ContractViolation, quoteExcerpt, throwViolation } from '../common/violation.ts';
import { searchForSecret } from './secret-search.ts';

export const secretsSettings = z
  .strictObject({
    arg: z.union([argumentNames, z.literal(false)]).optional(),
    result: z.boolean().optional(),
  })
  .refine(({ arg, result }) => arg !== false || result !== false, 'This leaves nothing to check.');
export type SecretsSettings = z.infer<typeof secretsSettings>;

export function createSecretsContract({ arg, result = true }: SecretsSettings): ToolChecks {
  return {
    before: arg === false ? undefined : createArgumentsCheck(arg),
    after: result ? (output) => evaluateValue('The result', output) : undefined,
  };
}

function createArgumentsCheck(names: string | string[] | undefined): Check {
  if (names === undefined) return ({ toolArgs }) => evaluateValue('The call', toolArgs);
  return combineChecks(
    [names].flat().map((name) =>
      createArgumentCheck('secrets', name, (value) => {
        if (value === undefined) throwViolation('missing', 'is missing');
        rejectSecrets(value);
      }),
    ),
  );
}

function evaluateValue(subject: string, value: unknown): Verdict {
  try {
    rejectSecrets(value);
    return PASS;
  } catch (error) {
    if (!(error instanceof ContractViolation)) throw error;
    const reason = `${subject} ${error.message}.`;
    return { findings: [{ rule: `secrets.${error.rule}`, decision: 'block', reason }] };
  }
}

function rejectSecrets(value: unknown): void {
  const found = searchForSecret(value);
  if (!found) return;
  const location = found.path.length > 0 ? ` in ${quoteExcerpt(found.path.join('.'))}` : '';
  throwViolation('credential', `holds ${found.kind}${location}`);
}
