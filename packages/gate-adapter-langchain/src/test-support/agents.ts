import { END, MessagesAnnotation, START, StateGraph } from '@langchain/langgraph';
import { createReactAgent, ToolNode, toolsCondition } from '@langchain/langgraph/prebuilt';
import { createAgent } from 'langchain';

/** A model and one node that runs its calls. */
export function createLoopGraph({
  model,
  tools = [],
  node = new ToolNode(tools),
  nodeOptions,
  ...compile
}) {
  const bound = model.bindTools(tools);
  return new StateGraph(MessagesAnnotation)
    .addNode('model', async ({ messages }) => ({ messages: [await bound.invoke(messages)] }))
    .addNode('tools', node, nodeOptions)
    .addEdge(START, 'model')
    .addConditionalEdges('model', toolsCondition, ['tools', END])
    .addEdge('tools', 'model')
    .compile(compile);
}

const createReactFactory =
  (version) =>
  ({ model, ...options }) =>
    createReactAgent({ llm: model, version, ...options });

/** Each way to build an agent from `{ model, tools, name?, checkpointer? }`. */
export const AGENT_FACTORIES = {
  createAgent: (options) => createAgent(options),
  'createAgent v1': (options) => createAgent({ ...options, version: 'v1' }),
  createReactAgent: createReactFactory('v1'),
  'createReactAgent v2': createReactFactory('v2'),
  StateGraph: createLoopGraph,
};
