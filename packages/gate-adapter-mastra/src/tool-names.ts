import { AdapterError, qualifyToolName } from '@guarded-agents/gate-enforcement';

/** Adds the policy name of each MCP tool in `tools` to `names`, under the tool's id. */
export function addMcpNames(names: Map<string, string>, tools: object): void {
  for (const tool of Object.values(tools)) {
    const { id, mcpMetadata } = (tool ?? {}) as {
      id?: string;
      mcpMetadata?: { serverName: string };
    };
    if (!id || !mcpMetadata) continue;
    const { serverName } = mcpMetadata;
    const prefixLength = id.startsWith(`${serverName}_`) ? serverName.length + 1 : 0;
    const name = qualifyToolName(serverName, id.slice(prefixLength));
    if (names.getOrInsert(id, name) !== name)
      throw new AdapterError(
        `The MCP tools "${name}" and "${names.get(id)}" share the id "${id}".`,
      );
  }
}
