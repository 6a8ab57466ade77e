import type { Model, ModelRequest, ModelResponse } from '@openai/agents';
import { assistantMessage, functionCall, ScriptedModel } from '@openai/agents/testing';
import { formatOutput } from '@guarded-agents/gate-enforcement/internal';

export type Output = ModelResponse['output'];

export const OPEN_SCHEMA = {
  type: 'object',
  properties: {},
  required: [] as never[],
  additionalProperties: true,
} as const;

/** A model with no state of its own, so that it serves concurrent and resumed runs. */
export function createStatelessModel(
  respond: (request: ModelRequest) => Output | ModelResponse | Promise<Output>,
): Model {
  return {
    getResponse: async (request) =>
      new ScriptedModel([await respond(request)]).getResponse(request),
    async *getStreamedResponse(request) {
      yield* new ScriptedModel([await respond(request)]).getStreamedResponse(request);
    },
  };
}

/** Gives each turn's output in order, by what the history shows, and then says "done". */
export function createScriptedModel(...turns: Output[]): Model & { requests: ModelRequest[] } {
  const requests: ModelRequest[] = [];
  const model = createStatelessModel((request) => {
    requests.push(request);
    const seen = new Set((request.input as Output).map(getItemId));
    return (
      turns.find((turn) => !turn.some((item) => seen.has(getItemId(item)))) ?? [
        assistantMessage('done'),
      ]
    );
  });
  return { ...model, requests };
}

const getItemId = (item: Output[number]): unknown =>
  'callId' in item ? item.callId : (item.id ?? item);

export function createCall(
  name: string,
  args: string | Record<string, unknown> = {},
  callId = `call-${name}`,
) {
  return functionCall(name, args, { callId });
}

/** The text of each result that the model last got, by call id. */
export function getReceivedResults({
  requests,
}: {
  requests: ModelRequest[];
}): Record<string, string> {
  const items = (requests.at(-1)?.input ?? []) as Output;
  return Object.fromEntries(
    items.flatMap((item) =>
      'output' in item && 'callId' in item ? [[item.callId, formatOutput(item.output)]] : [],
    ),
  );
}
