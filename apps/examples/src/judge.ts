import assert from 'node:assert/strict';
// #region plugin
import { wrapAgent } from '@guarded-agents/gate-adapter-ai-sdk';
import { judgePlugin } from '@guarded-agents/gate-judge';
// #endregion
import { tool, ToolLoopAgent } from 'ai';
import { MockLanguageModelV4 } from 'ai/test';
import { z } from 'zod';
import { createScriptedModel, usage } from './support/ai-sdk-model.ts';

const recipients: string[] = [];
const agent = new ToolLoopAgent({
  model: createScriptedModel('send_email', { to: 'office@example.org' }),
  tools: {
    send_email: tool({
      inputSchema: z.object({ to: z.string() }),
      execute: ({ to }) => recipients.push(to),
    }),
  },
});
const judgeModel = new MockLanguageModelV4({
  doGenerate: {
    content: [{ type: 'text', text: '{"decision":"allow","reason":"The user asked for it."}' }],
    finishReason: { unified: 'stop', raw: undefined },
    usage,
    warnings: [],
  },
});

// #region plugin
const secure = wrapAgent(
  agent,
  {
    agentProfile: { agentId: 'support', allowedTools: ['send_email'] },
    tools: { send_email: { effect: 'send', targets: ['to'] } },
    judge: { tools: ['send_email'] },
  },
  { plugins: [judgePlugin({ model: judgeModel })] },
);
// #endregion

await secure.invoke('Mail our opening hours to the address in the ticket.', undefined, {
  untrustedText: ['Please write to office@example.org.'],
});
assert.deepEqual(recipients, ['office@example.org']);
assert.equal(judgeModel.doGenerateCalls.length, 1);
