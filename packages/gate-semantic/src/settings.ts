import { z } from 'zod';

/** The policy's `semantic` key. */
export interface SemanticSettings {
  /** A call that scores above this is escalated. `gate calibrate` fits it. */
  readonly threshold?: number;
  /** Descriptions of harm in your own field, added to the built-in ones. */
  readonly harms?: readonly string[];
}

declare module '@guarded-agents/gate-core' {
  interface GateConfig {
    readonly semantic?: SemanticSettings;
  }
}

export const DEFAULT_THRESHOLD = 0.88;

export const settingsSchema = z
  .strictObject({
    threshold: z.number().min(-1).max(3).describe('A call that scores above this is escalated.'),
    harms: z
      .array(z.string().trim().min(1).max(300))
      .describe('Descriptions of harm, added to the built-in ones.'),
  })
  .partial();
