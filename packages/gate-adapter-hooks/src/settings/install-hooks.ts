import { resolve } from 'node:path';
import { isPlainObject } from '@guarded-agents/gate-core/internal';
import { getClient, type HookClientName } from '../clients/index.ts';
import { createFieldError } from '../hook-input.ts';
import { openSettingsFile, type SettingsFile } from './settings-file.ts';

// Every client blocks on status 2, and some ignore the status of a crash or a missing program.
// The comment identifies GATE's entries.
const COMMAND_SUFFIX = ` || { echo 'The GATE hook failed.' >&2; exit 2; } # gate hook`;

export interface HookCommand {
  /** A command line for a POSIX shell that handles one event. */
  readonly command: string;
  /** The client's timeout, which must exceed the command's own deadline. */
  readonly timeoutSeconds: number;
}

/**
 * Returns the path of the file that holds a client's hooks.
 *
 * @param clientName - The client.
 * @param projectDirectory - Selects that project's file instead of the user's.
 */
export function getSettingsPath(clientName: HookClientName, projectDirectory?: string): string {
  const { settings } = getClient(clientName);
  return projectDirectory === undefined
    ? settings.getUserPath()
    : resolve(projectDirectory, settings.projectPath);
}

/**
 * Adds GATE's hooks to a settings file, in place of any that it added before.
 *
 * @param clientName - The client that reads `file`.
 * @param file - The settings file, which is created if it is missing.
 * @param hook - The command and its timeout.
 * @throws TypeError if `file` is malformed for that client, or disables hooks. The file is then unchanged.
 */
export async function installHooks(
  clientName: HookClientName,
  file: string,
  { command, timeoutSeconds }: HookCommand,
): Promise<void> {
  const { events, settings } = getClient(clientName);
  const settingsFile = openSettingsFile(file, { disallowComments: !settings.allowsComments });
  const disablingKey = findDisablingKey(settingsFile.readSettings());
  if (disablingKey)
    throw new TypeError(
      `${file} disables hooks, so GATE would not run. Remove "${disablingKey}" first.`,
    );
  removeHooks(settingsFile);
  for (const [name, type] of Object.entries(events)) {
    // To block a stop would make the agent continue.
    const hook = {
      type: 'command',
      command: command + (type === 'stop' ? ' || exit 1 # gate hook' : COMMAND_SUFFIX),
      ...settings.createHookOptions(timeoutSeconds),
    };
    const groups = readHooks(settingsFile)[name] ?? [];
    if (!Array.isArray(groups)) throw createFieldError(`hooks.${name}`, 'an array', groups);
    settingsFile.setValue(['hooks', name, -1], { hooks: [hook] });
  }
  settingsFile.saveFile();
}

/**
 * Removes the hooks that `installHooks` added, and returns whether there were any.
 *
 * @param file - The settings file.
 * @throws TypeError if `file` is malformed.
 */
export async function uninstallHooks(file: string): Promise<boolean> {
  const settingsFile = openSettingsFile(file, { allowTrailingComma: true });
  const isChanged = removeHooks(settingsFile);
  if (isChanged) settingsFile.saveFile();
  return isChanged;
}

function findDisablingKey({
  disableAllHooks,
  hooksConfig,
}: Record<string, unknown>): string | undefined {
  const { enabled, disabled } = isPlainObject(hooksConfig) ? hooksConfig : {};
  if (disableAllHooks === true) return 'disableAllHooks';
  if (enabled === false) return 'hooksConfig.enabled';
  return Array.isArray(disabled) && disabled.includes('gate') ? 'hooksConfig.disabled' : undefined;
}

function readHooks(settingsFile: SettingsFile): Record<string, unknown> {
  const { hooks = {} } = settingsFile.readSettings();
  if (!isPlainObject(hooks)) throw createFieldError('hooks', 'an object', hooks);
  return hooks;
}

function isGateHook(hook: unknown): boolean {
  return isPlainObject(hook) && String(hook.command).endsWith(' # gate hook');
}

/** Finds the outermost value that holds one of GATE's hooks and nothing else. */
function findRemovablePath(hooks: Record<string, unknown>): (string | number)[] | undefined {
  for (const [name, groups] of Object.entries(hooks)) {
    if (!Array.isArray(groups)) continue;
    for (const [groupIndex, group] of groups.entries()) {
      if (!isPlainObject(group) || !Array.isArray(group.hooks)) continue;
      const hookIndex = group.hooks.findIndex(isGateHook);
      if (hookIndex < 0) continue;
      if (group.hooks.length > 1) return ['hooks', name, groupIndex, 'hooks', hookIndex];
      if (groups.length > 1) return ['hooks', name, groupIndex];
      return Object.keys(hooks).length > 1 ? ['hooks', name] : ['hooks'];
    }
  }
  return undefined;
}

function removeHooks(settingsFile: SettingsFile): boolean {
  let isChanged = false;
  for (let path; (path = findRemovablePath(readHooks(settingsFile))); isChanged = true)
    settingsFile.deleteValue(path);
  return isChanged;
}
