import type { ToolAction } from '@guarded-agents/gate-core';
import { isPlainObject } from '@guarded-agents/gate-core/internal';
import {
  addEditNotice,
  formatEditNotice,
  parseWithToolSchema,
  type CallRequest,
} from '@guarded-agents/gate-enforcement';
import { asSchema, type Tool, type ToolResultPart } from 'ai';

type ModelOutput = ToolResultPart['output'];

/**
 * Creates the `parseEdit` of a call whose `input` is an object.
 * @param tool - If it is not known yet, the edit is parsed when the call executes.
 */
export function createEditParser(tool: Tool | undefined, input: unknown): CallRequest['parseEdit'] {
  if (!isPlainObject(input)) return undefined;
  return async (toolArgs) => {
    if (!tool?.inputSchema) return toolArgs;
    const schema = asSchema(tool.inputSchema);
    const parsed = await schema.validate?.(toolArgs);
    // The SDK validates nothing for a plain JSON Schema, as MCP tools have.
    if (!parsed) return parseWithToolSchema(await schema.jsonSchema, toolArgs);
    if (!parsed.success) throw parsed.error;
    return parsed.value;
  };
}

/** Adds the notice of an edit to what `toModelOutput` returned. */
export function addModelOutputNotice(output: ModelOutput, action: ToolAction): ModelOutput {
  if (!action.isEdited || !('value' in output)) return output;
  if (output.type !== 'content')
    return { ...output, value: addEditNotice(output.value, action) } as ModelOutput;
  return { ...output, value: [{ type: 'text', text: formatEditNotice(action) }, ...output.value] };
}
