import { memoryStore, type Store } from '@guarded-agents/gate-core';
import type { SecureAgent } from '../adapter/secure-agent.ts';
import { approvals } from './cases/approvals.ts';
import { blockBeatsEscalation } from './cases/block-beats-escalation.ts';
import { checkedArguments } from './cases/checked-arguments.ts';
import { conversations } from './cases/conversations.ts';
import { decisionFirst } from './cases/decision-first.ts';
import { edits } from './cases/edits.ts';
import { failClosed } from './cases/fail-closed.ts';
import { lifecycle } from './cases/lifecycle.ts';
import { pausing } from './cases/pausing.ts';
import { policyRules } from './cases/policy-rules.ts';
import { separateRuns } from './cases/separate-runs.ts';
import { settings } from './cases/settings.ts';
import { transparency } from './cases/transparency.ts';
import { untrustedText } from './cases/untrusted-text.ts';
import { withheldOutput } from './cases/withheld-output.ts';
import type { Driver, Feature } from './driver.ts';
import { ConformanceFixture, type ConformanceCase, type Variant } from './conformance-fixture.ts';

/** The two functions of that name from vitest or `node:test`. */
export interface TestRunner {
  readonly describe: (name: string, handler: () => void) => unknown;
  readonly it: (name: string, handler: () => Promise<void>) => unknown;
}

const GROUPS: Readonly<Record<string, readonly ConformanceCase[]>> = {
  'promise 1: no handler before a decision': decisionFirst,
  'promise 2: what was checked is what runs': checkedArguments,
  'promise 3: fail closed': failClosed,
  'promise 4: a block beats an escalation': blockBeatsEscalation,
  'promise 5: one approval, one execution at most': approvals,
  'promise 6: runs do not share state': separateRuns,
  'promise 7: withheld output reaches neither the model nor a stream': withheldOutput,
  'promise 8: no setting is ignored': settings,
  'promise 9: allowing everything changes nothing': transparency,
  'the life of a run': lifecycle,
  conversations,
  'untrusted text': untrustedText,
  'rules and policy changes': policyRules,
  'pause and resume': pausing,
  "an approver's edits": edits,
};

/**
 * Declares the tests that every adapter must pass.
 *
 * @param driver - Builds and runs agents of the adapter's framework.
 * @param runner - `describe` and `it`, from vitest or `node:test`.
 * @param createStore - Opens an empty store for each test, which the test then closes.
 */
export function testAdapter<Agent, Secure extends SecureAgent>(
  driver: Driver<Agent, Secure>,
  { describe, it }: TestRunner,
  createStore: () => Store | Promise<Store> = memoryStore,
): void {
  const has = (feature: Feature | 'hosted' | 'edits'): boolean => {
    if (feature === 'edits') return driver.supportsEdits === true;
    return feature === 'hosted'
      ? driver.hostedTool !== undefined
      : !driver.without?.includes(feature);
  };
  if (has('pause') && !(driver.resume && driver.pauseOf))
    throw new TypeError('A driver needs resume and pauseOf, unless it has "pause" in without.');

  for (const [group, cases] of Object.entries(GROUPS)) {
    const applicable = cases.filter(({ needs = [] }) => needs.every(has));
    if (applicable.length === 0) continue;
    describe(group, () => {
      for (const { name, varies, test } of applicable) {
        for (const variant of listVariants(varies, has)) {
          const label = `${variant.stream ? 'streamed' : 'plain'}, onBlock: ${variant.onBlock}`;
          it(`${name} (${label})`, async () => {
            const fixture = new ConformanceFixture(driver as Driver, variant, await createStore());
            try {
              await test(fixture);
            } finally {
              await fixture.close();
            }
          });
        }
      }
    });
  }
}

function listVariants(
  varies: ConformanceCase['varies'],
  has: (feature: Feature) => boolean,
): Variant[] {
  const streams = varies !== 'nothing' && has('streams') ? [false, true] : [false];
  const onBlocks =
    varies === undefined && has('throw') ? (['respond', 'throw'] as const) : (['respond'] as const);
  return streams.flatMap((stream) => onBlocks.map((onBlock) => ({ stream, onBlock })));
}
