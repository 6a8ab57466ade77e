import { isObject } from './graph.ts';

export const PROVIDER_REASON = "the model's provider runs it";

// The keys and types by which LangChain, OpenAI, Anthropic, Gemini and Bedrock mark a local tool.
const LOCAL_KEY = /^(invoke|schema|function|parameters|input_schema|toolSpec|cachePoint)$/;
// `object` is a JSON Schema, as `withStructuredOutput` passes it.
const LOCAL_TYPE =
  /^(function|custom|bash|text_editor|memory|computer|local_shell|apply_patch)(_|$)|^object$/;
// Request parameters that list provider tools, that enable one, and that contain more parameters.
const LIST_KEY = /^(tools|mcp_?servers|data_?sources)$/i;
const SWITCH_KEY = /^(web_?search(_?options)?|search_?parameters|enable_?search|plugins)$/i;
const NESTED_KEY =
  /^(defaultOptions|(model|invocation)?_?kwargs|extra_?body|additionalModelRequestFields)$/i;

/** Returns the name of a tool that the provider runs. A definition of unknown shape counts as one. */
export function getProviderToolName(definition: unknown): string | undefined {
  if (!isObject(definition)) return String(definition);
  const { type, name, server_label: serverLabel, environment } = definition;
  const keys = Object.keys(definition);
  if ('invoke' in definition) return undefined;
  // Gemini lists its own tools beside the local ones, in one object.
  if ('functionDeclarations' in definition)
    return keys.find((key) => key !== 'functionDeclarations');
  const isLocal =
    typeof type === 'string'
      ? LOCAL_TYPE.test(type) ||
        (type === 'shell' && (!isObject(environment) || environment.type === 'local'))
      : keys.some((key) => LOCAL_KEY.test(key));
  return isLocal
    ? undefined
    : [name, serverLabel, type, keys[0]].find((label) => typeof label === 'string');
}

/** Lists the provider tools that the fields of a model, or the options of a request, enable. */
export function* listProviderTools(settings: unknown): Generator<string> {
  if (!isObject(settings)) return;
  for (const [key, value] of Object.entries(settings)) {
    if (!value) continue;
    if (NESTED_KEY.test(key)) yield* listProviderTools(value);
    else if (LIST_KEY.test(key))
      yield* [value].flat().flatMap((tool) => getProviderToolName(tool) ?? []);
    else if (SWITCH_KEY.test(key) && [value].flat().length > 0) yield key;
  }
}
