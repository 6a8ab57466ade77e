import { recall, remember, type Memory } from '../../evaluation/memory.ts';
import type { ActionCheck, Stage, StageContext } from '../../evaluation/stage.ts';
import { digestCredentials } from '../../redaction/credentials.ts';
import type { AgentState } from '../../run/agent-state.ts';
import type { RunEvent } from '../../run/run-event.ts';
import type { ToolAction } from '../../run/tool-action.ts';
import { MAX_JOURNAL_CHARACTERS } from '../../store/limits.ts';
import { stringifyJson, type Json } from '../../values/json.ts';
import { stringifyResult } from '../../values/result-shape.ts';
import { createKnownMatcher } from '../flow/text/known-values.ts';
import { createProfileLookup } from '../flow/tool-profile.ts';
import { toCelValue } from './cel/cel-values.ts';
import { parseResultData, selectTrustedFields } from './trusted-result.ts';

const MAX_CALLS = 10_000;
const MAX_VALUE_CHARACTERS = 100_000;
// Below the store's limit, which also counts the escapes of this text.
const MAX_CHARACTERS = MAX_JOURNAL_CHARACTERS / 2;

/** `args` and `result` are JSON text. One that is too long is absent, so that reading it fails. */
type StoredCall = { toolName: string; args?: string; result?: string };

type HistoryFact = StoredCall | { admitted: StoredCall } | { failed: StoredCall } | 'lost';

interface StoredHistory {
  readonly calls: StoredCall[];
  /** Admitted calls with no known outcome: in progress, never completed, or with a withheld result. */
  readonly unconfirmedCalls: StoredCall[];
  size: number;
  isComplete: boolean;
}

const getSize = ({ toolName, args = '', result = '' }: StoredCall): number =>
  toolName.length + args.length + result.length;

const storedHistory: Memory<StoredHistory, HistoryFact> = {
  stage: 'contracts',
  scope: 'conversation',
  version: 1,
  create: () => ({ calls: [], unconfirmedCalls: [], size: 0, isComplete: true }),
  apply(history, fact) {
    if (fact === 'lost') return void (history.isComplete = false);
    if ('failed' in fact) return removeUnconfirmedCall(history, fact.failed);
    if ('admitted' in fact) return appendCall(history, history.unconfirmedCalls, fact.admitted);
    removeUnconfirmedCall(history, fact);
    appendCall(history, history.calls, fact);
  },
  forget: (history) => void (history.isComplete = false),
};

/** Appends `call` to `list`, and drops the oldest calls that exceed a limit. */
function appendCall(history: StoredHistory, list: StoredCall[], call: StoredCall): void {
  list.push(call);
  history.size += getSize(call);
  while (list.length > MAX_CALLS || history.size > MAX_CHARACTERS) {
    const dropped =
      list.length > MAX_CALLS
        ? list.shift()
        : (history.calls.shift() ?? history.unconfirmedCalls.shift());
    history.size -= getSize(dropped as StoredCall);
    history.isComplete = false;
  }
}

function removeUnconfirmedCall(history: StoredHistory, { toolName, args }: StoredCall): void {
  const { unconfirmedCalls } = history;
  const index = unconfirmedCalls.findLastIndex(
    (call) => call.toolName === toolName && call.args === args,
  );
  if (index >= 0) history.size -= getSize(unconfirmedCalls.splice(index, 1)[0] as StoredCall);
}

const toStoredText = (text: string | undefined): string | undefined =>
  text !== undefined && text.length <= MAX_VALUE_CHARACTERS ? digestCredentials(text) : undefined;

function toStoredCall({ toolName, toolArgs }: ToolAction): StoredCall {
  const args = toStoredText(stringifyResult(toolArgs));
  return { toolName, ...(args && { args }) };
}

/** Each call is an item of a rule's `history`: a CEL map of `toolName`, `args` and `result`. */
export interface RecordedCalls {
  readonly calls: readonly unknown[];
  /** Admitted calls that may have taken effect, and whose `result` cannot be read. */
  readonly unconfirmedCalls: readonly unknown[];
  readonly isComplete: boolean;
}

export interface CallHistory extends Required<Pick<Stage, 'memories' | 'observe'>> {
  /** Records a call with its admission, so that every run of the conversation sees it. */
  readonly claimCall: ActionCheck;
  readCalls(state: Readonly<AgentState>): RecordedCalls;
}

/** Records a conversation's successful calls, with the trusted fields of their results. */
export function createCallHistory(context: StageContext): CallHistory {
  const getProfile = createProfileLookup(context);
  const isKnown = createKnownMatcher(context.policy.known);
  const parsedCalls = new WeakMap<StoredCall, unknown>();

  const selectResult = (event: Extract<RunEvent, { type: 'succeeded' }>): Json => {
    const { action, output, untrusted } = event;
    const profile = getProfile(action.toolName);
    // The result of a handoff or a sub-agent is a model's text.
    if (untrusted || (action.kind ?? 'tool') !== 'tool' || !profile.hasTrustedFields) return {};
    const isScalar = typeof output === 'number' || typeof output === 'boolean';
    const data = isScalar ? output : parseResultData(stringifyResult(output ?? {}) ?? '{}');
    return selectTrustedFields(data ?? {}, profile, isKnown);
  };

  const parseCall = (call: StoredCall): unknown => {
    const { toolName } = call;
    const [args, stored] = [call.args, call.result].map(
      (text) => text && (JSON.parse(text) as Json),
    );
    // The policy in force may trust less than the one under which the call was stored.
    const result =
      stored === undefined ? undefined : selectTrustedFields(stored, getProfile(toolName), isKnown);
    return toCelValue({ toolName, args, result });
  };
  const parseCalls = (calls: readonly StoredCall[]): unknown[] =>
    calls.map((call) => parsedCalls.getOrInsertComputed(call, parseCall));

  return {
    memories: [storedHistory],
    observe(event) {
      if (event.type === 'unknown' && event.hasLostCalls) return [remember(storedHistory, 'lost')];
      if (event.type === 'failed')
        return [remember(storedHistory, { failed: toStoredCall(event.action) })];
      if (event.type !== 'succeeded') return undefined;
      const result = toStoredText(stringifyJson(selectResult(event)));
      return [
        remember(storedHistory, { ...toStoredCall(event.action), ...(result && { result }) }),
      ];
    },
    claimCall: (action) => ({
      findings: [],
      claims: [remember(storedHistory, { admitted: toStoredCall(action) })],
    }),
    readCalls(state) {
      const { calls, unconfirmedCalls, isComplete } = recall(storedHistory, state);
      return {
        calls: parseCalls(calls),
        unconfirmedCalls: parseCalls(unconfirmedCalls),
        isComplete,
      };
    },
  };
}
