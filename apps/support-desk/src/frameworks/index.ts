import type { Framework } from './framework.ts';

export const FRAMEWORKS: readonly Framework[] = [
  { name: 'openai', title: 'OpenAI Agents SDK', load: () => import('./openai.ts') },
  { name: 'langchain', title: 'LangChain', load: () => import('./langchain.ts') },
  { name: 'ai-sdk', title: 'Vercel AI SDK', load: () => import('./ai-sdk.ts') },
  { name: 'mastra', title: 'Mastra', load: () => import('./mastra.ts') },
];
