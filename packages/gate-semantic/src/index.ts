import type { GatePlugin } from '@guarded-agents/gate-core';
import type { Embedder } from './embedder.ts';
import { createSemanticStage } from './semantic-stage.ts';
import { settingsSchema } from './settings.ts';

export type { Embedder } from './embedder.ts';
export type { SemanticSettings } from './settings.ts';

/**
 * Creates the plug-in with the `semantic` stage, which runs when `enabledChecks` lists it.
 * @param options.embedder Replaces the bundled embedding model.
 */
export function semanticPlugin({ embedder }: { readonly embedder?: Embedder } = {}): GatePlugin {
  return {
    name: '@guarded-agents/gate-semantic',
    apiVersion: 1,
    configSchema: { checks: { semantic: settingsSchema } },
    create: (context) => ({ stages: [createSemanticStage(context, embedder)] }),
  };
}
