import { ConfigError } from '@guarded-agents/gate-core';
import { suggestName } from '@guarded-agents/gate-core/internal';

/** Returns the expectation that the value fails, or `false` if it is valid. */
export type SettingRule = (value: unknown) => string | false;

export const validateText: SettingRule = (value) =>
  !(typeof value === 'string' && value !== '') && 'Expected text that is not empty.';
export const allowUndefined =
  (rule: SettingRule): SettingRule =>
  (value) =>
    value !== undefined && rule(value);

const LOOPBACK = /^(localhost|127(\.\d+){3}|\[::1\])$/;
const parseUrl = (value: unknown): URL | null =>
  typeof value === 'string' ? URL.parse(value) : null;

export const validateLink: SettingRule = (value) =>
  !/^https?:$/.test(parseUrl(value)?.protocol ?? '') && 'Expected an http or https URL.';

/** Tokens and arguments are sent to this URL, so it must use TLS or loopback. */
export const validateEndpoint: SettingRule = (value) => {
  const url = parseUrl(value);
  return (
    !(url?.protocol === 'https:' || (url?.protocol === 'http:' && LOOPBACK.test(url.hostname))) &&
    'Expected an https URL, or an http one on loopback.'
  );
};

export function validateSettings(
  channel: string,
  settings: object | undefined,
  own: Record<string, SettingRule>,
): void {
  const rules: Record<string, SettingRule> = {
    tenantId: allowUndefined(validateText),
    consoleUrl: allowUndefined(validateLink),
    ...own,
  };
  const issues = [...new Set([...Object.keys(rules), ...Object.keys(settings ?? {})])].flatMap(
    (key) => {
      const message = Object.hasOwn(rules, key)
        ? rules[key]?.(Reflect.get(settings ?? {}, key))
        : `Unknown key "${key}".${suggestName(key, Object.keys(rules))}`;
      return message ? { path: [channel, key], message } : [];
    },
  );
  if (issues.length > 0) throw new ConfigError(issues);
}
