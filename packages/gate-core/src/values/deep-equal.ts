// Importing `node:util` would load each of its lazy members, which takes milliseconds.
export const isDeepEqual: (first: unknown, second: unknown) => boolean =
  process.getBuiltinModule('node:util').isDeepStrictEqual;
