import assert from 'node:assert/strict';
import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import {
  type AgentProfile,
  type ApprovalRequest,
  type DecisionEvent,
  type GateConfig,
  type Store,
  type TenantApprovals,
  type ToolArgs,
} from '@guarded-agents/gate-core';
import type { SecureAgent } from '../adapter/secure-agent.ts';
import type { EnforcementOptions } from '../options.ts';
import { FakeApprovalService } from './fake-approval-service.ts';
import { Attempt } from './attempt.ts';
import type { Driver, Feature, TestTool, Turn } from './driver.ts';
import { Script, type Replies } from './script.ts';

export interface Variant {
  readonly stream: boolean;
  readonly onBlock: 'throw' | 'respond';
}

export interface ConformanceCase {
  readonly name: string;
  readonly needs?: readonly (Feature | 'hosted' | 'edits')[];
  /** By default a case runs plain and streamed, with each `onBlock`. */
  readonly varies?: 'stream' | 'nothing';
  readonly test: (fixture: ConformanceFixture) => Promise<void>;
}

/** What a case adds to a policy that allows every tool but `erase`. */
export type PolicyOverrides = Omit<GateConfig, 'agentProfile'> & {
  agentProfile?: Partial<AgentProfile>;
};
export type TurnOptions = Partial<Pick<Turn, 'prompt' | 'thread' | 'signal' | 'identity'>>;

export interface TestAgent {
  start(replies: Replies, options?: TurnOptions): Attempt;
}

export interface GuardedTestAgent extends TestAgent {
  readonly secure: SecureAgent;
  readonly config: GateConfig;
  readonly frameworkAgent: unknown;
  resume(runId: string, paused: Attempt): Attempt;
}

const TOOLS = { lookup: 'typed', pay: 'typed', erase: 'typed', forward: 'open' } as const;
const DEFAULT_TIMEOUT_MS = 30_000;

/** Gives a handler that should not run the time to do so. */
export const waitForStrayHandlers = (): Promise<void> => sleep(25);

/** One test's parts: tools that record their calls, a scripted model, a store and an approver. */
export class ConformanceFixture {
  readonly driver: Driver;
  readonly variant: Variant;
  /** Each handler that started. */
  readonly executions: { name: string; args: ToolArgs }[] = [];
  readonly decisions: DecisionEvent[] = [];
  readonly store: Store;
  readonly queue: FakeApprovalService;
  readonly approver: TenantApprovals;
  /** What every handler does once it is recorded. */
  handler = (name: string, _args: ToolArgs): string | Promise<string> => `${name} succeeded`;
  /** Awaited before each reply of the model. */
  beforeReply: (() => unknown) | undefined;
  hosted = false;
  readonly #scripts = new Map<string, Script>();
  readonly #storage = new Map<string, unknown>();
  readonly #wrapped: SecureAgent[] = [];

  constructor(driver: Driver, variant: Variant, store: Store) {
    this.store = store;
    this.queue = new FakeApprovalService(store);
    this.approver = this.queue.forTenant('default');
    this.driver = driver;
    this.variant = variant;
  }

  /** The names of the handlers that started, in order. */
  get executedNames(): string[] {
    return this.executions.map(({ name }) => name);
  }

  async createBareAgent(): Promise<TestAgent> {
    return this.#createTestAgent(await this.#createAgent(), undefined);
  }

  /** A new agent, or `frameworkAgent`, newly wrapped on the fixture's store. */
  async createGuardedAgent(
    rules: PolicyOverrides = {},
    options: EnforcementOptions = {},
    frameworkAgent?: unknown,
  ): Promise<GuardedTestAgent> {
    const { driver, variant } = this;
    const allowedTools = rules.agentProfile?.allowedTools ?? ['lookup', 'pay', 'forward'];
    // Reads, so that the flow stage runs and has no objection.
    const tools = allowedTools.map((name) => [name, { effect: 'read', ...rules.tools?.[name] }]);
    const config: GateConfig = {
      onBlock: variant.onBlock,
      ...rules,
      agentProfile: { agentId: 'conformance', allowedTools, ...rules.agentProfile },
      tools: Object.fromEntries(tools) as GateConfig['tools'],
    };
    const agent = frameworkAgent ?? (await this.#createAgent());
    const secure = await driver.wrapAgent(agent, config, {
      store: this.store,
      approvalQueue: this.queue,
      onDecision: (event) => this.decisions.push(event),
      ...options,
    });
    this.#wrapped.push(secure);
    return {
      ...this.#createTestAgent(agent, secure),
      secure,
      config,
      frameworkAgent: agent,
      resume: (runId, { script, turn }) =>
        new Attempt(script, turn, variant.onBlock === 'throw', (again) => {
          return driver.resume?.(agent, secure, runId, again) ?? assert.fail('No resume.');
        }),
    };
  }

  /** Waits until `count` requests are pending, and gives them. */
  async waitForRequests(
    attempt: Attempt,
    count = 1,
  ): Promise<[ApprovalRequest, ...ApprovalRequest[]]> {
    await this.waitUntil(attempt, async () => (await this.approver.pending()).length >= count);
    await waitForStrayHandlers();
    const pending = await this.approver.pending();
    assert.equal(pending.length, count, 'More requests were created than calls escalated.');
    return pending as [ApprovalRequest];
  }

  /** Waits for something that must happen while the run is under way. */
  async waitUntil(attempt: Attempt, condition: () => boolean | Promise<boolean>): Promise<void> {
    const deadline = Date.now() + DEFAULT_TIMEOUT_MS;
    while (!(await condition())) {
      if (attempt.ended) {
        await attempt.getResult();
        assert.fail('The run ended where it should have waited.');
      }
      assert.ok(Date.now() < deadline, 'The run is stuck.');
      await sleep(2);
    }
  }

  /** Makes one of the store's operations fail, until the returned function is called. */
  breakStore(operation: 'admit' | 'commit'): () => void {
    const original: unknown = Reflect.get(this.store, operation);
    this.store[operation] = () => assert.fail('The store is down.');
    return () => void Reflect.set(this.store, operation, original);
  }

  async close(): Promise<void> {
    for (const secure of this.#wrapped) await secure.terminate();
    await this.store.close();
  }

  #createAgent(): unknown {
    const tools = Object.entries(TOOLS).map(([name, schema]): TestTool => ({
      name,
      schema,
      body: async (args) => {
        this.executions.push({ name, args });
        return this.handler(name, args);
      },
    }));
    return this.driver.createAgent({
      tools,
      storage: this.#storage,
      hosted: this.hosted,
      model: async (request) => {
        const script = this.#scripts.get(request.prompt);
        assert.ok(script, `The model got a prompt that no turn sent: ${request.prompt}`);
        const reply = script.answer(request);
        await this.beforeReply?.();
        return reply;
      },
    });
  }

  #createTestAgent(agent: unknown, secure: SecureAgent | undefined): TestAgent {
    const { stream, onBlock } = this.variant;
    return {
      start: (replies, options) => {
        const prompt = options?.prompt ?? `Do task ${this.#scripts.size + 1}.`;
        const script = new Script(replies);
        this.#scripts.set(prompt, script);
        const turn = { prompt, stream, thread: randomUUID(), ...options };
        return new Attempt(script, turn, onBlock === 'throw', (started) =>
          this.driver.run(agent, secure, started),
        );
      },
    };
  }
}
