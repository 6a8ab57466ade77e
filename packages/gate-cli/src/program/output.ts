import { toPrintable, toPrintableJson } from '@guarded-agents/gate-core/internal-text';

const PROGRESS_INTERVAL_MS = 100;
const CLEAR_LINE = '\r\u001B[K';

/** Writes a command's output, with terminal control characters escaped. */
export class Output {
  #progressAt = performance.now();
  #showsProgress = false;

  /** Prints each text as one line. It resolves when the write is flushed. */
  printLines(lines: readonly string[]): Promise<void> {
    return this.#writeLines(lines.map(toPrintable));
  }

  /** Prints rows with their columns aligned. */
  printTable(rows: readonly (readonly (string | number)[])[]): Promise<void> {
    const cells = rows.map((row) => row.map((cell) => toPrintable(String(cell))));
    const widths: number[] = [];
    for (const row of cells) {
      row.forEach((cell, column) => (widths[column] = Math.max(widths[column] ?? 0, cell.length)));
    }
    const alignRow = (row: string[]): string =>
      row.map((cell, column) => cell.padEnd(widths[column] ?? 0)).join('  ');
    return this.#writeLines(cells.map((row) => alignRow(row).trimEnd()));
  }

  printJson(value: unknown): Promise<void> {
    return this.#writeLines(JSON.stringify(value, undefined, 2).split('\n').map(toPrintableJson));
  }

  printJsonLines(values: readonly unknown[]): Promise<void> {
    return this.#writeLines(values.map((value) => toPrintableJson(JSON.stringify(value))));
  }

  /** Prints diagnostic lines on standard error. */
  printDiagnostic(...lines: string[]): void {
    this.endProgress();
    process.stderr.write(lines.map((line) => `${toPrintable(line)}\n`).join(''));
  }

  /** Shows a long job's progress, on a terminal only. It is cheap to call for every item. */
  showProgress(describe: () => string): void {
    if (!process.stderr.isTTY || performance.now() - this.#progressAt < PROGRESS_INTERVAL_MS)
      return;
    this.#progressAt = performance.now();
    this.#showsProgress = true;
    const width = (process.stderr.columns || 80) - 1;
    process.stderr.write(CLEAR_LINE + toPrintable(describe()).slice(0, width));
  }

  endProgress(): void {
    if (this.#showsProgress) process.stderr.write(CLEAR_LINE);
    this.#showsProgress = false;
  }

  // A failed write is reported once, by the stream's error event.
  #writeLines(lines: readonly string[]): Promise<void> {
    if (lines.length === 0) return Promise.resolve();
    if (process.stdout.isTTY) this.endProgress();
    return new Promise((resolve) => process.stdout.write(`${lines.join('\n')}\n`, () => resolve()));
  }
}
