import { getSharedGlobal } from '@guarded-agents/gate-enforcement';
import { Runnable } from '@langchain/core/runnables';
import { mediateCall } from '../tools/mediate-call.ts';
import type { ToolHandler } from '../tools/tool-invocation.ts';
import type { GraphConfig } from './graph.ts';
import { getHandlerName, getToolBinding, type Tool, type ToolBinding } from './tool-kinds.ts';

/** What each installed guard protects: a tool or a sequence, and its handler or last step. */
const guards = getSharedGlobal(
  'langchain-guards/2',
  () => new WeakMap<object, { owner: object; original: unknown }>(),
);

/** Returns the handler of `tool`, without any guard around it. */
export function getOriginalHandler(tool: Tool): unknown {
  const handler = Reflect.get(tool, getHandlerName(tool)) as object;
  return guards.get(handler)?.original ?? handler;
}

/** Installs a guard between the argument parsing of `tool` and its handler, unless one is there. */
export function guardTool(tool: Tool): void {
  const binding = getToolBinding(tool);
  if (binding) return guardBinding(binding, tool);
  const method = getHandlerName(tool);
  const handler = Reflect.get(tool, method) as ToolHandler;
  if (guards.get(handler)?.owner === tool) return;
  const guard: ToolHandler = (input, manager, config) =>
    mediateCall({ tool, input, manager, config, handler });
  guards.set(guard, { owner: tool, original: handler });
  Object.defineProperty(tool, method, { value: guard, writable: true, configurable: true });
}

/** `withConfig` and `withRetry` copy an `asTool()` tool and share its sequence, so the guard goes there. */
export function guardBinding({ bound, config }: ToolBinding, tool?: Tool): void {
  if (!guards.has(bound.last)) {
    const original = bound.last;
    bound.last = new GuardedStep(original, { name: config.runName });
    guards.set(bound.last, { owner: bound, original });
  }
  if (tool) (bound.last as GuardedStep).tool = tool;
}

class GuardedStep extends Runnable<unknown, unknown> {
  lc_namespace = ['guarded-agents'];
  tool: Tool;
  readonly #step: Runnable;

  constructor(step: Runnable, tool: Tool) {
    super();
    this.tool = tool;
    this.#step = step;
    this._concatOutputChunks = step._concatOutputChunks.bind(step);
  }

  async invoke(input: unknown, config?: GraphConfig): Promise<unknown> {
    const handler: ToolHandler = (parsed, _manager, inner) => this.#step.invoke(parsed, inner);
    return mediateCall({ tool: this.tool, input, config, handler });
  }

  override async *_streamIterator(input: unknown, config?: GraphConfig): AsyncGenerator {
    const step = this.#step;
    const handler: ToolHandler = async function* (parsed, _manager, inner) {
      yield* await step.stream(parsed, inner);
    };
    const chunks = await mediateCall({ tool: this.tool, input, config, handler });
    const refusal: unknown =
      Symbol.asyncIterator in Object(chunks) ? yield* chunks as AsyncGenerator : chunks;
    if (refusal !== undefined) yield refusal;
  }
}
