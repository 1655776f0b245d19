/** The code editor. It saves each change at once. */

import { byId } from "#dom";

/**
 * @typedef {import("#storage").Work} Work
 * @typedef {import("ace-builds").Ace.EditSession} Session
 */

/** @type {typeof import("ace-builds")} */
const ace = Reflect.get(globalThis, "ace");

const view = ace.edit(byId("editor"), {
  enableKeyboardAccessibility: true,
  textInputAriaLabel: "Your code",
  showPrintMargin: false,
  showFoldWidgets: false,
});
view.setTheme({ cssClass: "ace-dojo" }); // code.css has the colours.
view.renderer.setScrollMargin(8, 8, 0, 0);
view.renderer.setPadding(10);
view.renderer.scroller.ariaLabel = "Your code. Press Enter to edit, and Escape to leave.";
// The gutter has no controls here, so it need not cost a keyboard user a stop.
Object.assign(byId("editor").querySelector(".ace_gutter") ?? {}, {
  tabIndex: -1,
  ariaHidden: "true",
});
// These would fetch more of Ace, and the page may fetch nothing.
for (const name of ["showSettingsMenu", "openCommandPalette", "gotoline"])
  view.commands.removeCommand(name);

/** One kata's code, with its own undo history. */
export class Editor {
  /** @param {Work} work */
  constructor(work) {
    this.work = work;
    this.saved = work.code;
    this.following = false;
    this.unmark = () => {};
    this.session = new ace.EditSession(this.saved);
    this.session.setUndoManager(new ace.UndoManager());
    this.session.setOptions({ mode: "ace/mode/python", newLineMode: "unix", wrap: true });
    this.session.on("change", () => this.changed());
  }

  get code() {
    return this.session.getValue();
  }

  show() {
    this.follow();
    view.setSession(this.session);
    view.resize(true);
    if (this.code === this.work.kata.stub) this.goToWork();
  }

  /** Put the cursor where there is code to write, or else at the end. */
  goToWork() {
    const lines = this.session.doc.getAllLines();
    const found = lines.findIndex((line) => line.includes("raise NotImplementedError"));
    const row = found < 0 ? lines.length - 1 : found;
    this.session.selection.moveTo(row, lines[row].length);
    view.renderer.scrollCursorIntoView(undefined, 0.2);
  }

  changed() {
    this.unmark();
    if (this.following) return;
    // Another tab may have saved something that this one has not heard of yet.
    if (this.work.code !== this.saved) this.work.keep(this.work.code, "From another tab");
    this.saved = this.code;
    this.work.code = this.saved;
  }

  /** Take over what another tab has saved. */
  follow() {
    if (this.work.code === this.saved) return;
    this.saved = this.work.code;
    this.following = true;
    this.session.doc.setValue(this.saved);
    this.following = false;
  }

  /**
   * @param {string} code
   * @param {string} why Labels the code that it replaces, which is kept.
   */
  replace(code, why) {
    this.work.keep(this.code, why);
    this.session.doc.setValue(code);
    this.goToWork();
  }

  /** @param {string} code */
  append(code) {
    this.session.doc.setValue(`${this.code.trimEnd()}\n\n\n${code}\n`);
    this.goToWork();
    view.focus();
  }

  /**
   * Point at these lines until the next edit.
   * @param {number[]} lines
   */
  mark(lines) {
    this.unmark();
    const rows = lines.map((line) => line - 1);
    const markers = rows.map((row) => {
      this.session.addGutterDecoration(row, "clue-number");
      return this.session.addMarker(new ace.Range(row, 0, row, Infinity), "clue-line", "fullLine");
    });
    this.unmark = () => {
      for (const row of rows.splice(0)) this.session.removeGutterDecoration(row, "clue-number");
      for (const marker of markers.splice(0)) this.session.removeMarker(marker);
    };
    if (rows.length && view.session === this.session && !view.isRowFullyVisible(rows[0])) {
      view.scrollToLine(rows[0], true, false);
    }
  }
}
