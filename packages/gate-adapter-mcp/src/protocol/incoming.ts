import type { MessageExtraInfo, RequestId } from '@modelcontextprotocol/server';
import { toFields, NO_FIELDS, type Fields } from './messages.ts';
import type { Peer } from './peer.ts';

/** What a transport knows of a message besides its content. */
export type ReceiveInfo = MessageExtraInfo & Partial<Pick<Incoming, 'parameterHeaders'>>;

/** A request that a peer has made. */
export class Incoming {
  readonly peer: Peer;
  readonly id: RequestId;
  readonly method: string;
  /** As sent, for passing on. */
  readonly sentParams: Fields | undefined;
  readonly params: Fields;
  /** False once it is answered or cancelled. */
  open = true;
  /** True once the request has been sent to a server. */
  isForwarded = false;
  /** Aborted when the HTTP stream for the response closes early, so that no response can be delivered. */
  readonly disconnected: AbortSignal | undefined;
  /** The HTTP headers of a request whose revision repeats arguments as `Mcp-Param-*`. */
  readonly parameterHeaders: Headers | undefined;
  readonly #cancellation = new AbortController();
  #progressCount = 0;

  constructor(
    peer: Peer,
    id: RequestId,
    method: string,
    params: Fields | undefined,
    extra?: ReceiveInfo,
  ) {
    this.disconnected = extra?.request?.signal;
    this.parameterHeaders = extra?.parameterHeaders;
    this.peer = peer;
    this.id = id;
    this.method = method;
    this.sentParams = params;
    this.params = params ?? NO_FIELDS;
  }

  /** Aborted when the peer cancels the request or goes away. */
  get signal(): AbortSignal {
    return this.#cancellation.signal;
  }

  get hasProgressToken(): boolean {
    return this.#progressToken !== undefined;
  }

  cancelRequest(reason: string): void {
    this.open = false;
    this.#cancellation.abort(new Error(reason));
  }

  /** Reports progress of the proxy's own, before the request is passed on. */
  reportProgress(message: string): void {
    this.#sendProgress({ progress: this.#progressCount++, message });
  }

  /** Passes on another's progress. It must keep rising, so it starts above the proxy's own. */
  relayProgress(params: Fields): void {
    const addOffset = (key: string): Fields =>
      typeof params[key] === 'number' ? { [key]: params[key] + this.#progressCount } : NO_FIELDS;
    this.#sendProgress({ ...params, ...addOffset('progress'), ...addOffset('total') });
  }

  get #progressToken(): unknown {
    return toFields(this.params._meta).progressToken;
  }

  #sendProgress(params: Fields): void {
    const progressToken = this.#progressToken;
    if (progressToken !== undefined)
      void this.peer.sendNotification('notifications/progress', { ...params, progressToken }, this);
  }
}
