import { SUBSCRIPTION_ID_META_KEY } from '@modelcontextprotocol/server';
import { createInvalidParamsError, toFields, type Fields } from '../protocol/messages.ts';
import { LIST_CAPABILITIES } from '../protocol/stateless-revision.ts';
import { sendNotification, type Exchange } from './exchange.ts';

const MAX_SUBSCRIPTIONS = 1024;

interface Filter {
  readonly lists: readonly string[];
  readonly uris: readonly string[];
}

/** The open `subscriptions/listen` requests of a connection. */
export class Subscriptions {
  readonly #filters = new Map<Exchange, Filter>();
  /** The requested URIs of each subscription, from before it is acknowledged. */
  readonly #requestedUris = new Map<Exchange, readonly unknown[]>();
  readonly #sendRequest: (method: string, params: Fields) => Promise<Fields>;

  constructor(sendRequest: (method: string, params: Fields) => Promise<Fields>) {
    this.#sendRequest = sendRequest;
  }

  /** Acknowledges the part of a filter that the servers offer and the policy allows. */
  async addSubscription(exchange: Exchange, capabilities: Fields): Promise<void> {
    const requested = toFields(exchange.request.params?.notifications);
    const requestedUris = [...new Set([requested.resourceSubscriptions ?? []].flat())];
    if (this.#filters.size >= MAX_SUBSCRIPTIONS || requestedUris.length > MAX_SUBSCRIPTIONS)
      throw createInvalidParamsError(
        `Expected at most ${MAX_SUBSCRIPTIONS} subscriptions, and as many URIs in each.`,
      );
    const lists = LIST_CAPABILITIES.filter(
      (list) =>
        requested[`${list}ListChanged`] === true && toFields(capabilities[list]).listChanged,
    );
    this.#requestedUris.set(exchange, requestedUris);
    const outcomes = await Promise.allSettled(
      requestedUris.map((uri) => this.#sendRequest('resources/subscribe', { uri })),
    );
    const uris = requestedUris.filter(
      (_uri, index) => outcomes[index]?.status === 'fulfilled',
    ) as string[];
    const removeSubscription = (): void => {
      this.#filters.delete(exchange);
      this.#requestedUris.delete(exchange);
      for (const uri of uris)
        if (!this.#requestedUris.values().some((others) => others.includes(uri)))
          this.#sendRequest('resources/unsubscribe', { uri }).catch(() => undefined);
    };
    if (exchange.signal.aborted) return removeSubscription();
    exchange.signal.addEventListener('abort', removeSubscription);
    this.#filters.set(exchange, { lists, uris });
    const notifications = {
      ...Object.fromEntries(lists.map((list) => [`${list}ListChanged`, true])),
      ...(uris.length > 0 && { resourceSubscriptions: uris }),
    };
    notifySubscriber(exchange, 'notifications/subscriptions/acknowledged', { notifications });
  }

  /** Sends a notification to each subscription whose filter has it. */
  publishNotification(method: string, params: Fields): void {
    for (const [exchange, { lists, uris }] of this.#filters) {
      const isMatch =
        method === 'notifications/resources/updated'
          ? uris.includes(params.uri as string)
          : lists.some((list) => method === `notifications/${list}/list_changed`);
      if (isMatch) notifySubscriber(exchange, method, params);
    }
  }
}

function notifySubscriber(exchange: Exchange, method: string, params: Fields): void {
  const _meta = { ...toFields(params._meta), [SUBSCRIPTION_ID_META_KEY]: exchange.request.id };
  sendNotification(exchange, method, { ...params, _meta });
}
