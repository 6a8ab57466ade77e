import { tracingChannel, type Channel } from 'node:diagnostics_channel';
import { AdapterError } from '@guarded-agents/gate-enforcement';
import type { ToolSet } from 'ai';

interface Span {
  readonly type: string;
  readonly event: { readonly tools?: ToolSet };
}

// Node garbage-collects a channel that has no reference.
const telemetry = tracingChannel('ai:telemetry');

/**
 * Passes `onLoop` the tools of each `generateText` and `streamText` that starts while `isActive`.
 * @throws AdapterError if this version of Node publishes traces in another way.
 */
export function watchTracingChannel(
  isActive: () => boolean,
  onLoop: (tools: ToolSet) => void,
): void {
  assertChannelInterceptable();
  interceptChannel(telemetry.start, isActive, (message) => {
    const { type, event } = message as Span;
    if (type === 'generateText' || type === 'streamText') onLoop(event.tools ?? {});
  });
}

/**
 * Replaces a subscription, which would make the SDK trace every span of the process.
 * `listener` may receive a span twice.
 */
function interceptChannel(
  channel: Channel,
  isActive: () => boolean,
  listener: (message: unknown) => void,
): void {
  // Node changes the prototype when the first subscriber is added and the last is removed.
  const getInherited = (key: string): unknown =>
    Reflect.get(Object.getPrototypeOf(channel) as object, key, channel);
  const createInterceptor = (method: string): PropertyDescriptor => ({
    configurable: true,
    value(message: unknown, ...rest: unknown[]): unknown {
      if (isActive()) listener(message);
      return Reflect.apply(getInherited(method) as () => unknown, channel, [message, ...rest]);
    },
  });
  Object.defineProperties(channel, {
    hasSubscribers: { configurable: true, get: () => getInherited('hasSubscribers') || isActive() },
    publish: createInterceptor('publish'),
    runStores: createInterceptor('runStores'),
  });
}

/** Node does not document which methods of a channel a trace calls. */
function assertChannelInterceptable(): void {
  const probe = tracingChannel('guarded-agents:probe');
  let isIntercepted = false;
  interceptChannel(
    probe.start,
    () => true,
    () => (isIntercepted = true),
  );
  void probe.tracePromise(() => Promise.resolve());
  if (!isIntercepted)
    throw new AdapterError(
      `GATE cannot see the AI SDK's sub-agents on Node ${process.version}: expected tracePromise to call publish or runStores.`,
    );
}
