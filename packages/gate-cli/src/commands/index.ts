import type { CommandTable } from '../program/command.ts';

const approvals: CommandTable = {
  list: { summary: 'List the requests that wait', load: () => import('./approvals/list.ts') },
  show: { summary: 'Show one request in full', load: () => import('./approvals/show.ts') },
  approve: {
    summary: 'Approve a request',
    load: async () => ({ command: (await import('./approvals/answer.ts')).approveCommand }),
  },
  reject: {
    summary: 'Reject a request',
    load: async () => ({ command: (await import('./approvals/answer.ts')).rejectCommand }),
  },
};

const grants: CommandTable = {
  list: { summary: 'List the remembered approvals', load: () => import('./grants/list.ts') },
  revoke: { summary: 'Revoke a grant', load: () => import('./grants/revoke.ts') },
};

const audit: CommandTable = {
  tail: { summary: 'Print the newest records', load: () => import('./audit/tail.ts') },
  verify: { summary: 'Check the log, or an export', load: () => import('./audit/verify.ts') },
  export: { summary: 'Print the whole log', load: () => import('./audit/export.ts') },
  prune: { summary: 'Delete the oldest records', load: () => import('./audit/prune.ts') },
  key: { summary: "Print this machine's public key", load: () => import('./audit/key.ts') },
};

const tokens: CommandTable = {
  create: {
    summary: 'Create a token for an approver',
    load: () => import('./console/tokens/create.ts'),
  },
  list: { summary: 'List the tokens', load: () => import('./console/tokens/list.ts') },
  revoke: { summary: 'Revoke a token', load: () => import('./console/tokens/revoke.ts') },
};

const createHookEntry = (
  clientName: 'claude-code' | 'codex' | 'gemini',
  title: string,
): CommandTable[string] => ({
  summary: `Answer one hook event of ${title}`,
  load: async () => (await import('./hook/handle.ts')).createHookCommand(clientName),
});

const hook: CommandTable = {
  'claude-code': createHookEntry('claude-code', 'Claude Code'),
  codex: createHookEntry('codex', 'Codex'),
  gemini: createHookEntry('gemini', 'Gemini CLI'),
  install: {
    summary: "Add GATE's hooks to a client's settings",
    load: async () => ({ command: (await import('./hook/settings.ts')).installCommand }),
  },
  uninstall: {
    summary: "Remove GATE's hooks from a client's settings",
    load: async () => ({ command: (await import('./hook/settings.ts')).uninstallCommand }),
  },
  daemon: {
    summary: 'Decide hook events in the background. The first event starts it',
    load: () => import('./hook/daemon/index.ts'),
  },
  stop: { summary: "Stop this user's hook daemons", load: () => import('./hook/stop.ts') },
};

export const commands: CommandTable = {
  init: {
    summary: 'Draft a policy from a list of tools, or from an MCP server',
    load: () => import('./init/index.ts'),
  },
  check: {
    summary: 'Validate and lint a policy, and run its example cases',
    load: () => import('./check/index.ts'),
  },
  replay: {
    summary: 'Run recorded traces through a policy',
    load: () => import('./replay/index.ts'),
  },
  mcp: {
    summary: 'Guard MCP servers with a policy',
    load: () => import('./mcp/index.ts'),
  },
  hook: { summary: 'Guard Claude Code, Codex or Gemini CLI through its hooks', commands: hook },
  login: {
    summary: 'Sign in to a remote MCP server with OAuth',
    load: () => import('./mcp/login.ts'),
  },
  logout: { summary: "Delete a remote MCP server's tokens", load: () => import('./mcp/logout.ts') },
  serve: {
    summary: 'Decide tool calls over HTTP, for agents in any language',
    load: () => import('./serve/index.ts'),
  },
  calibrate: {
    summary: 'Fit the semantic stage to your own traces',
    load: () => import('./calibrate/index.ts'),
  },
  approvals: { summary: 'List, show, approve and reject requests', commands: approvals },
  grants: { summary: 'List and revoke remembered approvals', commands: grants },
  console: {
    summary: "Serve the approver's page, and print its link",
    load: () => import('./console/index.ts'),
  },
  tokens: { summary: 'Create, list and revoke tokens for the console', commands: tokens },
  audit: { summary: 'Read, verify, export and prune the audit log', commands: audit },
  disable: {
    summary: 'Stop the tool calls of an agent, in every process',
    load: () => import('./stops/disable.ts'),
  },
  enable: { summary: 'Remove an emergency stop', load: () => import('./stops/enable.ts') },
  stops: { summary: 'List the emergency stops in force', load: () => import('./stops/list.ts') },
  erase: {
    summary: "Delete a tenant's or a user's requests, paused runs and conversations",
    load: () => import('./erase/index.ts'),
  },
};
