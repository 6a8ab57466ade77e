import { buffer } from 'node:stream/consumers';
import { isDeepEqual, isPlainObject } from '@guarded-agents/gate-core/internal';
import type { DescribedTool } from '@guarded-agents/gate-enforcement';
import { z } from 'zod';
import { UsageError } from '../program/usage-error.ts';
import { openInputStream } from './input-stream.ts';
import { createTextDecoder } from './text-decoder.ts';

const object = z.record(z.string(), z.unknown()).nullish();
const tool = z.object({
  name: z.string().min(1),
  description: z.string().nullish(),
  parameters: object,
  inputSchema: object,
  input_schema: object,
  annotations: object,
  kind: z.enum(['handoff', 'agent']).optional().catch(undefined),
});

/** Reads what `describeTools` gives, or a list in the form of MCP, OpenAI or Anthropic. */
export async function readToolList(file: string, signal: AbortSignal): Promise<DescribedTool[]> {
  let value: unknown;
  try {
    const bytes = await buffer(openInputStream(file, signal));
    value = JSON.parse(createTextDecoder(bytes).decode(bytes).trim());
  } catch (error) {
    throw new UsageError(`${file} cannot be read as JSON: ${(error as Error).message}`);
  }
  return parseToolList(value, file);
}

/** `source` names where the list came from, for messages. */
export function parseToolList(value: unknown, source: string): DescribedTool[] {
  const list = isPlainObject(value) ? value.tools : value;
  if (isDeepEqual(value, {}))
    throw new UsageError(
      `${source} holds {}, the JSON of a promise. Write "await describeTools(agent)".`,
    );
  if (!Array.isArray(list) || list.length === 0)
    throw new UsageError(`${source} must hold a list of { name, description, parameters }.`);
  const names = new Set<string>();
  return list.map((item: unknown, index) => {
    const createToolError = (message: string): Error =>
      new UsageError(`${source}: tool ${index + 1}: ${message}`);
    const { data, error } = tool.safeParse(isPlainObject(item) ? (item.function ?? item) : item);
    if (!data) {
      const [issue] = error.issues;
      throw createToolError([...(issue?.path ?? []), issue?.message].join(': '));
    }
    if (names.has(data.name)) throw createToolError(`"${data.name}" is listed twice.`);
    names.add(data.name);
    return {
      name: data.name,
      description: data.description ?? '',
      parameters: data.parameters ?? data.inputSchema ?? data.input_schema ?? {},
      annotations: data.annotations ?? undefined,
      kind: data.kind,
    } as DescribedTool;
  });
}
