/** Makes a value at its first use, for what is slow to build and may never be needed. */
export function createLazy<T extends object>(make: () => T): () => T {
  let made: T | undefined;
  return () => (made ??= make());
}

/** For patterns with `\p{…}`. As literals they would cost milliseconds at import, used or not. */
export function createLazyPattern(source: string, flags: string): () => RegExp {
  return createLazy(() => new RegExp(source, flags));
}
