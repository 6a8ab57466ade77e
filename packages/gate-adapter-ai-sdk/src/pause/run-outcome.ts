import { stringifyResult } from '@guarded-agents/gate-core/internal';
import type { ContentPart, StreamTextTransform, TextStreamPart, ToolSet } from 'ai';

type Part = TextStreamPart<ToolSet>;

/** How long a chat request waits for a resume that another caller drives. */
export const OUTCOME_TIMEOUT_MS = 45_000;
export const OUTCOME_POLL_INTERVAL_MS = 100;

/** What a resumed run produced, kept for a chat page that did not drive the resume. */
export interface RunOutcome {
  /** The stream parts that precede the first step. */
  readonly initialParts: Part[];
  readonly steps: { readonly finishReason: string; readonly parts: Part[] }[];
}

/** Converts a step's content to stream parts that survive JSON. */
export function toStreamParts(content: readonly ContentPart<ToolSet>[]): Part[] {
  return content.flatMap((part, index): unknown[] => {
    if (part.type === 'text' || part.type === 'reasoning') {
      const common = { id: String(index), providerMetadata: part.providerMetadata };
      return [
        { ...common, type: `${part.type}-start` },
        { ...common, type: `${part.type}-delta`, text: part.text },
        { ...common, type: `${part.type}-end` },
      ];
    }
    if ('file' in part)
      return [{ ...part, file: { mediaType: part.file.mediaType, base64: part.file.base64 } }];
    if (!('error' in part)) return [part];
    const error = part.error instanceof Error ? String(part.error) : stringifyResult(part.error);
    return [{ ...part, error }];
  }) as Part[];
}

/** Returns a transform that replaces the one step of an empty loop with `outcome`. */
export function createReplayTransform(outcome?: RunOutcome): StreamTextTransform<ToolSet> {
  const { initialParts = [], steps = [] } = outcome ?? {};
  return () => {
    let stepStart: Part;
    return new TransformStream<Part, Part>({
      transform(part, controller) {
        if (part.type === 'start-step') return void (stepStart = part);
        const { finishReason } = steps.at(-1) ?? { finishReason: 'other' };
        if (part.type === 'finish') return controller.enqueue({ ...part, finishReason } as Part);
        if (part.type !== 'finish-step') return controller.enqueue(part);
        // Without a step, a page that sends automatically would repeat its request.
        const replayed = (steps.length > 0 ? steps : [{ finishReason, parts: [] }]).flatMap(
          ({ parts, ...finish }) => [stepStart, ...parts, { ...part, ...finish } as Part],
        );
        for (const next of [...initialParts, ...replayed]) controller.enqueue(next);
      },
    });
  };
}
