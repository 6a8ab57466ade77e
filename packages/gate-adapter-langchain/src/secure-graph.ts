import { AdapterError, type RunIdentity } from '@guarded-agents/gate-core';
import { BaseSecureAgent, type ToolEnforcement } from '@guarded-agents/gate-enforcement';
import { RunnableLambda, type RunnableBatchOptions } from '@langchain/core/runnables';
import type { GetServerRun } from './agent-types.ts';
import { isObject, type Graph, type GraphConfig } from './compat/graph.ts';
import type { WrappedGraph } from './context.ts';
import { createServedGraph } from './served-graph.ts';
import { resumeGraphRun, startGraphRun } from './start-run.ts';

interface Agent {
  readonly options?: { readonly systemPrompt?: string | { readonly text: string } };
  invoke(input: unknown, options: GraphConfig): Promise<unknown>;
  stream(input: unknown, options: GraphConfig): Promise<unknown>;
  streamEvents(input: unknown, options: GraphConfig, filters?: unknown): unknown;
}

/** Starts each of the framework's runs inside one of GATE's. `SecureLangChainAgent` has its types. */
export class SecureGraph extends BaseSecureAgent {
  readonly #agent: Agent;
  readonly #wrapped: WrappedGraph;

  constructor(agent: object, enforcement: ToolEnforcement, graph: Graph) {
    super(enforcement);
    this.#agent = agent as Agent;
    const prompt = this.#agent.options?.systemPrompt;
    const instructions = typeof prompt === 'string' ? prompt : prompt?.text;
    this.#wrapped = { enforcement, graph, instructions };
  }

  async invoke(input: unknown, options?: GraphConfig, identity?: RunIdentity): Promise<unknown> {
    return startGraphRun(this.#wrapped, options, identity).launch((config) =>
      this.#agent.invoke(input, config),
    );
  }

  async stream(input: unknown, options?: GraphConfig, identity?: RunIdentity): Promise<unknown> {
    return startGraphRun(this.#wrapped, options, identity).launch((config) =>
      this.#agent.stream(input, config),
    );
  }

  streamEvents(
    input: unknown,
    options?: GraphConfig & { version?: string },
    identity?: RunIdentity,
    filters?: unknown,
  ): unknown {
    // The framework takes its filters third, and a run's keys never look like them.
    if (isObject(identity) && Object.keys(identity).some((key) => /^(in|ex)clude/.test(key)))
      [identity, filters] = [undefined, identity];
    const startStream = (config: GraphConfig) => this.#agent.streamEvents(input, config, filters);
    if (options?.version === 'v3')
      return Promise.try(() => startGraphRun(this.#wrapped, options, identity).launch(startStream));
    const { run, config } = startGraphRun(this.#wrapped, options, identity);
    return run.attach(run.enter(() => startStream(config)));
  }

  async batch(
    inputs: readonly unknown[],
    options?: GraphConfig | GraphConfig[],
    identities?: RunIdentity | RunIdentity[],
    batchOptions?: RunnableBatchOptions,
  ): Promise<unknown[]> {
    if (Array.isArray(identities) && identities.length !== inputs.length) {
      throw new AdapterError(
        `The batch has ${inputs.length} inputs and ${identities.length} runs.`,
      );
    }
    // The framework's own batching, over indexes, so that each input finds its run.
    const indexes = RunnableLambda.from<number, unknown>(() => undefined);
    const getIdentity = (index: number) =>
      Array.isArray(identities) ? identities[index] : identities;
    indexes.invoke = (index, config) => this.invoke(inputs[index], config, getIdentity(index));
    return indexes.batch([...inputs.keys()], options, batchOptions);
  }

  async resume(runId: string, options?: GraphConfig): Promise<unknown> {
    const graphRun = await resumeGraphRun(this.#wrapped, runId, options);
    return graphRun.launch((config) => this.#agent.invoke(null, config));
  }

  asGraph(getRun?: GetServerRun): Graph {
    return createServedGraph(this.#wrapped, getRun);
  }
}
