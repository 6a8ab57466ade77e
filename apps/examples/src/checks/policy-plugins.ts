import { contractsPlugin } from '@guarded-agents/gate-contracts';
import type { GatePlugin } from '@guarded-agents/gate-core';
import { judgePlugin } from '@guarded-agents/gate-judge';
import { semanticPlugin } from '@guarded-agents/gate-semantic';
import { MockLanguageModelV4 } from 'ai/test';

/** The first-party plug-ins, whose keys a policy in the docs may use. */
export const plugins: GatePlugin[] = [
  contractsPlugin(),
  semanticPlugin(),
  judgePlugin({ model: new MockLanguageModelV4() }),
];
