import type { ServerSpec } from './server-spec.ts';

// A shorter part is a word such as "Bearer" or "mcp".
export const MIN_CREDENTIAL_LENGTH = 8;

/** A text without what may be an HTTP server's credentials, which its error pages can repeat. */
export function redactCredentials(text: string, spec: ServerSpec): string {
  if (!('url' in spec)) return text;
  const { pathname, search, searchParams } = new URL(spec.url);
  return [
    ...Object.values(spec.headers ?? {}).flatMap((value) => value.split(/\s+/)),
    ...pathname.split('/'),
    ...search.split(/[?&][^&=]*=/),
    ...searchParams.values(),
  ]
    .filter((part) => part.length >= MIN_CREDENTIAL_LENGTH)
    .sort((first, second) => second.length - first.length)
    .reduce((rest, part) => rest.replaceAll(part, '[hidden]'), text);
}
