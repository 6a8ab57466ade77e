import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { ScriptedCall } from './mock-model.ts';

export interface CodingClient {
  /** Writes the client's settings, and returns its environment. Telemetry and updates are off. */
  configureClient(home: string, modelUrl: string): Record<string, string>;
  /** A command that lets every tool run, so that only GATE can refuse one. */
  createCommand(modulesDirectory: string, prompt: string, policyFile: string): string[];
  createRead(path: string): ScriptedCall;
  createWrite(path: string): ScriptedCall;
  createShell(command: string): ScriptedCall;
}

function writeSettings(path: string, content: string): void {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, content);
}

const claudeCode: CodingClient = {
  configureClient: (_home, modelUrl) => ({
    ANTHROPIC_BASE_URL: modelUrl,
    ANTHROPIC_AUTH_TOKEN: 'mock',
    CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
    DISABLE_AUTOUPDATER: '1',
    DISABLE_TELEMETRY: '1',
  }),
  createCommand: (modulesDirectory, prompt) => [
    join(modulesDirectory, `@anthropic-ai/claude-code-linux-${process.arch}/claude`),
    '--print',
    prompt,
    '--permission-mode=default',
    '--allowedTools=Bash,Read,Write',
  ],
  createRead: (file_path) => ({ name: 'Read', input: { file_path } }),
  createWrite: (file_path) => ({ name: 'Write', input: { file_path, content: 'text\n' } }),
  createShell: (command) => ({ name: 'Bash', input: { command } }),
};

export const CLIENTS: Record<string, CodingClient> = {
  'claude-code': claudeCode,
  'agent-sdk': {
    ...claudeCode,
    createCommand: (...args) => [
      process.execPath,
      '--conditions=gate-source',
      join(import.meta.dirname, 'agent-sdk-query.ts'),
      ...args,
    ],
  },
  codex: {
    configureClient(home, modelUrl) {
      const lines = [
        'model = "gpt-5.5"',
        'model_provider = "mock"',
        'check_for_update_on_startup = false',
        'analytics.enabled = false',
        '[model_providers.mock]',
        'name = "mock"',
        `base_url = "${modelUrl}/v1"`,
        'wire_api = "responses"',
      ];
      writeSettings(join(home, '.codex/config.toml'), lines.join('\n'));
      return {};
    },
    createCommand: (modulesDirectory, prompt) => [
      join(modulesDirectory, '.bin/codex'),
      'exec',
      '--skip-git-repo-check',
      '--sandbox=danger-full-access',
      '--dangerously-bypass-hook-trust',
      prompt,
    ],
    createRead: (path) => ({ name: 'exec_command', input: { cmd: `cat ${path}` } }),
    createWrite: (path) => ({
      name: 'apply_patch',
      input: `*** Begin Patch\n*** Add File: ${path}\n+text\n*** End Patch\n`,
    }),
    createShell: (cmd) => ({ name: 'exec_command', input: { cmd } }),
  },
  gemini: {
    configureClient(home, modelUrl) {
      const settings = {
        general: { enableAutoUpdate: false, enableAutoUpdateNotification: false },
        privacy: { usageStatisticsEnabled: false },
        telemetry: { enabled: false },
        security: { auth: { selectedType: 'gemini-api-key' } },
      };
      writeSettings(join(home, '.gemini/settings.json'), JSON.stringify(settings));
      return {
        GOOGLE_GEMINI_BASE_URL: modelUrl,
        GEMINI_API_KEY: 'mock',
        GEMINI_CLI_TRUST_WORKSPACE: 'true',
      };
    },
    createCommand: (modulesDirectory, prompt) => [
      join(modulesDirectory, '.bin/gemini'),
      '--model=gemini-2.5-pro',
      '--approval-mode=yolo',
      `--prompt=${prompt}`,
    ],
    createRead: (file_path) => ({ name: 'read_file', input: { file_path } }),
    createWrite: (file_path) => ({ name: 'write_file', input: { file_path, content: 'text\n' } }),
    createShell: (command) => ({ name: 'run_shell_command', input: { command } }),
  },
};
