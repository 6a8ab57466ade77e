// The framework that this example adapts. A real adapter imports its own, as a peer dependency.

export interface Call {
  id: string;
  name: string;
  arguments: string;
}

export type Message =
  | { role: 'user'; text: string }
  | { role: 'assistant'; text: string; calls: readonly Call[] }
  | { role: 'tool'; callId: string; text: string };

// #region shapes
export interface Tool {
  name: string;
  parse(input: unknown): unknown;
  execute(args: unknown, callId: string): Promise<string>;
}

export interface Agent {
  tools: readonly Tool[];
  model(messages: readonly Message[]): Promise<{ text: string; calls: readonly Call[] }>;
}
// #endregion

/** Appends to `messages` until the model makes no call, or `stop` says so. */
export async function runAgent(
  agent: Agent,
  messages: Message[],
  { signal, stop }: { signal?: AbortSignal; stop?: () => boolean } = {},
): Promise<{ text: string }> {
  for (;;) {
    signal?.throwIfAborted();
    const { text, calls } = await agent.model(messages);
    const results = await Promise.all(calls.map((call) => executeCall(agent, call)));
    messages.push({ role: 'assistant', text, calls }, ...results);
    if (calls.length === 0 || stop?.()) return { text };
  }
}

async function executeCall({ tools }: Agent, call: Call): Promise<Message> {
  try {
    const tool = tools.find(({ name }) => name === call.name);
    if (!tool) throw new Error(`There is no tool "${call.name}".`);
    const text = await tool.execute(tool.parse(JSON.parse(call.arguments)), call.id);
    return { role: 'tool', callId: call.id, text };
  } catch (error) {
    return { role: 'tool', callId: call.id, text: String(error) };
  }
}
