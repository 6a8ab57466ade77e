import { homedir } from 'node:os';
import { join } from 'node:path';
import { isPlainObject } from '@guarded-agents/gate-core/internal';
import type { HookClient, HookInput, HookOutput } from '../hook-client.ts';
import { getObject, getOptionalString, getString } from '../hook-input.ts';
import { createPromptItem } from './prompt-items.ts';
import {
  createCall,
  EDIT_KEYS,
  mapCall,
  mapFileTool,
  mapPlanTools,
  mapResourceRead,
  mapShellTool,
  mapToolName,
  type ToolMapper,
} from './tool-mapping.ts';

const mapShell = mapShellTool('shell');

const TOOLS: Record<string, ToolMapper> = {
  Bash: mapShell,
  // With `ws`, Monitor opens a WebSocket.
  Monitor: (toolInput, cwd) =>
    toolInput.ws == null ? mapShell(toolInput, cwd) : createCall('Monitor', toolInput),
  PowerShell: mapShellTool('powershell'),
  Read: mapFileTool('read', 'file_path'),
  Glob: mapFileTool('search', 'path', { glob: 'pattern' }),
  Grep: mapFileTool('search', 'path'),
  Write: mapFileTool('write', 'file_path'),
  Edit: mapFileTool('edit', 'file_path', EDIT_KEYS),
  MultiEdit: mapFileTool('edit', 'file_path'),
  NotebookEdit: mapFileTool('edit', 'notebook_path', { newText: 'new_source' }),
  WebFetch: mapToolName('fetch'),
  WebSearch: mapToolName('web_search'),
  ReadMcpResourceTool: mapResourceRead,
  ReadMcpResourceDirTool: mapResourceRead,
  Agent: mapToolName('agent'),
  Task: mapToolName('agent'),
  Skill: mapToolName('skill'),
  ...mapPlanTools([
    'AskUserQuestion',
    'EnterPlanMode',
    'ExitPlanMode',
    'ListAgents',
    'TaskCreate',
    'TaskGet',
    'TaskList',
    'TaskOutput',
    'TaskStop',
    'TaskUpdate',
    'TodoWrite',
    'ToolSearch',
  ]),
};

const TEXT_KEYS = ['content', 'stdout', 'result', 'text'];
const DISCRIMINATOR_KEYS = ['type', 'mode', 'status'];

/** Claude Code ignores a replacement that does not match the output schema of a built-in tool. */
function redactOutput(value: unknown, notice: string, key = ''): unknown {
  if (typeof value === 'string') {
    if (DISCRIMINATOR_KEYS.includes(key)) return value;
    return TEXT_KEYS.includes(key) ? notice : '';
  }
  if (Array.isArray(value)) return [];
  if (!isPlainObject(value)) return value;
  return Object.fromEntries(
    Object.entries(value).map(([name, item]) => [name, redactOutput(item, notice, name)]),
  );
}

function createReplacement({ tool_name, tool_response }: HookInput, notice: string): unknown {
  if (tool_name === 'Read') {
    const file = { filePath: '', content: notice, numLines: 1, startLine: 1, totalLines: 1 };
    return { type: 'text', file };
  }
  if (String(tool_name).startsWith('mcp__')) return [{ type: 'text', text: notice }];
  return isPlainObject(tool_response) ? redactOutput(tool_response, notice) : notice;
}

/** Formats a `PreToolUse` decision. Codex uses the same shape. */
export function formatPermission(decision: 'deny' | 'ask', reason: string): HookOutput {
  return {
    hookSpecificOutput: {
      hookEventName: 'PreToolUse',
      permissionDecision: decision,
      permissionDecisionReason: reason,
    },
  };
}

export const claudeCode: HookClient = {
  events: {
    UserPromptSubmit: 'prompt',
    PreToolUse: 'call',
    PostToolUse: 'result',
    PostToolUseFailure: 'failure',
    Stop: 'stop',
    SessionEnd: 'stop',
  },
  parsePrompt(input) {
    const text = getString(input, 'prompt');
    // Without `source`, a machine-made turn is recognisable only by the tag that encloses it.
    const { source = /^\s*<[\w-]+[\s>]/.test(text) ? 'system' : 'user' } = input;
    const isFromUser = input.agent_id == null && (source === 'user' || source === 'sdk');
    return [createPromptItem(text, isFromUser)];
  },
  parseCall: (input, cwd) => mapCall(TOOLS, input, cwd),
  parseOutcome(input) {
    // The model reads an error whatever the hook answers, so it is recorded and not checked.
    if (input.hook_event_name === 'PostToolUseFailure')
      return { error: getString(input, 'error'), checked: true };
    const { tool_name, tool_response: result } = input;
    if (!isPlainObject(result) || (tool_name !== 'Edit' && tool_name !== 'Write'))
      return { result };
    // The model does not receive the file's previous content.
    const { originalFile: _originalFile, ...received } = result;
    return { result: received };
  },
  formatDenial(type, { reason, userMessage: systemMessage }, input) {
    if (type === 'prompt') return { decision: 'block', reason };
    if (type === 'call') return { ...formatPermission('deny', reason), systemMessage };
    if (type === 'failure') return { systemMessage: reason };
    return {
      hookSpecificOutput: {
        hookEventName: 'PostToolUse',
        updatedToolOutput: createReplacement(input, reason),
        additionalContext: reason,
      },
    };
  },
  formatQuestion: (question) => formatPermission('ask', question),
  getScheduledPrompt: (input) =>
    input.tool_name === 'CronCreate' || input.tool_name === 'ScheduleWakeup'
      ? getOptionalString(getObject(input, 'tool_input'), 'prompt')
      : undefined,
  settings: {
    getUserPath: () =>
      join(process.env.CLAUDE_CONFIG_DIR || join(homedir(), '.claude'), 'settings.json'),
    projectPath: join('.claude', 'settings.local.json'),
    createHookOptions: (timeout) => ({ timeout, onFailure: 'block' }),
  },
};
