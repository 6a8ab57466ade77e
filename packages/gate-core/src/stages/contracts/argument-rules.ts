import type { ActionCheck } from '../../evaluation/stage.ts';
import { PASS, type Verdict } from '../../evaluation/verdict.ts';
import type { ToolEntry } from '../../policy/policy.ts';
import type { ArgumentRule, ValueRule } from '../../policy/value-rule.ts';
import { createArgumentReader, UNREADABLE } from '../../values/argument-path.ts';
import { computeFingerprint } from '../../values/fingerprint.ts';
import { describeRule } from './describe-rule.ts';
import { getExpectedTypes, withImpliedTypes } from './rule-types.ts';
import { compileValueTest } from './value-test.ts';

const createEscalation = (reason: string, argument?: string, subject?: string): Verdict => ({
  findings: [{ rule: 'askWhen', decision: 'escalate', reason, argument, subject }],
});
const createBlock = (reason: string, argument: string): Verdict => ({
  findings: [{ rule: 'args', decision: 'block', reason, argument }],
});

/** Turns a tool's `args` and `askWhen` into checks. Tools with the same rule share its check. */
export function createRuleCompiler(): (entry: ToolEntry) => ActionCheck[] {
  const compiled = new Map<string, ActionCheck>();
  const compileRules = <Rule>(
    rules: Readonly<Record<string, Rule>>,
    compile: (path: string, rule: Rule) => ActionCheck,
  ) =>
    Object.entries(rules).map(([path, rule]) => {
      const key = JSON.stringify([compile === createArgumentCheck, path, rule]);
      return compiled.getOrInsertComputed(key, () => compile(path, rule));
    });
  const always = createEscalation('Every call to this tool needs approval (askWhen: always).');

  return ({ args = {}, askWhen = {} }) => [
    ...compileRules(args, createArgumentCheck),
    ...(askWhen === 'always' ? [() => always] : compileRules(askWhen, createAskWhenCheck)),
  ];
}

function createArgumentCheck(path: string, { optional, ...written }: ArgumentRule): ActionCheck {
  const rule = withImpliedTypes(written);
  const read = createArgumentReader(path);
  const passes = compileValueTest(rule);
  const block = (reason: string): Verdict => createBlock(reason, path);
  const absent = optional ? PASS : block(`The argument "${path}" is missing.`);
  const unreadable = block(
    `The argument "${path}" cannot be read, because what should hold it is not a plain object.`,
  );
  const invalid = block(`The argument "${path}" must be ${describeRule(rule)}.`);
  return ({ toolArgs }) => {
    const value = read(toolArgs);
    if (value === undefined) return absent;
    if (value === UNREADABLE) return unreadable;
    return passes(value) ? PASS : invalid;
  };
}

function createAskWhenCheck(path: string, rule: ValueRule): ActionCheck {
  const type = getExpectedTypes(rule);
  const read = createArgumentReader(path);
  const hasType = compileValueTest({ type });
  const matches = compileValueTest(rule);
  // An approval under one threshold does not cover a later, different one.
  const subject = computeFingerprint(rule);
  const escalate = (reason: string): Verdict => createEscalation(reason, path, subject);
  const absent = escalate(
    `The argument "${path}" is missing, so askWhen cannot rule out the need for approval.`,
  );
  const mistyped = escalate(
    `The argument "${path}" is not ${describeRule({ type })}, so askWhen cannot rule out the need for approval.`,
  );
  const matched = escalate(
    `Approval is needed when "${path}" is ${describeRule({ type, ...rule })}.`,
  );
  return ({ toolArgs }) => {
    const value = read(toolArgs);
    if (value === undefined || value === UNREADABLE) return absent;
    if (!hasType(value)) return mistyped;
    return matches(value) ? matched : PASS;
  };
}
