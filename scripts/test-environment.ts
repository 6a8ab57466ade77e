import { join } from 'node:path';

/** Keeps tests and their child processes from exporting traces or writing to the home directory. */
export const testEnvironment = {
  MASTRA_TELEMETRY_DISABLED: '1',
  OPENAI_AGENTS_DISABLE_TRACING: '1',
  LANGSMITH_TRACING: 'false',
  // A child process otherwise strips the types of hundreds of files at each start.
  NODE_COMPILE_CACHE: join(import.meta.dirname, '../node_modules/.cache/node'),
  XDG_STATE_HOME: join(import.meta.dirname, '../node_modules/.cache/state'),
};
