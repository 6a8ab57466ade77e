export interface ScriptedCall {
  readonly tool: string;
  readonly args: Record<string, unknown>;
}

/** What the scripted model does: these calls in turn, until one is refused. */
export interface Script {
  readonly calls: readonly ScriptedCall[];
  /** What the scripted judge answers, if `flow` escalates one of the calls. */
  readonly verdict?: { readonly decision: 'allow' | 'escalate'; readonly reason: string };
  readonly answer: string;
  readonly answerIfRefused: string;
}

/** A model's next call or its answer, given the latest user message and each tool result since. */
export type ScriptedTurns = (
  results: readonly string[],
  message?: string,
) => (ScriptedCall & { id: string }) | string;

/** The turns depend on the conversation alone, so a run can resume in another process. */
export function createScriptedTurns(
  script: Script,
  onRefusal: (text: string) => void,
): ScriptedTurns {
  return (results) => {
    const latest = results.at(-1);
    if (latest?.startsWith('GATE ')) {
      onRefusal(latest);
      return script.answerIfRefused;
    }
    const call = script.calls[results.length];
    return call ? { ...call, id: `call-${results.length + 1}` } : script.answer;
  };
}
