import { ResourceNotFoundError, UriTemplate } from '@modelcontextprotocol/server';
import { toFields, type Fields } from '../protocol/messages.ts';
import type { Upstream } from '../servers/upstream.ts';

const MAX_LINKS = 100_000;

/** What one server lists. */
interface ServerResources {
  readonly upstream: Upstream;
  readonly uris: ReadonlySet<unknown>;
  readonly templates: readonly unknown[];
}

/**
 * Which server a URI belongs to. URIs stay as they are, since results and descriptions quote them.
 * Only the server that named one is asked for it, so that the others learn nothing.
 */
export class ResourceRoutes {
  readonly #upstreams: readonly Upstream[];
  readonly #links = new Map<unknown, Upstream>();
  #listings: readonly ServerResources[] | undefined;

  constructor(upstreams: readonly Upstream[]) {
    this.#upstreams = upstreams;
  }

  /** Notes the resources that a result links to, which need be in no list. */
  recordLinks(upstream: Upstream, { content }: Fields): void {
    if (this.#upstreams.length === 1 || !Array.isArray(content)) return;
    for (const block of content.map(toFields)) {
      const uri = block.uri ?? toFields(block.resource).uri;
      if (uri === undefined) continue;
      if (this.#links.size >= MAX_LINKS) this.#links.delete(this.#links.keys().next().value);
      this.#links.set(uri, upstream);
    }
  }

  /** `uri` may also be a template. */
  async findOwner(uri: string): Promise<Upstream> {
    const offering = this.#upstreams.filter(
      ({ server, initializeResult: introduction }) =>
        server.name === undefined || toFields(introduction.capabilities).resources,
    );
    if (offering.length === 1) return offering[0] as Upstream;
    const known = this.#listings && this.#matchOwner(uri, this.#listings);
    if (known) return known;
    this.#listings = await Promise.all(offering.map(listServerResources));
    const owner = this.#matchOwner(uri, this.#listings);
    if (!owner) throw new ResourceNotFoundError(uri);
    return owner;
  }

  /** A link to what another server lists does not take it over. */
  #matchOwner(uri: string, holdings: readonly ServerResources[]): Upstream | undefined {
    return (
      holdings.find(({ uris }) => uris.has(uri))?.upstream ??
      holdings.find(({ upstream }) => upstream === this.#links.get(uri))?.upstream ??
      holdings.find(({ templates }) => templates.some((template) => matchesTemplate(uri, template)))
        ?.upstream
    );
  }
}

async function listServerResources(upstream: Upstream): Promise<ServerResources> {
  const listings = [
    upstream.listAll('resources/list'),
    upstream.listAll('resources/templates/list'),
  ];
  const [resources = [], templates = []] = await Promise.all(listings).catch(() => []);
  return {
    upstream,
    uris: new Set(resources.map(({ uri }) => uri)),
    templates: templates.map(({ uriTemplate }) => uriTemplate),
  };
}

function matchesTemplate(uri: string, template: unknown): boolean {
  try {
    return uri === template || new UriTemplate(template as string).match(uri) !== null;
  } catch {
    return false;
  }
}
