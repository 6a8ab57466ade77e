import { isGraph, isObject, isPregel, type Graph } from './graph.ts';
import { getProviderToolName, PROVIDER_REASON } from './provider-tools.ts';
import { findOverriddenMethod, getToolBinding, isStructuredTool, type Tool } from './tool-kinds.ts';

export interface FoundTools {
  readonly tools: Set<Tool>;
  /** Why the adapter cannot mediate a tool, by tool name. */
  readonly unmediated: Map<string, string>;
  readonly agentNames: string[];
}

/** Returns the name of `graph` in `subAgents`: its own, or else that of the node that runs it. */
export const getAgentName = ({ name }: Graph, nodeName: unknown): string | undefined =>
  name && name !== 'LangGraph' ? name : (nodeName as string | undefined);

/** Finds the tools that are reachable from `agent`. Tools in closures are found only when they run. */
export function findTools(agent: unknown, extraTools: readonly unknown[] = []): FoundTools {
  const tools = new Set<Tool>();
  const unmediated = new Map<string, string>();
  const agentNames: string[] = [];
  const visited = new Set<unknown>();

  function addTool(candidate: unknown): unknown {
    if (!isObject(candidate)) return unmediated.set(String(candidate), 'it is not a tool');
    const name = typeof candidate.name === 'string' ? candidate.name : 'an unnamed tool';
    if (isStructuredTool(candidate)) {
      const method = findOverriddenMethod(candidate);
      if (method) unmediated.set(name, `it overrides ${method}(), so it can bypass _call()`);
      return tools.add(candidate);
    }
    if (getToolBinding(candidate)) return tools.add(candidate as unknown as Tool);
    if (isObject(candidate.bound)) return addTool(candidate.bound);
    return unmediated.set(name, 'it is neither a StructuredTool nor made by Runnable.asTool()');
  }

  function visitNode(node: unknown, nodeName?: string): void {
    if (!isObject(node) || visited.has(node)) return;
    visited.add(node);
    if (isStructuredTool(node) || getToolBinding(node)) return void addTool(node);
    if (isGraph(node)) {
      agentNames.push(...[getAgentName(node, nodeName) ?? []].flat());
      for (const [name, { bound }] of Object.entries(node.nodes)) visitNode(bound, name);
      for (const [name, spec] of Object.entries(node.builder?.nodes ?? {}))
        visitNode(spec.runnable, name);
      return;
    }
    if (isPregel(node)) unmediated.set(nodeName ?? 'agent', 'it is a graph on another server');
    if (Array.isArray(node.tools) && 'runTool' in node) node.tools.forEach(addTool);
    // `createAgent` keeps provider tools out of its graph.
    const options = isGraph(node.graph) && isObject(node.options) ? node.options : {};
    const owners = [options, options.middleware].flat().filter(isObject);
    for (const name of owners.flatMap((owner) => owner.tools ?? []).map(getProviderToolName))
      if (name !== undefined) unmediated.set(name, PROVIDER_REASON);
    const steps = isObject(node.steps) ? Object.values(node.steps) : [];
    for (const child of [node.graph, node.bound, node.runnable, node.fallbacks, steps].flat())
      visitNode(child, nodeName);
  }

  visitNode(agent);
  extraTools.forEach(addTool);
  return { tools, unmediated, agentNames };
}
