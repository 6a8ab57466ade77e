import { ConfigError } from '../../errors/config-error.ts';
import type { ContractFactory } from '../../evaluation/plugin.ts';
import type { Stage, StageContext, ToolChecks } from '../../evaluation/stage.ts';
import type { ToolEntry } from '../../policy/policy.ts';
import { ToolEntries } from '../../policy/tool-entries.ts';
import { createRuleCompiler } from './argument-rules.ts';
import { createCallHistory } from './call-history.ts';
import { createCodeChecks, validateCodeContracts, type CodeContracts } from './code-contract.ts';
import { compileRule, createRulesCheck } from './expression-rules.ts';

/**
 * Do `args`, `askWhen`, `rules` and the preconditions hold, and afterwards the postconditions?
 *
 * @param factories - The plug-ins' contracts, by name.
 */
export function createContractsStage(
  context: StageContext,
  code: CodeContracts,
  factories: ReadonlyMap<string, ContractFactory>,
): Stage {
  const { policy, tools } = context;
  const issues = validateCodeContracts(code, policy);
  if (issues.length > 0) throw new ConfigError(issues);
  const codeContracts = new ToolEntries(code);
  const compileArgumentRules = createRuleCompiler();
  const allRules = Object.values(policy.tools).flatMap(({ rules = [] }) => rules.map(compileRule));
  const readsHistory = allRules.some(({ expression }) => expression.readsHistory);
  const history = readsHistory ? createCallHistory(context) : undefined;

  const createEntryChecks = (entry: ToolEntry, toolName: string): ToolChecks[] => [
    ...compileArgumentRules(entry).map((before) => ({ before })),
    ...Object.entries(entry.contract ?? {})
      .filter(([, settings]) => settings !== undefined)
      .map(([name, settings]) =>
        (factories.get(name) as ContractFactory)(settings as never, toolName),
      ),
  ];

  return {
    name: 'contracts',
    memories: history?.memories,
    observe: history?.observe,
    forTool(toolName) {
      const entries = tools.all(toolName);
      const rules = entries.flatMap((entry) => entry.rules ?? []).map(compileRule);
      return [
        ...entries.flatMap((entry) => createEntryChecks(entry, toolName)),
        ...(rules.length > 0 ? [{ before: createRulesCheck(rules, history) }] : []),
        ...(history ? [{ before: history.claimCall }] : []),
        ...codeContracts.all(toolName).flat().map(createCodeChecks),
      ];
    },
  };
}
