import { ConfigError } from '../errors/config-error.ts';
import { createPrivateValuesObserver } from '../redaction/private-values.ts';
import { createBarriersStage } from '../stages/barriers/index.ts';
import type { CodeContracts } from '../stages/contracts/code-contract.ts';
import { createContractsStage } from '../stages/contracts/index.ts';
import { createDfaStage } from '../stages/dfa.ts';
import { createFlowStage } from '../stages/flow/index.ts';
import { createPrivilegeStage } from '../stages/privilege.ts';
import type { GatePlugin } from './plugin.ts';
import type { Stage, StageContext } from './stage.ts';

/** The stages that a policy enables, in the order in which they run. */
export function createStages(
  context: StageContext,
  plugins: readonly GatePlugin[],
  code: CodeContracts,
): Stage[] {
  const { enabledChecks } = context.policy;
  const extensions = plugins.map((plugin, index) => {
    const { stages = [], contracts = {} } = plugin.create(context);
    const declared = plugin.configSchema;
    const declaredNames = Object.keys(declared.checks ?? {});
    const createdNames = stages.map(({ name }) => name);
    const mismatched = [
      ...declaredNames.filter(
        (name) => enabledChecks.includes(name) && !createdNames.includes(name),
      ),
      ...createdNames.filter((name) => !declaredNames.includes(name)),
      ...Object.keys(declared.contracts ?? {}).filter((name) => !Object.hasOwn(contracts, name)),
    ];
    if (mismatched.length === 0) return { stages, contracts };
    const message = `The configSchema and the create of "${plugin.name}" disagree about: ${mismatched.join(', ')}.`;
    throw new ConfigError([{ path: ['plugins', index], message }]);
  });
  const factories = new Map(extensions.flatMap(({ contracts }) => Object.entries(contracts)));
  const enabled = [
    createPrivilegeStage(context),
    createDfaStage(context),
    createContractsStage(context, code, factories),
    createFlowStage(context),
    createBarriersStage(context),
    ...extensions.flatMap(({ stages }) => stages),
  ].filter(({ name }) => enabledChecks.includes(name));
  return [createPrivateValuesObserver(context) ?? [], enabled].flat();
}
