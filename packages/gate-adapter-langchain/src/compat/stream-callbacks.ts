import type { Callbacks } from '@langchain/core/callbacks/manager';
import { AsyncLocalStorageProviderSingleton } from '@langchain/core/singletons';
import type { ToolInvocation } from '../tools/tool-invocation.ts';
import { getAmbientConfig, type GraphConfig } from './graph.ts';

// The names of the callback handlers that feed `stream`, `streamEvents` and `streamLog`.
const STREAM_HANDLER =
  /^((event|log)_stream_tracer|Stream(Messages|ProtocolMessages|Tools)Handler)$/;

const isStreamHandler = (handler: object): boolean =>
  STREAM_HANDLER.test(Reflect.get(handler, 'name') as string);

/**
 * A sub-agent, model or retriever inside a tool handler would stream the result before it is
 * checked. This disconnects them from the run's streams, and defers writes to `deferredWrites`.
 *
 * @returns The invocation to run, and a function that runs code with the matching ambient config.
 */
export function suppressStreamCallbacks(
  invocation: ToolInvocation,
  deferredWrites: (() => void)[],
): [ToolInvocation, (work: () => unknown) => unknown] {
  const suppressInConfig = (config: GraphConfig & { config?: GraphConfig }): GraphConfig => {
    const writer =
      config.writer && ((chunk: unknown) => deferredWrites.push(() => config.writer?.(chunk)));
    return {
      ...config,
      ...(config.config && { config: suppressInConfig(config.config) }),
      callbacks: config.callbacks && removeStreamHandlers(config.callbacks),
      writer,
      configurable: { ...config.configurable, writer, __pregel_stream: undefined },
    };
  };
  const { manager: original, config } = invocation;
  const getChild = (tag?: string) => original && removeStreamHandlers(original.getChild(tag));
  const manager =
    original && (Object.create(original, { getChild: { value: getChild } }) as typeof original);
  const ambient = getAmbientConfig();
  return [
    { ...invocation, manager, config: config && suppressInConfig(config) },
    // `Promise.try` starts a lazy promise inside the context too.
    (work) =>
      ambient
        ? AsyncLocalStorageProviderSingleton.runWithConfig(suppressInConfig(ambient), () =>
            Promise.try(work),
          )
        : work(),
  ];
}

function removeStreamHandlers(callbacks: Callbacks): Callbacks {
  if (Array.isArray(callbacks)) return callbacks.filter((handler) => !isStreamHandler(handler));
  const copy = callbacks.copy();
  for (const handler of copy.handlers.filter(isStreamHandler)) copy.removeHandler(handler);
  return copy;
}
