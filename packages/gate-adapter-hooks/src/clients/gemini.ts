import { homedir } from 'node:os';
import { join } from 'node:path';
import { qualifyToolName } from '@guarded-agents/gate-enforcement';
import type { HookClient } from '../hook-client.ts';
import {
  createFieldError,
  getObject,
  getOptionalString,
  getString,
  toAbsolutePath,
} from '../hook-input.ts';
import { resolveGeminiEditPath, resolveGeminiPath } from './gemini-paths.ts';
import { createPromptItem } from './prompt-items.ts';
import {
  createCall,
  EDIT_KEYS,
  mapCall,
  mapFileTool,
  mapPlanTools,
  mapShellTool,
  mapToolName,
  type ToolMapper,
} from './tool-mapping.ts';

// Gemini CLI appends the files that a prompt names with "@" after this line.
const REFERENCED_FILES_MARKER = '--- Content from referenced files ---';

const TOOLS: Record<string, ToolMapper> = {
  run_shell_command: mapShellTool('shell', 'dir_path'),
  read_file: mapFileTool('read', 'file_path', {}, resolveGeminiPath),
  read_many_files(toolInput, cwd) {
    const { include } = toolInput;
    if (!Array.isArray(include) || !include.every((item) => typeof item === 'string'))
      throw createFieldError('include', 'an array of strings', include);
    const path = include.map((item) => toAbsolutePath(item.replaceAll('\\', '/'), cwd));
    return createCall('read', toolInput, { path }, ['include']);
  },
  list_directory: mapFileTool('search', 'dir_path'),
  glob: mapFileTool('search', 'dir_path', { glob: 'pattern' }, resolveGeminiPath),
  grep_search: mapFileTool('search', 'dir_path', { glob: 'include_pattern' }, resolveGeminiPath),
  write_file: mapFileTool('write', 'file_path', {}, resolveGeminiPath),
  replace: mapFileTool('edit', 'file_path', EDIT_KEYS, resolveGeminiEditPath),
  web_fetch(toolInput) {
    // The client fetches each word of `prompt` that contains "://".
    const words = getOptionalString(toolInput, 'prompt')?.split(/\s+/) ?? [];
    const url = words
      .filter((word) => word.includes('://'))
      .concat(getOptionalString(toolInput, 'url') ?? []);
    return createCall('fetch', toolInput, { url });
  },
  google_web_search: mapToolName('web_search'),
  activate_skill: mapToolName('skill'),
  invoke_agent: mapToolName('agent'),
  ...mapPlanTools([
    'ask_user',
    'complete_task',
    'enter_plan_mode',
    'exit_plan_mode',
    'get_internal_docs',
    'list_background_processes',
    'read_background_output',
    'update_topic',
    'write_todos',
  ]),
};

export const gemini: HookClient = {
  events: {
    BeforeAgent: 'prompt',
    BeforeTool: 'call',
    AfterTool: 'result',
    AfterAgent: 'stop',
  },
  parsePrompt(input) {
    const [typed = '', ...files] = getString(input, 'prompt').split(REFERENCED_FILES_MARKER);
    const origin = 'a file that the prompt references';
    return [
      createPromptItem(typed, true),
      ...files.map((text) => ({ role: 'outsider', text, origin }) as const),
    ];
  },
  parseCall(input, cwd) {
    if (input.mcp_context == null) return mapCall(TOOLS, input, cwd);
    const context = getObject(input, 'mcp_context');
    const name = qualifyToolName(
      getString(context, 'server_name'),
      getString(context, 'tool_name'),
    );
    return createCall(name, getObject(input, 'tool_input'));
  },
  parseOutcome(input) {
    const { llmContent, error } = getObject(input, 'tool_response');
    return error == null ? { result: llmContent } : { result: { llmContent, error }, failed: true };
  },
  formatDenial: (_type, { reason, userMessage: systemMessage }) => ({
    decision: 'deny',
    reason,
    systemMessage,
  }),
  formatQuestion: (reason) => ({ decision: 'ask', reason, systemMessage: reason }),
  settings: {
    getUserPath: () => join(process.env.GEMINI_CLI_HOME || homedir(), '.gemini', 'settings.json'),
    projectPath: join('.gemini', 'settings.json'),
    allowsComments: true,
    createHookOptions: (timeoutSeconds) => ({ name: 'gate', timeout: timeoutSeconds * 1000 }),
  },
};
