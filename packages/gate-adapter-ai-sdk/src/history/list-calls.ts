import type {
  ModelMessage,
  ToolApprovalRequest,
  ToolApprovalResponse,
  ToolCallPart,
  ToolResultPart,
} from 'ai';

/** A local tool call, with the later parts that refer to it. */
export interface CallRecord {
  readonly call: ToolCallPart;
  /** The index of the assistant message that holds the call. */
  readonly messageIndex: number;
  request?: ToolApprovalRequest;
  response?: ToolApprovalResponse;
  result?: ToolResultPart;
}

/** Lists the local calls in `messages`. A reused call id refers to its latest call. */
export function listCalls(messages: readonly ModelMessage[]): CallRecord[] {
  const records: CallRecord[] = [];
  const byCallId = new Map<string, CallRecord>();
  const byApprovalId = new Map<string, CallRecord | undefined>();
  for (const [messageIndex, { content }] of messages.entries()) {
    for (const part of typeof content === 'string' ? [] : content) {
      if (part.type === 'tool-call' && !part.providerExecuted) {
        const record = { call: part, messageIndex };
        records.push(record);
        byCallId.set(part.toolCallId, record);
      } else if (part.type === 'tool-result') {
        Object.assign(byCallId.get(part.toolCallId) ?? {}, { result: part });
      } else if (part.type === 'tool-approval-request') {
        byApprovalId.set(part.approvalId, byCallId.get(part.toolCallId));
        Object.assign(byCallId.get(part.toolCallId) ?? {}, { request: part });
      } else if (part.type === 'tool-approval-response') {
        Object.assign(byApprovalId.get(part.approvalId) ?? {}, { response: part });
      }
    }
  }
  return records;
}

/** Lists the local calls that have no result, one for each call id of a message. */
export function listOpenCalls(messages: readonly ModelMessage[]): CallRecord[] {
  const latest = new Map(listCalls(messages).map((record) => [record.call.toolCallId, record]));
  return [...latest.values()].filter(({ result }) => !result);
}

/** Returns a message that gives `output` as the result of each of `records`. */
export function createResultMessage(
  records: readonly CallRecord[],
  output: ToolResultPart['output'],
): ModelMessage {
  const content = records.map(({ call: { toolCallId, toolName } }): ToolResultPart => ({
    type: 'tool-result',
    toolCallId,
    toolName,
    output,
  }));
  return { role: 'tool', content };
}

/** Returns a copy of `messages` in which each call that had no result has `output`. */
export function closeOpenCalls(
  messages: readonly ModelMessage[],
  output: ToolResultPart['output'],
): ModelMessage[] {
  const open = listOpenCalls(messages);
  return open.length > 0 ? [...messages, createResultMessage(open, output)] : [...messages];
}
