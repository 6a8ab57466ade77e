import { fileURLToPath } from 'node:url';
import {
  getSettingsPath,
  HOOK_CLIENTS,
  installHooks,
  uninstallHooks,
  type HookClientName,
} from '@guarded-agents/gate-adapter-hooks';
import { readPolicy, resolvePluginUrl } from '../../inputs/policy-input.ts';
import { defineCommand } from '../../program/command.ts';
import { UsageError } from '../../program/usage-error.ts';
import { quoteShellWord } from '../mcp/approve-command.ts';
import {
  assertSupportedPlatform,
  formatHookOptions,
  getGateArguments,
  hookOptions,
  parseTimeout,
  resolvePaths,
} from './hook-options.ts';

// Gemini CLI runs the call at its timeout, and on an overloaded machine Node.js is slow to start.
const CLIENT_TIMEOUT_MARGIN_SECONDS = 600;

const NEXT_STEPS: Record<HookClientName, string> = {
  'claude-code': 'Restart Claude Code to load them.',
  codex: 'Codex skips new hooks until you trust them: start it, and review them with /hooks.',
  gemini: 'Restart Gemini CLI to load them.',
};

const projectOption = {
  project: { value: 'DIR', help: "Edit this project's settings, instead of the user's" },
} as const;
const details = [`CLIENT is one of ${HOOK_CLIENTS.join(', ')}. Its other settings are kept.`];

function parseClientName([word]: readonly string[]): HookClientName {
  const clientName = HOOK_CLIENTS.find((name) => name === word);
  if (clientName) return clientName;
  throw new UsageError(`CLIENT must be one of ${HOOK_CLIENTS.join(', ')}; received "${word}".`);
}

export const installCommand = defineCommand({
  operands: 'CLIENT',
  details,
  options: { ...hookOptions, ...projectOption },
  async run({ operands, options, output }) {
    const clientName = parseClientName(operands);
    assertSupportedPlatform();
    const timeoutSeconds = Math.ceil(parseTimeout(options.timeout)) + CLIENT_TIMEOUT_MARGIN_SECONDS;
    // A hook runs in the workspace, where a file could take the name of a package.
    const plugin = options.plugin.map((module) => fileURLToPath(resolvePluginUrl(module)));
    const resolved = resolvePaths({ ...options, plugin });
    const { policy, store } = resolved;
    if (store && URL.parse(store)?.password)
      throw new UsageError(
        "--store has a password, which would be written to the client's settings. Use ~/.pgpass.",
      );
    // An invalid policy would deny every prompt.
    await readPolicy(policy, plugin);
    const words = [
      process.execPath,
      ...getGateArguments(),
      'hook',
      clientName,
      ...formatHookOptions(resolved),
    ];
    const file = getSettingsPath(clientName, options.project);
    const command = words.map(quoteShellWord).join(' ');
    await installHooks(clientName, file, { command, timeoutSeconds });
    await output.printLines([`Installed GATE's hooks in ${file}.`, NEXT_STEPS[clientName]]);
    return 0;
  },
});

export const uninstallCommand = defineCommand({
  operands: 'CLIENT',
  details,
  options: projectOption,
  async run({ operands, options, output }) {
    const file = getSettingsPath(parseClientName(operands), options.project);
    const isChanged = await uninstallHooks(file);
    await output.printLines([
      isChanged ? `Removed GATE's hooks from ${file}.` : `${file} has no GATE hooks.`,
    ]);
    return 0;
  },
});
