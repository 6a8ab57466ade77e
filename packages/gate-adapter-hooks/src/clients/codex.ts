import { homedir } from 'node:os';
import { join } from 'node:path';
import type { HookClient } from '../hook-client.ts';
import { getString, toAbsolutePath } from '../hook-input.ts';
import { formatPermission } from './claude-code.ts';
import { createPromptItem } from './prompt-items.ts';
import {
  createCall,
  mapCall,
  mapFileTool,
  mapPlanTools,
  mapResourceRead,
  mapShellTool,
  mapToolName,
  type ToolMapper,
} from './tool-mapping.ts';

// Codex trims a header with Rust's `trim`, which also removes U+0085.
const PATCH_HEADER = /^[\s\u0085]*\*\*\* (?:(?:Add|Update|Delete) File|Move to): (.*[^\s\u0085])/s;

/** Lists each file that a patch adds, updates, deletes or moves a file to. */
function listPatchPaths(patch: string, cwd: string): string[] {
  const paths = patch.split('\n').flatMap((line) => PATCH_HEADER.exec(line)?.[1] ?? []);
  if (paths.length === 0)
    throw new TypeError('The patch names no file; expected a line such as "*** Add File: PATH".');
  return [...new Set(paths.map((path) => toAbsolutePath(path, cwd)))];
}

const TOOLS: Record<string, ToolMapper> = {
  Bash: mapShellTool('shell'),
  apply_patch(toolInput, cwd) {
    const patch = getString(toolInput, 'command');
    return createCall('edit', toolInput, { path: listPatchPaths(patch, cwd), patch }, ['command']);
  },
  view_image: mapFileTool('read', 'path'),
  read_mcp_resource: mapResourceRead,
  spawn_agent: mapToolName('agent'),
  ...mapPlanTools([
    'close_agent',
    'list_agent_models',
    'request_user_input',
    'tool_search',
    'update_plan',
    'wait_agent',
  ]),
};

export const codex: HookClient = {
  events: { UserPromptSubmit: 'prompt', PreToolUse: 'call', PostToolUse: 'result' },
  parsePrompt: (input) => [createPromptItem(getString(input, 'prompt'), input.agent_id == null)],
  parseCall: (input, cwd) => mapCall(TOOLS, input, cwd),
  parseOutcome: (input) => ({ result: input.tool_response }),
  formatDenial: (type, { reason, userMessage: systemMessage }) =>
    type === 'call'
      ? { ...formatPermission('deny', reason), systemMessage }
      : { decision: 'block', reason },
  // Codex treats "ask" as a failed hook.
  formatQuestion: () => undefined,
  settings: {
    getUserPath: () => join(process.env.CODEX_HOME || join(homedir(), '.codex'), 'hooks.json'),
    projectPath: join('.codex', 'hooks.json'),
    createHookOptions: (timeout) => ({ timeout, onFailure: 'block' }),
  },
};
