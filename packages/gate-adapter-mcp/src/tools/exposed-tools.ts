import { hash } from 'node:crypto';
import { toFields, type Fields } from '../protocol/messages.ts';

/** Model APIs reject a longer tool name, so clients drop the tool. */
export const MAX_NAME_LENGTH = 64;
const DIGEST_LENGTH = 8;

/** The client's name for a tool. A composed name that is too long is truncated, and ends in a digest. */
export function getExposedName(prefix: string, name: string): string {
  const composed = prefix + name;
  if (!prefix || composed.length <= MAX_NAME_LENGTH) return composed;
  const digest = hash('sha256', composed).slice(0, DIGEST_LENGTH);
  return `${composed.slice(0, MAX_NAME_LENGTH - DIGEST_LENGTH - 1)}_${digest}`;
}

/** The client's definition of a tool. The SDK's client rejects a whole list for one schema without `type: "object"`. */
export function toExposedTool(prefix: string, tool: Fields): Fields {
  const inputSchema = toFields(tool.inputSchema);
  const exposed: Record<string, unknown> = {
    ...tool,
    name: getExposedName(prefix, tool.name as string),
    inputSchema: inputSchema.type === 'object' ? inputSchema : { ...inputSchema, type: 'object' },
  };
  if (toFields(tool.outputSchema).type !== 'object') delete exposed.outputSchema;
  return exposed;
}
