import { createTool } from '@mastra/core/tools';
import { MCPServer } from '@mastra/mcp';
import { z } from 'zod';

const createNoteTool = (id) =>
  createTool({ id, description: id, inputSchema: z.object({}), execute: async () => `${id} ran` });
const tools = { read: createNoteTool('read'), erase: createNoteTool('erase') };
await new MCPServer({ name: 'notes', version: '1', tools }).startStdio();
