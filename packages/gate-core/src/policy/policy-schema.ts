import { z } from 'zod';
import type { GatePlugin } from '../evaluation/plugin.ts';
import { createBarrierSchema } from '../stages/barriers/barrier.ts';
import { toJson, type JsonObject } from '../values/json.ts';
import { createLazy } from '../values/lazy.ts';
import { createExampleCaseSchema } from './example-case.ts';
import { BUILT_IN_CHECKS, type Policy } from './policy.ts';
import { createDescriptionKeys, createDottedPathSchema } from './tool-description.ts';
import { createToolRuleSchema } from './tool-rule.ts';
import { createArgumentRuleSchema, getValueRuleSchema } from './value-rule.ts';

// The longest delay that a timer can hold.
const MAX_SECONDS = 2_147_483;

const name = createLazy(() => z.string().min(1));
const names = createLazy(() => z.array(name()));

function createAgentProfileSchema(): z.ZodType {
  return z.strictObject({
    agentId: name(),
    role: z.string().optional(),
    allowedTools: names().describe(
      'Names, or patterns in which * stands for any text without a /.',
    ),
    forbiddenTools: names().optional().describe('Wins over allowedTools.'),
    resourceBudget: z
      .strictObject({
        maxSteps: z.int().nonnegative().describe('The most calls in a run.'),
        maxLoopsPerPhase: z
          .int()
          .positive()
          .describe('How often a run may make the same call with no other write between.'),
        maxCostUsd: z.number().nonnegative().describe("The most that a run's calls may cost."),
      })
      .partial()
      .optional(),
  });
}

/** The keys of a tool's entry. A lazy schema is built only for a policy that uses it. */
function createToolKeys(): Record<string, z.ZodType> {
  const argumentPath = createDottedPathSchema().refine(
    (text) => !/[*[\]]/.test(text),
    'An argument path has no "*" or brackets. Use "items" for a rule on each item of a list.',
  );
  const approvers = z
    .strictObject({
      ids: names().min(1),
      quorum: z.int().positive(),
      requester: z.boolean(),
      notRequester: z.boolean(),
    })
    .partial()
    .refine(
      ({ ids, quorum = 1, requester }) => !ids || new Set(ids).size + (requester ? 1 : 0) >= quorum,
      {
        path: ['quorum'],
        message: 'The quorum is larger than the number of approvers.',
      },
    )
    .refine(({ requester, notRequester }) => !(requester && notRequester), {
      path: ['requester'],
      message: '"requester" and "notRequester" cannot both be true.',
    });
  return {
    ...createDescriptionKeys(),
    after: names().describe('Tools that must have succeeded earlier in this conversation.'),
    args: z
      .record(argumentPath, z.lazy(createArgumentRuleSchema))
      .describe('JSON Schema for each argument.'),
    askWhen: z
      .union([z.literal('always'), z.record(argumentPath, z.lazy(getValueRuleSchema))])
      .describe('A call that matches any of these rules requires approval.'),
    rules: z.array(z.lazy(createToolRuleSchema)).describe('Conditions in CEL.'),
    approvers,
  };
}

function buildPolicySchema(plugins: readonly GatePlugin[]): z.ZodObject {
  const seconds = z.number().positive().max(MAX_SECONDS);
  const mode = z.enum(['enforce', 'shadow']);
  const collectPluginSchemas = (kind: 'checks' | 'contracts'): Record<string, z.ZodType> =>
    Object.fromEntries(
      plugins.flatMap(({ configSchema }) =>
        Object.entries(configSchema[kind] ?? {}).map(([key, schema]) => [key, z.optional(schema)]),
      ),
    );
  const checks = [...BUILT_IN_CHECKS, ...Object.keys(collectPluginSchemas('checks'))];
  const modeByCheck = z.strictObject(
    Object.fromEntries(checks.map((check) => [check, mode.optional()])),
  );
  const toolEntry = z
    .strictObject({
      ...createToolKeys(),
      contract: z.strictObject(collectPluginSchemas('contracts')),
    })
    .partial();

  return z.strictObject({
    ...collectPluginSchemas('checks'),
    $schema: z.string().optional(),
    agentProfile: createAgentProfileSchema(),
    subAgents: z
      .record(name(), z.strictObject({ allowedTools: names(), forbiddenTools: names() }).partial())
      .optional()
      .describe('Narrower access, by agent name.'),
    enabledChecks: z.array(z.enum(checks)).default([...BUILT_IN_CHECKS]),
    onBlock: z.enum(['throw', 'respond']).default('throw'),
    onEscalate: z.enum(['wait', 'pause']).default('wait'),
    mode: z.union([mode, modeByCheck]).default('enforce'),
    timeoutSeconds: seconds
      .optional()
      .describe('The longest run, without the time spent waiting for approval.'),
    checkTimeoutSeconds: seconds.default(10).describe('The longest decision.'),
    tenantId: name().default('default'),
    known: names().optional().describe('Values that are trusted wherever they occur.'),
    trustDynamicInstructions: z
      .boolean()
      .optional()
      .describe('Trusts instructions supplied at run time, until untrusted text has been read.'),
    unmediatedTools: names()
      .optional()
      .describe('Tools that run at the provider and are accepted unguarded.'),
    tools: z.record(name(), toolEntry).default({}),
    barriers: z
      .record(name(), z.lazy(createBarrierSchema))
      .optional()
      .describe('Limits on running totals, by name.'),
    examples: z
      .array(z.lazy(createExampleCaseSchema))
      .optional()
      .describe('Cases for gate check to run.'),
  });
}

const getBaseSchema = createLazy(() => buildPolicySchema([]));

/** The names that a plug-in cannot give to a stage. */
export function listReservedNames(): string[] {
  const otherStages = ['hitl', 'monitor', 'postcondition', 'private'];
  return [...BUILT_IN_CHECKS, ...otherStages, ...Object.keys(getBaseSchema().shape)];
}

export function getPolicySchema(plugins: readonly GatePlugin[]): z.ZodType<Policy> {
  const schema: z.ZodType = plugins.length > 0 ? buildPolicySchema(plugins) : getBaseSchema();
  return schema as z.ZodType<Policy>;
}

/** The policy's JSON Schema, for editors, with the keys that these plug-ins add. */
export function policyJsonSchema(plugins: readonly GatePlugin[] = []): JsonObject {
  const schema = z.toJSONSchema(getPolicySchema(plugins), { io: 'input', unrepresentable: 'any' });
  return toJson({ title: 'GATE policy', ...schema });
}
