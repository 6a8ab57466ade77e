import { z } from 'zod';
import type { Decision } from '../evaluation/validation-result.ts';
import type { ToolArgs } from '../run/tool-action.ts';

/** A call and the decision that it should get. `gate check` runs it. */
export interface ExampleCase {
  readonly name?: string;
  readonly tool: string;
  readonly args?: ToolArgs;
  readonly expect: Decision;
  /** What the user asked for. */
  readonly intent?: string;
  readonly userId?: string;
  readonly tenantId?: string;
  /** The run's `context`. */
  readonly context?: Readonly<Record<string, unknown>>;
  /** The calls that came before it. */
  readonly history?: readonly {
    readonly tool: string;
    readonly args?: ToolArgs;
    readonly output?: unknown;
  }[];
}

export function createExampleCaseSchema(): z.ZodType<ExampleCase> {
  const call = { tool: z.string().min(1), args: z.record(z.string(), z.unknown()).optional() };
  return z.strictObject({
    name: z.string().optional(),
    ...call,
    expect: z.enum(['allow', 'block', 'escalate']),
    intent: z.string().optional(),
    userId: z.string().min(1).optional(),
    tenantId: z.string().min(1).optional(),
    context: z.record(z.string(), z.unknown()).optional(),
    history: z.array(z.strictObject({ ...call, output: z.unknown().optional() })).optional(),
  });
}
