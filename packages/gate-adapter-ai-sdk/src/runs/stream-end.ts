import type { Transformer } from 'node:stream/web';
import type { StreamTextTransform, TextStreamPart, ToolSet } from 'ai';
import { getRunError, type RunContext } from './guard-settings.ts';

type Part = TextStreamPart<ToolSet>;
type Transform = StreamTextTransform<ToolSet>;
type Handlers = Transformer<Part, Part> & { cancel(): unknown };

// With a buffer of one part, the pipe would stop and restart for each.
const BUFFERED_PART_COUNT = 4;

/**
 * Surrounds the host's `transforms` so that the run ends with its stream. The last part waits for
 * `endRun`, and the stream fails if that rejects.
 */
export function createEndTransforms(
  context: RunContext,
  transforms: readonly Transform[],
  endRun: (isFailed: boolean) => Promise<void>,
): Transform[] {
  let ending: Promise<void> | undefined;
  /** Set once the source has ended, since a host transform may drop the part that says so. */
  let isSourceFailed: boolean | undefined;
  const endOnce = (isFailed: boolean): Promise<void> => (ending ??= endRun(isFailed));

  const watchSource: Transform = () => {
    let lastPart: Part | undefined;
    const handlers: Handlers = {
      transform: (part, controller) => controller.enqueue((lastPart = part)),
      flush: () => void (isSourceFailed ??= isFailurePart(lastPart)),
      cancel: () => void (isSourceFailed ??= true),
    };
    return new TransformStream(handlers);
  };
  const watchStop =
    (transform: Transform): Transform =>
    (options) => {
      const stopStream = (): void => {
        isSourceFailed ??= true;
        options.stopStream();
      };
      return transform({ ...options, stopStream });
    };
  const delayLastPart: Transform = () => {
    let lastPart: Part | undefined;
    const handlers: Handlers = {
      transform(part, controller) {
        lastPart = part;
        const isRunError = part.type === 'error' && getRunError(context) !== undefined;
        if (part.type !== 'finish' && part.type !== 'abort' && !isRunError)
          return controller.enqueue(part);
        return endOnce(part.type !== 'finish').then(() => controller.enqueue(part));
      },
      flush() {
        const isFailed = isSourceFailed ?? isFailurePart(lastPart);
        return isFailed === undefined ? undefined : endOnce(isFailed);
      },
      // A cancelled stream has no reader for the error.
      cancel: () => endOnce(true).catch(() => undefined),
    };
    return new TransformStream(handlers, { highWaterMark: BUFFERED_PART_COUNT });
  };
  if (transforms.length === 0) return [delayLastPart];
  return [watchSource, ...transforms.map(watchStop), delayLastPart];
}

/** Returns `undefined` when the SDK closed the transforms only to retry a step. */
function isFailurePart(lastPart: Part | undefined): boolean | undefined {
  if (lastPart?.type === 'finish') return false;
  return lastPart?.type === 'abort' || lastPart?.type === 'error' ? true : undefined;
}
