import { readFileSync } from 'node:fs';
import { Ajv2020 } from 'ajv/dist/2020.js';
import { describe, expect, it } from 'vitest';
import { ConfigError, GateMonitor, PASS } from '../index.ts';
import { parsePolicy, policyJsonSchema } from '../internal.ts';
import { policy, stagePlugin } from '../test-support/policies.ts';

function getIssues(config, options) {
  try {
    new GateMonitor(config, options);
  } catch (error) {
    expect(error).toBeInstanceOf(ConfigError);
    return Object.fromEntries(error.faults.map(({ path, message }) => [path.join('.'), message]));
  }
  return {};
}

describe('a policy', () => {
  it('needs only an agent id and allowed tools', () => {
    expect(parsePolicy(policy())).toMatchObject({
      onBlock: 'throw',
      onEscalate: 'wait',
      mode: 'enforce',
      checkTimeoutSeconds: 10,
      tenantId: 'default',
    });
  });

  it('has all its issues listed at once, each with the nearest valid name', () => {
    const found = getIssues(
      policy(
        {
          onBlok: 'throw',
          enabledChecks: ['privilge', 'contracts'],
          mode: { contract: 'shadow' },
          tools: {
            refnd: {
              efect: 'read',
              args: { amount: { maximun: 5, type: 'numbr' } },
              askWhen: 'alway',
            },
          },
        },
        { allowedTools: ['refund'] },
      ),
    );
    const nearest = Object.entries(found).map(([path, message]) => [
      path,
      /Did you mean "(.*)"/.exec(message)?.[1],
    ]);
    expect(Object.fromEntries(nearest)).toEqual({
      onBlok: 'onBlock',
      'enabledChecks.0': 'privilege',
      'mode.contract': 'contracts',
      'tools.refnd': 'refund',
      'tools.refnd.efect': 'effect',
      'tools.refnd.args.amount.maximun': 'maximum',
      'tools.refnd.args.amount.type': 'number',
      'tools.refnd.askWhen': 'always',
    });
  });

  it.each([
    [{ tools: { a: { args: { n: { maximum: 1 } } } } }, {}, 'tools.a.args'],
    [{ tools: { a: { askWhen: 'always' } } }, {}, 'tools.a.askWhen'],
    [{ tools: { a: { after: ['b'] } } }, {}, 'tools.a.after'],
    [{ subAgents: { helper: { allowedTools: ['a'] } } }, {}, 'subAgents'],
    [{ mode: { dfa: 'shadow' } }, {}, 'mode.dfa'],
    [{}, { resourceBudget: { maxSteps: 1 } }, 'agentProfile.resourceBudget'],
    [{}, { forbiddenTools: ['a'] }, 'agentProfile.forbiddenTools'],
  ])('refuses %j %j while its check is off', (rest, profile, path) => {
    expect(getIssues(policy(rest, profile))).toEqual({});
    expect(getIssues(policy({ ...rest, enabledChecks: [] }, profile))).toEqual({
      [path]: expect.stringContaining('switched off'),
    });
  });

  it('may describe its tools whichever checks are on', () => {
    const tools = {
      a: { effect: 'send', targets: ['to'], trust: 'all', private: ['iban'], costUsd: 1 },
    };
    expect(getIssues(policy({ tools, known: ['*@example.com'], enabledChecks: [] }))).toEqual({});
  });

  it.each([
    [{ type: 'string', maximum: 3 }, 'applies to the type number'],
    [{ pattern: '(?=a)b' }, 'linear time'],
    [{ format: 'emial' }, 'Did you mean "email"'],
    [{ items: { minimun: 1 } }, 'Did you mean "minimum"'],
    [{ maximum: '5' }, 'expected number'],
  ])('refuses the rule %j', (rule, words) => {
    expect(Object.values(getIssues(policy({ tools: { a: { args: { n: rule } } } })))).toEqual([
      expect.stringContaining(words),
    ]);
  });

  it('refuses rules for tools that cannot be called', () => {
    const config = policy(
      {
        subAgents: { helper: { allowedTools: ['kb_read*', 'db_*'] } },
        tools: { 'files/x': {}, kb_a: { after: ['login'] } },
      },
      { allowedTools: ['kb_*'] },
    );
    expect(Object.keys(getIssues(config))).toEqual([
      'subAgents.helper.allowedTools.1',
      'tools.files/x',
      'tools.kb_a.after.0',
    ]);
  });

  it('refuses trust that could never apply', () => {
    const tools = {
      list: { trust: ['files.id'] },
      inbox: { trustWhen: { sender: 'known' } },
      remove: {
        targets: { id: { from: ['list.files.id', 'list', 'list.files.name', 'lsit.id'] } },
      },
    };
    expect(Object.keys(getIssues(policy({ tools }, { allowedTools: Object.keys(tools) })))).toEqual(
      ['tools.remove.targets.id.from.3', 'tools.remove.targets.id.from.2', 'tools.inbox.trustWhen'],
    );
  });

  it('says which plug-in to install', () => {
    expect(
      getIssues(
        policy({
          enabledChecks: ['contracts', 'semantic'],
          tools: { a: { contract: { sql: {} } } },
        }),
      ),
    ).toEqual({
      'enabledChecks.1': expect.stringContaining('@guarded-agents/gate-semantic'),
      'tools.a.contract.sql': expect.stringContaining('@guarded-agents/gate-contracts'),
    });
  });

  it('cannot hide a rule under __proto__ or in a cycle', () => {
    expect(
      getIssues(policy({ tools: JSON.parse('{"__proto__": {"askWhen": "always"}}') })),
    ).toHaveProperty(['tools.__proto__']);
    const rule = {};
    rule.not = rule;
    expect(getIssues(policy({ tools: { a: { args: { n: rule } } } }))).toHaveProperty([
      'tools.a.args.n.not',
    ]);
  });

  it.each([null, [], 'text', undefined])('cannot be %j', (config) => {
    expect(() => parsePolicy(config)).toThrow(ConfigError);
  });

  it('refuses contracts in code that would never run', () => {
    const contracts = {
      a: { preCondition: () => true },
      b: {},
      other: { precondition: () => true },
    };
    expect(Object.keys(getIssues(policy({}, { allowedTools: ['a', 'b'] }), { contracts }))).toEqual(
      ['options.contracts.a.preCondition', 'options.contracts.b', 'options.contracts.other'],
    );
  });
});

describe('a plug-in', () => {
  const plugins = [stagePlugin(() => PASS)];

  it('has its key checked like any other', () => {
    expect(
      getIssues(policy({ enabledChecks: ['custom'], custom: { level: 1 } }), { plugins }),
    ).toEqual({});
    expect(
      getIssues(policy({ enabledChecks: ['custom'], custom: { level: 1, levl: 1 } }), { plugins }),
    ).toEqual({ 'custom.levl': expect.stringContaining('"level"') });
    expect(getIssues(policy({ custom: { level: 1 } }), { plugins })).toEqual({
      custom: expect.stringContaining('switched off'),
    });
  });

  it('is refused for another interface version, or a name that is taken', () => {
    expect(
      getIssues(policy(), { plugins: [{ ...plugins[0], apiVersion: 7 }] })['plugins.0'],
    ).toMatch(/7.*1/);
    expect(
      getIssues(policy(), { plugins: [...plugins, stagePlugin(() => PASS)] })['plugins.1'],
    ).toContain('taken');
  });
});

describe('the JSON Schema', () => {
  it('is the committed one (pnpm --filter gate-core schema)', () => {
    expect(
      JSON.parse(readFileSync(new URL('../../policy.schema.json', import.meta.url), 'utf8')),
    ).toEqual(policyJsonSchema());
  });

  it('accepts a good policy and rejects a misspelt key', () => {
    const validate = new Ajv2020({ strict: false }).compile(policyJsonSchema());
    expect(validate(policy({ tools: { a: { args: { n: { maximum: 1 } } } } }))).toBe(true);
    expect(validate(policy({ tools: { a: { args: { n: { maximun: 1 } } } } }))).toBe(false);
  });
});
