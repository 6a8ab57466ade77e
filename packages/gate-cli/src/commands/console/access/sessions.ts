import type { Approver } from '@guarded-agents/console';
import type { Store } from '@guarded-agents/gate-core';
import type { Context } from 'hono';
import { deleteCookie, getCookie, setCookie } from 'hono/cookie';
import { createTokenStore, type Token } from '../tokens/token.ts';
import type { OpenIdSettings } from './open-id-settings.ts';
import { hashSecret, HashedTokenStore } from './hashed-token-store.ts';

const LINK_TTL_MS = 3_600_000;
const SESSION_TTL_MS = 12 * 3_600_000;

/** What authenticated a session. It is resolved on each request, so revoking it ends the session. */
type Credential =
  { approver: Approver } | { tokenKey: string } | { issuer: string; identity: string };

/** A link or a session is valid only at the origin that created it. */
type OriginBound<Value> = Value & { readonly origin: string };

/** Sessions and sign-in links. They are in the store, so consoles behind one URL share them. */
export class Sessions {
  readonly url: URL;
  readonly openId: OpenIdSettings | undefined;
  readonly #links: HashedTokenStore<OriginBound<{ approver: Approver }>>;
  readonly #sessions: HashedTokenStore<OriginBound<Credential>>;
  readonly #tokens: HashedTokenStore<Token>;

  constructor(store: Store, url: URL, openId: OpenIdSettings | undefined) {
    this.url = url;
    this.openId = openId;
    this.#links = new HashedTokenStore(store, 'link');
    this.#sessions = new HashedTokenStore(store, 'session');
    this.#tokens = createTokenStore(store);
  }

  createLink(approver: Approver): Promise<string> {
    return this.#links.createToken({ approver, origin: this.url.origin }, LINK_TTL_MS);
  }

  /** Starts a session from a token, or from a link's single-use code. */
  async redeemSecret(context: Context, secret: string): Promise<Approver | undefined> {
    const key = hashSecret(secret);
    const isLink = (await this.#links.findToken(key))?.origin === this.url.origin;
    const credential = isLink ? await this.#links.consumeToken(key) : { tokenKey: key };
    return credential && this.startSession(context, credential);
  }

  /** Returns `undefined`, and starts no session, if `credential` identifies no approver. */
  async startSession(context: Context, credential: Credential): Promise<Approver | undefined> {
    const approver = await this.#resolveApprover(credential);
    if (!approver) return undefined;
    const secret = await this.#sessions.createToken(
      { ...credential, origin: this.url.origin },
      SESSION_TTL_MS,
    );
    const { name, options } = this.getCookieSettings('session');
    setCookie(context, name, secret, {
      ...options,
      sameSite: 'Strict',
      maxAge: SESSION_TTL_MS / 1000,
    });
    return approver;
  }

  async endSession(context: Context): Promise<void> {
    const { name, options } = this.getCookieSettings('session');
    await this.#sessions.consumeToken(hashSecret(getCookie(context, name) ?? ''));
    deleteCookie(context, name, options);
  }

  async getApprover(context: Context): Promise<Approver | undefined> {
    const [, token] = /^Bearer +(.+)$/i.exec(context.req.header('Authorization') ?? '') ?? [];
    if (token) return this.#resolveApprover({ tokenKey: hashSecret(token) });
    const secret = getCookie(context, this.getCookieSettings('session').name);
    const session = secret ? await this.#sessions.findToken(hashSecret(secret)) : undefined;
    return session?.origin === this.url.origin ? this.#resolveApprover(session) : undefined;
  }

  /** Cookies ignore ports, so the name includes the port to separate consoles on one host. */
  getCookieSettings(purpose: string): {
    name: string;
    options: { path: '/'; httpOnly: true; secure: boolean };
  } {
    const secure = this.url.protocol === 'https:';
    const name = `${secure ? '__Host-' : ''}gate-${purpose}${this.url.port}`;
    return { name, options: { path: '/', httpOnly: true, secure } };
  }

  async #resolveApprover(credential: Credential): Promise<Approver | undefined> {
    const { openId } = this;
    // With OpenID Connect enabled, a link from an earlier start is invalid.
    if ('approver' in credential) return openId ? undefined : credential.approver;
    if ('tokenKey' in credential)
      return (await this.#tokens.findToken(credential.tokenKey))?.approver;
    return openId?.issuer === credential.issuer
      ? openId.approvers.get(credential.identity)
      : undefined;
  }
}
