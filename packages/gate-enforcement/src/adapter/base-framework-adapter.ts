import {
  GateMonitor,
  type AgentState,
  type GateConfig,
  type HistoryEntry,
} from '@guarded-agents/gate-core';
import type { WrapOptions } from '../options.ts';
import { ToolEnforcement } from '../tool-enforcement.ts';
import type { SecureAgent } from './secure-agent.ts';

export const ADAPTER_API_VERSION = 1;

/** An adapter finds the tools that its framework can reach, and puts each behind the enforcement. */
export abstract class BaseFrameworkAdapter<
  Agent = unknown,
  Secure extends SecureAgent = SecureAgent,
  Tool = unknown,
> {
  readonly frameworkName: string;
  /** The version of this interface that the adapter was written for. Give it as a literal. */
  readonly apiVersion: number;

  constructor(frameworkName: string, apiVersion = 1) {
    this.frameworkName = frameworkName;
    this.apiVersion = apiVersion;
  }

  abstract wrapAgent(agent: Agent, config: GateConfig, options?: WrapOptions<Tool>): Secure;

  extractState(secure: Secure): AgentState {
    return secure.getState();
  }

  getToolCalls(secure: Secure): HistoryEntry[] {
    return [...secure.getState().toolHistory];
  }

  getAgentId(secure: Secure): string {
    return secure.getState().agentId;
  }

  protected createEnforcement(
    config: GateConfig,
    options: WrapOptions<Tool> = {},
  ): ToolEnforcement {
    return new ToolEnforcement(new GateMonitor(config, options), config, options);
  }
}
