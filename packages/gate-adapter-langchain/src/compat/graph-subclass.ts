import type { Graph, GraphConfig } from './graph.ts';

/** A compiled graph, with the two methods that all of its runs and state updates go through. */
export interface CompiledGraph extends Graph {
  _streamIterator(input: unknown, config?: GraphConfig): AsyncGenerator;
  bulkUpdateState(config: GraphConfig, ...rest: unknown[]): Promise<unknown>;
}

/** Each function receives a plain graph with the subclass instance's current checkpointer and config. */
export interface GraphOverrides {
  streamGraph(graph: CompiledGraph, input: unknown, config: GraphConfig): AsyncGenerator;
  updateState(graph: Graph, config: GraphConfig, proceed: () => Promise<unknown>): Promise<unknown>;
}

/** Copies `graph` into a subclass, which `withConfig` preserves, unlike a patched instance. */
export function createGraphSubclass(graph: Graph, overrides: GraphOverrides): Graph {
  const Base = graph.constructor as new (fields: object) => CompiledGraph;
  // Validation appends to `triggerToNodes`, which the copies share.
  const getFields = (source: object) => ({ ...source, autoValidate: false });

  class GuardedGraph extends Base {
    override _streamIterator(input: unknown, config: GraphConfig = {}): AsyncGenerator {
      // The server reassigns `checkpointer` for each request, so a run needs its own copy.
      return overrides.streamGraph(new Base(getFields(this)), input, config);
    }

    override bulkUpdateState(config: GraphConfig, ...rest: unknown[]): Promise<unknown> {
      const copy = new Base(getFields(this));
      return overrides.updateState(copy, config, () => copy.bulkUpdateState(config, ...rest));
    }
  }
  return new GuardedGraph(getFields(graph));
}
