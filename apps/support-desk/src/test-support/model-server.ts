import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';

/** A loopback mock of OpenAI's Responses API. Each of `replies` is a call or a text, in order. */
export async function startModelServer(replies) {
  const requests = [];
  const turns = replies.map((reply, index) =>
    typeof reply === 'string'
      ? {
          type: 'message',
          id: `msg_${index}`,
          role: 'assistant',
          content: [{ type: 'output_text', text: reply, annotations: [] }],
        }
      : {
          type: 'function_call',
          id: `fc_${index}`,
          call_id: `call_${index}`,
          name: reply.name,
          arguments: JSON.stringify(reply.args),
        },
  );
  async function handleRequest(request, response) {
    const body = await text(request);
    const output = [{ ...turns[requests.length], status: 'completed' }];
    requests.push({ key: request.headers.authorization, body });
    response.setHeader('content-type', 'application/json');
    response.end(
      JSON.stringify({
        id: `resp_${requests.length}`,
        object: 'response',
        created_at: 1,
        status: 'completed',
        model: JSON.parse(body).model,
        output,
        usage: { input_tokens: 1, output_tokens: 1, total_tokens: 2 },
      }),
    );
  }
  const server = createServer((request, response) => void handleRequest(request, response));
  server.listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => void server.close());
  const env = {
    OPENAI_API_KEY: 'test-key',
    OPENAI_BASE_URL: `http://127.0.0.1:${server.address().port}/v1`,
  };
  return { requests, env };
}
