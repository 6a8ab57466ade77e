import { testAdapter } from '@guarded-agents/gate-enforcement/testing';
import { describe, it } from 'vitest';
import { AGENT_FACTORIES } from './test-support/agents.ts';
import { createDriver } from './test-support/driver.ts';

// `createAgent` makes a task of each call, and the other two make all of a turn's calls in one.
describe.each(['createAgent', 'createReactAgent', 'StateGraph'])('%s', (shape) => {
  const declaresHostedTools = shape === 'createAgent';
  testAdapter(createDriver(AGENT_FACTORIES[shape], { declaresHostedTools }), { describe, it });
});
