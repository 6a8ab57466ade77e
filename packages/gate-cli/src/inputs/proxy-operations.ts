/** The MCP proxy decides reading a resource and getting a prompt as reads with these names. */
export const PROXY_OPERATIONS: readonly string[] = ['resources.read', 'prompts.get'];

export const isProxyOperation = (toolName: string): boolean =>
  PROXY_OPERATIONS.includes(toolName.slice(toolName.indexOf('/') + 1));
