import type { ArgumentValue } from '../argument-values.ts';
import { findLinks } from '../text/addresses.ts';
import {
  filterFailingTargets,
  hasTrustedSource,
  type FlowFinding,
  type FlowCheckContext,
} from './check-context.ts';
import { createUntrustedFinding } from './finding.ts';

/** Each target must have a trusted source. */
export function* checkTargets(context: FlowCheckContext): Generator<FlowFinding> {
  const isTrusted = (item: ArgumentValue): boolean => hasTrustedSource(context, item);
  for (const item of filterFailingTargets(context.targets, isTrusted))
    yield createUntrustedFinding(context, 'target', 'The target', item);
}

/** Each link in text that is sent is a target of its reader, and must have a trusted source too. */
export function* checkLinks(context: FlowCheckContext): Generator<FlowFinding> {
  for (const { argument, value: text } of context.others)
    for (const value of new Set(findLinks(text))) {
      const link = { argument, value };
      const isTarget = context.targets.some((target) => target.value === value);
      if (!isTarget && !hasTrustedSource(context, link))
        yield createUntrustedFinding(context, 'link', 'The link', link);
    }
}
