import {
  getEnforcement,
  type MethodInterceptor,
  type ToolEnforcement,
} from '@guarded-agents/gate-enforcement';
import type { RunContext } from '@openai/agents-core';
import {
  contextEnforcements,
  findEnforcement,
  getRun,
  guardedRuns,
  loops,
} from '../runs/run-context.ts';
import type { AnyAgent, AnyHandoff, AnyTool } from '../sdk-types.ts';
import { listReachableAgents, requireAgentBuild } from '../tools/agent-tree.ts';
import { claimAgents, reviewNames } from '../tools/claim.ts';
import { abandonBatch } from '../tools/computer.ts';
import { createForbiddenStubs, guardHandoff, isForbidden } from '../tools/handoff.ts';
import { findToolOwner, getRunnerCopy } from '../tools/runner-copy.ts';
import { acceptHiddenTools } from '../tools/unmediated.ts';
import { patchApprovalLookup } from './approval-lookup.ts';
import { loadedBuilds, sdk, type Build } from './builds.ts';
import { patchMcpServer } from './handler-failure.ts';
import { patchRunState } from './run-state.ts';
import { patchRunner } from './runner-patches.ts';
import { assertStreamMethods } from './stream-control.ts';

const patchedBuilds = new WeakSet<Build>();

const INTERCEPTORS: Record<string, MethodInterceptor<AnyAgent, [RunContext]>> = {
  async getAllTools(agent, [context], proceed) {
    const enforcement = findEnforcement(agent);
    if (enforcement) beginTurn(enforcement, agent);
    const tools = (await proceed()) as AnyTool[];
    const copyTool = (tool: AnyTool): AnyTool => {
      const owner = enforcement ?? findToolOwner(tool);
      return owner ? getRunnerCopy(tool, owner, agent, context) : tool;
    };
    if (!enforcement) return tools.map(copyTool);
    contextEnforcements.set(context, enforcement);
    const loop = loops.getStore();
    if (loop && tools.length + agent.handoffs.length > 0) loop.affectsCalls = true;
    const { run } = enforcement;
    const copies = run.runFatalCheck(() => tools.map(copyTool));
    run.runFatalCheck(() => reviewNames(enforcement, [agent], copies));
    // A tool of the other build may start agents of that build.
    patchLoadedBuilds();
    return [...copies, ...(await createForbiddenStubs(enforcement, agent, context, copies))];
  },

  async getEnabledHandoffs(agent, _args, proceed) {
    const handoffs = (await proceed()) as AnyHandoff[];
    const enforcement = findEnforcement(agent);
    if (!enforcement) return handoffs;
    const onTarget = (target: AnyAgent): void =>
      enforcement.run.runFatalCheck(() => adoptAgent(enforcement, target));
    return enforcement.run.runFatalCheck(() =>
      handoffs
        .filter(({ toolName }) => !isForbidden(enforcement.policy, agent, toolName))
        .map((handoff) => guardHandoff(handoff, enforcement, agent, onTarget)),
    );
  },

  async getSystemPrompt(agent, _args, proceed) {
    const text = (await proceed()) as string | undefined;
    const loop = loops.getStore();
    loop?.transcript?.readInstructions(loop, text, agent);
    return text;
  },
};

/**
 * Checks and patches the SDK's prototypes. Only they reach sub-agents, clones and sandbox agents
 * that were never registered. An agent that is unrelated to any wrapped agent is not affected.
 */
export function patchLoadedBuilds(): void {
  for (const build of loadedBuilds.filter((loaded) => !patchedBuilds.has(loaded))) {
    const { core } = build;
    sdk.assertMethods(core.Agent.prototype, 'Agent', Object.keys(INTERCEPTORS));
    assertStreamMethods(core);
    patchRunState(core, () => loops.getStore()?.root?.endTurn());
    patchApprovalLookup(core);
    patchRunner(core, patchAgent);
    patchAgent(core.Agent.prototype);
    patchedBuilds.add(build);
  }
}

/** A subclass or an instance may override the methods, so each level that defines one is patched. */
export function patchAgent(agent: AnyAgent): void {
  for (let level = agent; level; level = Object.getPrototypeOf(level) as AnyAgent)
    for (const [name, interceptor] of Object.entries(INTERCEPTORS))
      if (Object.hasOwn(level, name)) sdk.patchMethod(level, name, interceptor, { reapply: true });
}

function adoptAgent(enforcement: ToolEnforcement, agent: AnyAgent): void {
  requireAgentBuild(agent);
  patchLoadedBuilds();
  patchAgent(agent);
  // Outside a guarded run, only its mark identifies the enforcement of an agent.
  if (!guardedRuns.has(enforcement.run) && !getEnforcement(agent))
    claimAgents(enforcement, listReachableAgents(agent));
}

/** Runs before each model request. */
function beginTurn(enforcement: ToolEnforcement, agent: AnyAgent): void {
  const run = getRun(enforcement);
  const loop = loops.getStore();
  if (loop) abandonBatch(loop);
  if (run.fatalError) throw run.fatalError;
  if (run.block) throw loop?.root?.createHaltError(run.block) ?? run.block;
  run.runFatalCheck(() => {
    requireAgentBuild(agent);
    acceptHiddenTools(enforcement, agent, run);
    agent.mcpServers.forEach(patchMcpServer);
    const added = agent.tools.filter((tool) => tool.type === 'function' && !getEnforcement(tool));
    if (getEnforcement(agent) && added.length > 0) claimAgents(enforcement, [], added);
  });
}
