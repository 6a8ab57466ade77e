import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';

export interface ScriptedCall {
  readonly name: string;
  readonly input: object | string;
}

type StreamEvent = Record<string, unknown>;

function createAnthropicEvents(call: ScriptedCall | undefined, id: string): StreamEvent[] {
  const usage = { input_tokens: 1, output_tokens: 1 };
  const message = { id, type: 'message', role: 'assistant', model: 'mock', content: [], usage };
  const block = call
    ? { type: 'tool_use', id, name: call.name, input: {} }
    : { type: 'text', text: '' };
  const delta = call
    ? { type: 'input_json_delta', partial_json: JSON.stringify(call.input) }
    : { type: 'text_delta', text: 'Done.' };
  return [
    { type: 'message_start', message },
    { type: 'content_block_start', index: 0, content_block: block },
    { type: 'content_block_delta', index: 0, delta },
    { type: 'content_block_stop', index: 0 },
    { type: 'message_delta', delta: { stop_reason: call ? 'tool_use' : 'end_turn' }, usage },
    { type: 'message_stop' },
  ];
}

function createResponsesItem(call: ScriptedCall | undefined, id: string): object {
  if (!call)
    return {
      type: 'message',
      role: 'assistant',
      id,
      content: [{ type: 'output_text', text: 'Done.' }],
    };
  const { name, input } = call;
  return typeof input === 'string'
    ? { type: 'custom_tool_call', call_id: id, name, input }
    : { type: 'function_call', call_id: id, name, arguments: JSON.stringify(input) };
}

function createStreamEvents(
  path: string,
  call: ScriptedCall | undefined,
  id: string,
): StreamEvent[] {
  if (path.includes('/messages')) return createAnthropicEvents(call, id);
  if (path.includes('/responses'))
    return [
      { type: 'response.created', response: { id } },
      { type: 'response.output_item.done', item: createResponsesItem(call, id) },
      { type: 'response.completed', response: { id } },
    ];
  const part = call ? { functionCall: { name: call.name, args: call.input } } : { text: 'Done.' };
  return [{ candidates: [{ content: { role: 'model', parts: [part] }, finishReason: 'STOP' }] }];
}

/** Serves the streaming APIs of Anthropic, OpenAI and Gemini on loopback, with one call a turn. */
export async function startMockModel(calls: readonly ScriptedCall[]) {
  const requestBodies: string[] = [];
  const server = createServer((request, response) => {
    void text(request).then((body) => {
      const { tools = [] } = JSON.parse(body || '{}') as { tools?: unknown[] };
      // A request without tools is one of the client's own, such as for a title.
      if (tools.length === 0) return void response.writeHead(400).end('{}');
      const index = requestBodies.push(body) - 1;
      response.writeHead(200, { 'Content-Type': 'text/event-stream' });
      for (const event of createStreamEvents(request.url ?? '', calls[index], `call_${index}`)) {
        const name = typeof event.type === 'string' ? `event: ${event.type}\n` : '';
        response.write(`${name}data: ${JSON.stringify(event)}\n\n`);
      }
      response.end();
    });
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    requestBodies,
    [Symbol.dispose]() {
      server.close().closeAllConnections();
    },
  };
}
