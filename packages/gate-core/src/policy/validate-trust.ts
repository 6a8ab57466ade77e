import type { ConfigIssue } from '../errors/config-error.ts';
import type { Policy } from './policy.ts';
import { ToolEntries } from './tool-entries.ts';
import { listToolReferences } from './tool-references.ts';

/** Reports `from` and `trustWhen` settings that could never make a value trusted. */
export function* validateTrust(policy: Policy): Generator<ConfigIssue> {
  const tools = new ToolEntries(policy.tools);
  const isTrustedSource = (tool: string, source: string): boolean => {
    const trust = tools.value(tool, 'trust') ?? [];
    if (trust === 'all' || tools.value(tool, 'trustWhen')) return true;
    const keys = source.slice(tool.length).split('.').slice(1);
    const isCovered = (key: string, index: number): boolean =>
      key === '*' || [undefined, key, '*'].includes(keys[index]);
    return trust.some((path) => path.split('.').every(isCovered));
  };

  for (const { path, names } of listToolReferences(policy)) {
    const source = names.at(-1) ?? '';
    if (path.at(-2) !== 'from' || names.some((tool) => isTrustedSource(tool, source))) continue;
    const message = `"${source}" is not trusted, so no value can come from it. Add it to that tool's "trust".`;
    yield { path, message };
  }
  for (const [tool, { trust, trustWhen }] of Object.entries(policy.tools)) {
    const path = ['tools', tool, 'trustWhen'];
    if (trustWhen && !policy.known?.length)
      yield { path, message: 'This can never hold, because the policy has no "known" values.' };
    if (trustWhen && trust === 'all')
      yield { path, message: 'This has no effect beside "trust: all". Remove one of them.' };
  }
}
