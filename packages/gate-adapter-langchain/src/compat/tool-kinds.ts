import {
  DynamicStructuredTool,
  DynamicTool,
  StructuredTool,
  Tool as StringTool,
} from '@langchain/core/tools';
import type { Runnable } from '@langchain/core/runnables';
import { isObject, type GraphConfig } from './graph.ts';

/** A `StructuredTool`, or the result of `Runnable.asTool()`. */
export interface Tool {
  readonly name: string;
  readonly description?: string;
  readonly schema?: unknown;
  readonly responseFormat?: string;
  readonly metadata?: Record<string, unknown>;
}

/** The sequence inside `asTool()`: a step that parses the arguments, then the tool handler. */
export interface ToolBinding {
  readonly config: { readonly runName: string };
  readonly bound: { readonly first?: { readonly config?: GraphConfig }; last: Runnable };
}

// By identity for this copy of LangChain, whose names a bundler may change, and by name for others.
const DYNAMIC = [DynamicTool, DynamicStructuredTool, 'DynamicTool', 'DynamicStructuredTool'];
const FRAMEWORK = [...DYNAMIC, StructuredTool, StringTool, 'StructuredTool', 'Tool'];

export const isStructuredTool = (value: object): value is Tool =>
  ['_call', 'call', 'lc_runnable', 'returnDirect'].every((member) => member in value);

export function isToolBinding(value: object): value is ToolBinding {
  const { config, bound } = value as Partial<ToolBinding>;
  const name = config?.runName;
  return name !== undefined && bound?.first?.config?.runName === `${name}:parse_input`;
}

/** Returns the sequence inside `tool` if `asTool()` created it. */
export function getToolBinding(tool: object): ToolBinding | undefined {
  const bound: unknown = Reflect.get(tool, 'bound');
  return 'schema' in tool && isObject(bound) && isToolBinding(bound) ? bound : undefined;
}

/** `@langchain/mcp-adapters` marks its tools in no other way. */
export const isMcpTool = ({ responseFormat, metadata = {} }: Tool): boolean =>
  responseFormat === 'content_and_artifact' && 'annotations' in metadata;

/** Names the method that is the tool handler. `func` also covers calls that skip `_call`. */
export const getHandlerName = (tool: Tool): 'func' | '_call' =>
  isDefinedBy(DYNAMIC, tool, '_call') ? 'func' : '_call';

/** Names an entry point that `tool` overrides, and that may therefore bypass its handler. */
export const findOverriddenMethod = (tool: Tool): string | undefined =>
  ['invoke', 'call'].find((method) => !isDefinedBy(FRAMEWORK, tool, method));

/** Lists the objects in the prototype chain of `target` that define `method`, nearest first. */
export function listMethodOwners(target: object | null, method: string): object[] {
  if (!target) return [];
  const inherited = listMethodOwners(Reflect.getPrototypeOf(target), method);
  return Object.hasOwn(target, method) ? [target, ...inherited] : inherited;
}

function isDefinedBy(classes: readonly unknown[], tool: Tool, method: string): boolean {
  const [owner = tool] = listMethodOwners(tool, method);
  const { constructor } = owner;
  const isOtherCopy = !(tool instanceof StructuredTool) && classes.includes(constructor.name);
  return owner !== tool && (classes.includes(constructor) || isOtherCopy);
}
