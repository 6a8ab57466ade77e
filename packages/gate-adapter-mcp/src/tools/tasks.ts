import { refusalMessage, type AdmittedCall } from '@guarded-agents/gate-enforcement';
import { ProtocolError, RELATED_TASK_META_KEY } from '@modelcontextprotocol/server';
import type { Conversation } from '../connection/conversation.ts';
import type { Incoming } from '../protocol/incoming.ts';
import {
  createInvalidParamsError,
  getStringParam,
  toFields,
  toJsonRpcError,
  type Fields,
} from '../protocol/messages.ts';
import { ServerFailure, type Upstream } from '../servers/upstream.ts';
import { completeWithError, completeWithResult, screenError } from './call-completion.ts';

interface Task {
  readonly upstream: Upstream;
  readonly call: AdmittedCall;
}

/** Calls that their servers run as tasks. Each stays open until its result is fetched and checked. */
export class Tasks {
  readonly #conversation: Conversation;
  readonly #tasks = new Map<string, Task>();

  constructor(conversation: Conversation) {
    this.#conversation = conversation;
  }

  /** Registers a task, and returns only its description. */
  registerTask(upstream: Upstream, call: AdmittedCall, { task, _meta }: Fields): Promise<Fields> {
    const id = getStringParam(task as Fields, 'taskId');
    if (this.#tasks.has(id))
      throw new ServerFailure(`${upstream.server.label} gave a task the id of another.`);
    this.#tasks.set(id, { upstream, call });
    return this.#screenStatus(call, _meta === undefined ? { task } : { task, _meta });
  }

  async handleRequest(incoming: Incoming): Promise<Fields> {
    const taskId = getStringParam(incoming.params, 'taskId');
    const task = this.#tasks.get(taskId);
    if (!task) throw createInvalidParamsError('No call of this connection started that task.');
    const { upstream, call } = task;
    if (incoming.method !== 'tasks/result')
      return this.screenResponse(taskId, upstream.forwardRequest(incoming));

    const result = await upstream.forwardRequest(incoming).then(
      (response) => completeWithResult(call, response),
      (error: unknown) => {
        // The client may ask again after it has stopped waiting.
        if (!(error instanceof ProtocolError)) throw error;
        return completeWithError(call, error);
      },
    );
    return { _meta: { [RELATED_TASK_META_KEY]: { taskId } }, ...result };
  }

  async close(): Promise<void> {
    const unread = new Error("The task's result was never fetched.");
    for (const { call } of this.#tasks.values()) await screenError(call, unread);
  }

  /** Checks a task's status, or the error instead of one, as part of the result of the call that started it. */
  async screenResponse(taskId: unknown, response: Promise<Fields> | Fields): Promise<Fields> {
    const call = this.#tasks.get(taskId as string)?.call;
    let status: Fields;
    try {
      status = await response;
    } catch (error) {
      await this.#screenStatus(call, toJsonRpcError(error));
      throw error;
    }
    return this.#screenStatus(call, status);
  }

  async #screenStatus(call: AdmittedCall | undefined, status: Fields): Promise<Fields> {
    // A postcondition is written for results, so it sees only a status that carries the server's own text.
    const text = toFields(status.task).statusMessage ?? status.statusMessage ?? status.message;
    const withheld = text === undefined ? undefined : await call?.check(status);
    if (withheld) throw new Error(refusalMessage(withheld));
    this.#conversation.recordUntrusted("a task's status", status);
    return status;
  }
}
