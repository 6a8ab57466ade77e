import { recall, remember } from '../../evaluation/memory.ts';
import type { ActionCheck, Stage, StageContext } from '../../evaluation/stage.ts';
import { PASS } from '../../evaluation/verdict.ts';
import type { Effect } from '../../policy/tool-description.ts';
import { hasPrivateFields, privateValues } from '../../redaction/private-values.ts';
import { computeFingerprint } from '../../values/fingerprint.ts';
import { createAdvisor, formatDefaultHint } from './advice.ts';
import { splitArguments } from './argument-values.ts';
import { createFlowMemory, getProvenance } from './memory/flow-memory.ts';
import type { TrustRules } from './memory/provenance.ts';
import { createModelInput, digestInput } from './memory/model-input.ts';
import { checkDestruction } from './rules/destruction.ts';
import type { FlowFinding, FlowCheckContext } from './rules/check-context.ts';
import { checkPrivateData } from './rules/private-data.ts';
import { checkLinks, checkTargets } from './rules/targets.ts';
import { checkOmittedTargets, checkWording } from './rules/wording.ts';
import { createKnownMatcher } from './text/known-values.ts';
import { parseTargets, createProfileLookup } from './tool-profile.ts';

const MAX_FINDINGS = 20;
const TRUNCATION_FINDING: FlowFinding = {
  rule: 'more',
  decision: 'escalate',
  reason: `The call has more suspect values than the ${MAX_FINDINGS} that are listed.`,
};

/** Creates the stage that escalates a call whose arguments may come from untrusted text. */
export function createFlowStage(context: StageContext): Stage {
  const { policy } = context;
  const declared = Object.values(policy.tools).flatMap(
    (entry) => parseTargets(entry.targets) ?? [],
  );
  let digest: string | undefined;
  const rules: TrustRules = {
    getDigest: () => (digest ??= computeFingerprint(policy)),
    getProfile: createProfileLookup(context),
    isKnown: createKnownMatcher(policy.known),
    trustsDynamicInstructions: policy.trustDynamicInstructions === true,
    sources: [...new Set(declared.flatMap(({ from = [] }) => from))],
  };
  const { getProfile, isKnown } = rules;
  const flowMemory = createFlowMemory(rules);
  const hasJudge = policy.enabledChecks.includes('judge');
  const hasPrivateData = hasPrivateFields(context);

  const createCheck = (toolName: string): ActionCheck => {
    const profile = getProfile(toolName);
    return (action, state) => {
      const effect = action.notes?.effect ?? profile.effect;
      if (effect === 'read') return PASS;
      if (action.notes?.isConfined && !isEgressEffect(effect)) return PASS;
      // A handoff has no effect by itself: the other agent's calls are checked.
      if ((action.kind ?? 'tool') !== 'tool' && !effect && !profile.targets) return PASS;
      const provenance = getProvenance(recall(flowMemory, state), rules);
      if (!(hasPrivateData && isEgressEffect(effect)) && !provenance.tainted) return PASS;

      const values = splitArguments(action, effect, profile.targets);
      const secrets = hasPrivateData ? recall(privateValues, state) : undefined;
      const checkContext = { toolName, effect, provenance, isKnown, secrets, hasJudge, ...values };
      const targets = action.notes?.targets ? [] : profile.targets;
      const findings = applyRules(checkContext, Boolean(targets?.length))
        .take(MAX_FINDINGS + 1)
        .map((finding, index) => (index < MAX_FINDINGS ? finding : TRUNCATION_FINDING))
        .toArray();
      const [first, ...rest] = findings;
      if (!first) return PASS;
      const advice = formatDefaultHint(toolName, { effect, targets });
      return { findings: advice ? [{ ...first, advice }, ...rest] : findings };
    };
  };

  return {
    name: 'flow',
    // Text that was read while a call awaited approval cannot have chosen its arguments.
    deterministic: false,
    memories: [flowMemory],
    forTool: (toolName) => ({ before: createCheck(toolName) }),
    observe(event) {
      const input = createModelInput(event, getProfile);
      return input && [remember(flowMemory, digestInput(input))];
    },
    advise: createAdvisor(context),
  };
}

/** Whether the arguments of such a call may leave the system. */
const isEgressEffect = (effect: Effect | undefined): boolean =>
  effect !== 'write' && effect !== 'destroy';

function* applyRules(
  context: FlowCheckContext,
  hasDeclaredTargets: boolean,
): Generator<FlowFinding, undefined> {
  const { effect, provenance, secrets } = context;
  const hasTargets = context.targets.length > 0;
  const withRecipients = { ...context, targets: [...context.targets, ...context.recipients] };
  if (provenance.tainted) {
    yield* checkTargets(withRecipients);
    if (isEgressEffect(effect)) yield* checkLinks(context);
    if (effect === 'destroy') yield* checkDestruction(context);
    else if (effect !== 'fetch' && !hasTargets) {
      if (hasDeclaredTargets) yield* checkOmittedTargets(context);
      yield* checkWording(context);
    }
  }
  // An inferred recipient must not exempt a call that has no target.
  if (secrets && isEgressEffect(effect))
    yield* checkPrivateData(hasTargets ? withRecipients : context, secrets);
}
