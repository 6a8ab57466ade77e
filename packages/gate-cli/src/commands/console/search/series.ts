import type { Labels } from './record-labels.ts';

export interface Position {
  readonly at: number;
  readonly seq: number;
}

export interface TimeRange {
  readonly since?: number;
  readonly until?: number;
}

export interface PageQuery extends TimeRange {
  /** The last position of the previous page. */
  readonly after?: Position;
  readonly newestFirst: boolean;
  readonly limit: number;
}

export const comparePositions = (first: Position, second: Position): number =>
  first.at - second.at || first.seq - second.seq;

/** The positions of all records that have the same labels, sorted by time and then by `seq`. */
export class Series {
  readonly labels: Labels;
  #times: number[] = [];
  #seqs: number[] = [];

  constructor(labels: Labels) {
    this.labels = labels;
  }

  addPosition(position: Position): void {
    const index = this.#findIndex(position);
    this.#times.splice(index, 0, position.at);
    this.#seqs.splice(index, 0, position.seq);
  }

  hasPosition(position: Position): boolean {
    return this.#seqs[this.#findIndex(position)] === position.seq;
  }

  countPositions(range: TimeRange): number {
    const [start, end] = this.#findBounds(range);
    return Math.max(0, end - start);
  }

  listPositions({ after, newestFirst, limit, ...range }: PageQuery): Position[] {
    let [start, end] = this.#findBounds(range);
    if (newestFirst) {
      if (after) end = Math.min(end, this.#findIndex(after));
      start = Math.max(start, end - limit);
    } else {
      if (after) start = Math.max(start, this.#findIndex({ ...after, seq: after.seq + 1 }));
      end = Math.min(end, start + limit);
    }
    return this.#seqs.slice(start, end).map((_, offset) => this.#getPosition(start + offset));
  }

  removeThrough(prunedSeq: number): void {
    this.#times = this.#times.filter((_, index) => this.#getPosition(index).seq > prunedSeq);
    this.#seqs = this.#seqs.filter((seq) => seq > prunedSeq);
  }

  #getPosition(index: number): Position {
    return { at: this.#times[index] as number, seq: this.#seqs[index] as number };
  }

  #findBounds({ since = -Infinity, until = Infinity }: TimeRange): [number, number] {
    return [this.#findIndex({ at: since, seq: 0 }), this.#findIndex({ at: until, seq: 0 })];
  }

  /** Binary search for the first index whose position is not before `position`. */
  #findIndex(position: Position): number {
    let [low, high] = [0, this.#seqs.length];
    while (low < high) {
      const middle = (low + high) >>> 1;
      if (comparePositions(this.#getPosition(middle), position) < 0) low = middle + 1;
      else high = middle;
    }
    return low;
  }
}

/** Merges the series into one page. */
export function mergeSeries(series: readonly Series[], query: PageQuery): Position[] {
  return series
    .flatMap((item) => item.listPositions(query))
    .sort((first, second) => comparePositions(first, second) * (query.newestFirst ? -1 : 1))
    .slice(0, query.limit);
}

export function countRecords(series: readonly Series[], range: TimeRange): number {
  return series.reduce((sum, item) => sum + item.countPositions(range), 0);
}
