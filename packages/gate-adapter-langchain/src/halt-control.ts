import { RunControl } from '@langchain/langgraph';

/** Drains a graph when GATE halts its run, without changing the caller's control, which runs may share. */
export class HaltControl extends RunControl {
  isHalted = false;
  readonly #parent: RunControl;

  constructor(parent = new RunControl()) {
    super();
    this.#parent = parent;
    this.requestDrain = parent.requestDrain.bind(parent);
  }

  override get drainRequested(): boolean {
    return this.isHalted || this.#parent.drainRequested;
  }

  override get drainReason(): string | undefined {
    return this.isHalted ? 'GATE stopped the run' : this.#parent.drainReason;
  }
}
