import { matchesPattern } from '@guarded-agents/gate-core';
import { matchesForbidden } from '@guarded-agents/gate-core/internal';
import { z } from 'zod';

/** The policy's `judge` key, which enables the judge. */
export interface JudgeSettings {
  /** The tools whose `flow` escalations the judge may clear, by name or pattern. */
  readonly tools: readonly string[];
  /** Takes precedence over `tools`. A pattern with no `/` applies under every server. */
  readonly excludedTools?: readonly string[];
  /** The longest wait for one verdict. The default is 15. */
  readonly timeoutSeconds?: number;
  /** The most requests to the model in one run. The default is 40. */
  readonly maxCallsPerRun?: number;
}

declare module '@guarded-agents/gate-core' {
  interface GateConfig {
    readonly judge?: JudgeSettings;
  }
}

export const DEFAULT_TIMEOUT_SECONDS = 15;
export const DEFAULT_MAX_CALLS_PER_RUN = 40;

const toolPatterns = z.array(z.string().min(1));

export const settingsSchema = z.strictObject({
  tools: toolPatterns.min(1).describe('The tools whose flow escalations a model may clear.'),
  excludedTools: toolPatterns.optional().describe('Takes precedence over tools.'),
  timeoutSeconds: z
    .number()
    .positive()
    .max(3600)
    .optional()
    .describe('The longest wait for one verdict.'),
  maxCallsPerRun: z
    .int()
    .positive()
    .optional()
    .describe('The most requests to the model in one run.'),
});

/** Whether `settings` let the judge review calls to `toolName`. */
export function isJudgedTool(settings: JudgeSettings, toolName: string): boolean {
  return (
    settings.tools.some((pattern) => matchesPattern(pattern, toolName)) &&
    !settings.excludedTools?.some((pattern) => matchesForbidden(pattern, toolName))
  );
}
