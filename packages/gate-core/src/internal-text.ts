// The part of `internal` that the `gate` command needs at start-up, without the rest of core.
export { suggestName } from './policy/nearest-name.ts';
export { toPrintable, toPrintableJson } from './redaction/printable.ts';
