import type { GateConfig, RunIdentity } from '@guarded-agents/gate-core';
import {
  BaseFrameworkAdapter,
  BaseSecureAgent,
  getRegistry,
  marshalToolArgs,
  refusalMessage,
  type EnforcementOptions,
  type Run,
  type TranscriptItem,
} from '@guarded-agents/gate-enforcement';
import { runAgent, type Agent, type Message, type Tool } from './tiny.ts';

// The framework has parsed the arguments by now, so GATE checks what the handler receives.
const guardTool = (run: Run, tool: Tool): Tool => ({
  ...tool,
  execute: async (args, callId) =>
    run.guard(
      { toolName: tool.name, toolArgs: marshalToolArgs(tool, [args]), callId },
      () => tool.execute(args, callId),
      refusalMessage,
    ),
});

const toTranscriptItem = (message: Message): TranscriptItem =>
  message.role === 'tool' ? { ...message, output: message.text } : message;

class TinyAdapter extends BaseFrameworkAdapter<Agent> {
  wrapAgent(agent: Agent, config: GateConfig, options?: EnforcementOptions) {
    const enforcement = this.createEnforcement(config, options);
    enforcement.reviewTools(agent.tools.map(({ name }) => name));

    async function invoke(messages: Message[], signal?: AbortSignal, identity?: RunIdentity) {
      const run = enforcement.startRun(identity, { signal });
      if (run.readsTranscript) run.read(messages.map(toTranscriptItem));
      const tools = agent.tools.map((tool) => guardTool(run, tool));
      // After a block the turn finishes, the loop stops, and `complete` rejects with the block.
      const loop = { signal: run.signal, stop: () => run.block !== undefined };
      return run.complete(() => runAgent({ ...agent, tools }, messages, loop));
    }
    return Object.assign(new BaseSecureAgent(enforcement), { invoke });
  }
}

const adapter = new TinyAdapter('tiny', 1);
getRegistry().registerAdapter('tiny', adapter);

export const wrapAgent = adapter.wrapAgent.bind(adapter);
