import { json } from 'node:stream/consumers';
import { safeValidateUIMessages, TypeValidationError } from 'ai';

// Each request has the chat's whole history, with its attachments as data URLs.
const MAX_BODY_BYTES = 32_000_000;
const MAX_CHAT_ID_LENGTH = 256;

/** The fields that GATE reads from the JSON body that `useChat` posts. */
export interface ChatRequest {
  readonly id: string;
  readonly messages: unknown[];
}

/** @throws RangeError if the body exceeds `MAX_BODY_BYTES`. */
async function* readChunks({ body }: Request): AsyncGenerator<Uint8Array> {
  let byteCount = 0;
  for await (const chunk of (body ?? []) as AsyncIterable<Uint8Array>) {
    if ((byteCount += chunk.length) > MAX_BODY_BYTES)
      throw new RangeError(`The request body exceeds ${MAX_BODY_BYTES} bytes.`);
    yield chunk;
  }
}

/** Returns the body of `request`, or a response with status 400 or 413 that names its defect. */
export async function parseChatRequest(request: Request): Promise<ChatRequest | Response> {
  const refuse = (message: string): Response => new Response(message, { status: 400 });
  const body = await json(readChunks(request)).catch((error: unknown) =>
    error instanceof RangeError ? error : undefined,
  );
  if (body instanceof RangeError) return new Response(body.message, { status: 413 });
  if (typeof body !== 'object' || body === null)
    return refuse('The request body must be a JSON object with `id` and `messages`.');
  const { id, messages } = body as Record<string, unknown>;
  if (typeof id !== 'string' || id === '' || id.length > MAX_CHAT_ID_LENGTH) {
    const received = typeof id === 'string' ? `${id.length} characters` : typeof id;
    return refuse(
      `\`id\` must be a string of 1 to ${MAX_CHAT_ID_LENGTH} characters; received ${received}.`,
    );
  }
  const validated = await safeValidateUIMessages({ messages });
  if (!validated.success)
    return refuse('`messages` must be a non-empty array of UI messages, as `useChat` sends it.');
  return { id, messages: messages as unknown[] };
}

/**
 * Returns a response with status 400 if the SDK found a part that does not match its tool's schema.
 * @throws `error`, if it has another cause.
 */
export function refuseInvalidPart(error: unknown): Response {
  const field = TypeValidationError.isInstance(error) ? error.context?.field : undefined;
  if (!field?.startsWith('messages[')) throw error;
  const message = `\`messages\` must be valid for the agent's tools; \`${field}\` is not.`;
  return new Response(message, { status: 400 });
}
