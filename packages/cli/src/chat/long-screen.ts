import { type Terminal, TuiMainScreen } from "@earendil-works/pi-tui";
import type { Transcript } from "./transcript.ts";

/** Of the rows above the window, this many are kept in each frame. More are let go once there are twice as many. */
const KEPT_ROWS = 100;

/** pi-tui compares every row in each frame. This leaves old rows to the scrollback, so that a long session types as fast. */
export class LongScreen extends TuiMainScreen {
  readonly #transcript: Transcript;

  constructor(terminal: Terminal, transcript: Transcript) {
    super(terminal);
    this.#transcript = transcript;
  }

  protected override doRender(): void {
    const transcript = this.#transcript;
    const { fullRedraws } = this;
    super.doRender();
    // Such a redraw has cleared the scrollback, and with it the rows that were let go.
    if (this.fullRedraws !== fullRedraws && transcript.hasLetGo) {
      transcript.invalidate();
      this.resetRenderState();
      super.doRender();
    }

    const spare = transcript.render(this.terminal.columns).length - this.terminal.rows - KEPT_ROWS;
    if (spare < KEPT_ROWS) return;
    const state = this.captureRenderState();
    const count = Math.min(spare, state.previousViewportTop);
    transcript.letGo(count);
    this.restoreRenderState({
      ...state,
      previousLines: state.previousLines.slice(count),
      cursorRow: state.cursorRow - count,
      hardwareCursorRow: state.hardwareCursorRow - count,
      maxLinesRendered: state.maxLinesRendered - count,
      previousViewportTop: state.previousViewportTop - count,
    });
  }
}
