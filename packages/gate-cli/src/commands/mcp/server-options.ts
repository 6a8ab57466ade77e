import { UsageError } from '../../program/usage-error.ts';

/** The ways to name MCP servers, besides `-- COMMAND`. */
export const serverOptions = {
  url: { value: 'URL', help: 'A Streamable HTTP server' },
  header: {
    value: 'LINE',
    multiple: true,
    help: 'A header for --url, as "Name: value". ${NAME} is read from the environment',
  },
  config: { value: 'FILE', help: "Several servers, from a client's mcpServers file" },
  'start-timeout': {
    value: 'SECONDS',
    help: 'How long a server has to start, and to answer a list (default: 25)',
  },
} as const;

export function parseSeconds(option: string, text: string | undefined): number | undefined {
  if (text === undefined) return undefined;
  if (/^\d{1,6}(\.\d+)?$/.test(text) && Number(text) > 0) return Number(text);
  throw new UsageError(
    `--${option} takes a number of seconds from above 0 to 999999, and got "${text}".`,
  );
}
