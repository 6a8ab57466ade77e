// The tools that the official suite's scenarios call by name.
import { setTimeout as sleep } from 'node:timers/promises';
import { inputRequired, type ServerContext } from '@modelcontextprotocol/server';

type ToolHandler = (request: ServerContext['mcpReq']) => object | Promise<object>;

const STEP_DELAY_MS = 50;
const STRING = { type: 'string' };
const OPTIONS = ['a', 'b'].map((value) => ({ const: value, title: value }));
const UNTITLED_ENUM = { ...STRING, enum: ['option1', 'option2'] };

export const IMAGE = { type: 'image', data: 'iVBORw0KGgo=', mimeType: 'image/png' };
export const createText = (text: string) => ({ type: 'text', text });
export const createResource = (uri = 'test://embedded-resource') => ({
  type: 'resource',
  resource: { uri, mimeType: 'text/plain', text: 'Text.' },
});
export const createSchema = (properties = {}) => ({ type: 'object' as const, properties });
const createElicitation = (properties: object) => ({
  method: 'elicitation/create',
  params: { message: 'Enter a value.', requestedSchema: createSchema(properties) },
});

export const ELICITATION = createElicitation({ name: STRING });
const ROOTS = { method: 'roots/list', params: {} };
const SAMPLING = {
  method: 'sampling/createMessage',
  params: { messages: [{ role: 'user', content: createText('A question.') }], maxTokens: 100 },
};
const SUCCESS = { content: [createText('state-ok')] };

export const requireInput = (inputRequests: object, requestState?: string): object =>
  inputRequired({ inputRequests: inputRequests as never, requestState });

/** Creates a tool that completes once it has every input. */
const createInputTool =
  (inputRequests: object, requestState?: string): ToolHandler =>
  ({ inputResponses }) =>
    Object.keys(inputRequests).every((key) => inputResponses?.[key])
      ? SUCCESS
      : requireInput(inputRequests, requestState);

async function sendLogMessages({ log }: ServerContext['mcpReq']): Promise<object> {
  for (const step of [1, 2, 3]) {
    await log('info', `Step ${step}.`);
    await sleep(STEP_DELAY_MS);
  }
  return SUCCESS;
}

export const TOOLS: Record<string, ToolHandler> = {
  test_simple_text: () => SUCCESS,
  test_image_content: () => ({ content: [IMAGE] }),
  test_audio_content: () => ({
    content: [{ type: 'audio', data: 'UklGRg==', mimeType: 'audio/wav' }],
  }),
  test_embedded_resource: () => ({ content: [createResource()] }),
  test_multiple_content_types: () => ({ content: [createText('Text.'), IMAGE, createResource()] }),
  test_error_handling: () => ({ content: [createText('An error.')], isError: true }),
  test_tool_with_logging: sendLogMessages,
  test_logging_tool: sendLogMessages,
  async test_tool_with_progress({ _meta: { progressToken } = {}, notify }) {
    for (const progress of progressToken === undefined ? [] : [0, 50, 100]) {
      await notify({
        method: 'notifications/progress',
        params: { progressToken, progress, total: 100 },
      });
      await sleep(STEP_DELAY_MS);
    }
    return SUCCESS;
  },
  test_sampling: createInputTool({ answer: SAMPLING }),
  test_missing_capability: createInputTool({ answer: SAMPLING }),
  test_streaming_elicitation: createInputTool({ answer: ELICITATION }),
  test_elicitation: createInputTool({
    answer: createElicitation({ username: STRING, email: STRING }),
  }),
  test_elicitation_sep1034_defaults: createInputTool({
    answer: createElicitation({
      name: { ...STRING, default: 'John Doe' },
      age: { type: 'integer', default: 30 },
      score: { type: 'number', default: 95.5 },
      status: { ...STRING, enum: ['active', 'inactive', 'pending'], default: 'active' },
      verified: { type: 'boolean', default: true },
    }),
  }),
  test_elicitation_sep1330_enums: createInputTool({
    answer: createElicitation({
      untitledSingle: UNTITLED_ENUM,
      titledSingle: { ...STRING, oneOf: OPTIONS },
      legacyEnum: { ...UNTITLED_ENUM, enumNames: ['One', 'Two'] },
      untitledMulti: { type: 'array', items: UNTITLED_ENUM },
      titledMulti: { type: 'array', items: { anyOf: OPTIONS } },
    }),
  }),
  test_input_required_result_elicitation: createInputTool({ user_name: ELICITATION }),
  test_input_required_result_sampling: createInputTool({ capital_question: SAMPLING }),
  test_input_required_result_list_roots: createInputTool({ client_roots: ROOTS }),
  test_input_required_result_capabilities: createInputTool({ answer: SAMPLING }),
  test_input_required_result_request_state: createInputTool({ confirm: ELICITATION }, 'state'),
  test_input_required_result_tampered_state: createInputTool({ confirm: ELICITATION }, 'state'),
  test_input_required_result_multiple_inputs: createInputTool(
    { user_name: ELICITATION, greeting: SAMPLING, client_roots: ROOTS },
    'state',
  ),
  test_input_required_result_multi_round({ requestState }) {
    const round = Number(requestState() ?? 0) + 1;
    return round > 2 ? SUCCESS : requireInput({ [`step${round}`]: ELICITATION }, String(round));
  },
  test_custom_header: () => SUCCESS,
  json_schema_2020_12_tool: () => SUCCESS,
};

export const SCHEMAS: Record<string, ReturnType<typeof createSchema> & Record<string, unknown>> = {
  test_custom_header: createSchema({ region: { ...STRING, 'x-mcp-header': 'Region' } }),
  json_schema_2020_12_tool: {
    $schema: 'https://json-schema.org/draft/2020-12/schema',
    ...createSchema({ name: STRING, address: { $ref: '#/$defs/address' } }),
    $defs: {
      address: { $anchor: 'addressDef', ...createSchema({ street: STRING, city: STRING }) },
    },
    allOf: [{ anyOf: [{ required: ['phone'] }, { required: ['email'] }] }],
    if: { required: ['name'] },
    // oxlint-disable-next-line unicorn/no-thenable
    then: { required: ['phone'] },
    else: { required: ['email'] },
    additionalProperties: false,
  },
};
