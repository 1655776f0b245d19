/** The code editor. It saves each change at once. */

import { byId } from "#dom";

/**
 * @typedef {import("#storage").StoredFile} StoredFile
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
view.renderer.scroller.ariaLabel = "Your code. Type or press Enter to edit, and Escape to leave.";
// Tab stops on the editor without entering it, so that Tab can go on. Typing enters it.
view.renderer.scroller.addEventListener("keydown", (event) => {
  if (event.key.length === 1 || /^(Arrow|Backspace|Delete|Home|End)/.test(event.key)) view.focus();
});
// The gutter has no controls here, so it need not cost a keyboard user a stop.
Object.assign(byId("editor").querySelector(".ace_gutter") ?? {}, {
  tabIndex: -1,
  ariaHidden: "true",
});
// These would fetch more of Ace, and the page may fetch nothing.
for (const name of ["showSettingsMenu", "openCommandPalette", "gotoline"])
  view.commands.removeCommand(name);

/** One file, with its own undo history. */
export class Editor {
  /** Counts the times that all of the text was replaced, which outdates a check in progress. */
  replacements = 0;

  /**
   * @param {StoredFile} file
   * @param {() => void} onChange
   */
  constructor(file, onChange) {
    this.file = file;
    this.saved = file.text;
    this.following = false;
    this.unmark = () => {};
    this.session = new ace.EditSession(this.saved);
    this.session.setUndoManager(new ace.UndoManager());
    this.session.setOptions({ mode: "ace/mode/python", newLineMode: "unix", wrap: true });
    this.session.on("change", () => {
      this.save();
      onChange();
    });
  }

  get code() {
    return this.session.getValue();
  }

  show() {
    this.follow();
    view.setSession(this.session);
    view.resize(true);
    if (this.code === this.file.given[0]) this.goToWork();
  }

  /** Put the cursor where there is code to write, or else at the end. */
  goToWork() {
    const lines = this.session.doc.getAllLines();
    const found = lines.findIndex((line) => line.includes("raise NotImplementedError"));
    const row = found < 0 ? lines.length - 1 : found;
    this.session.selection.moveTo(row, lines[row].length);
    view.renderer.scrollCursorIntoView(undefined, 0.2);
  }

  save() {
    this.unmark();
    if (this.following) return;
    // Another tab may have saved something that this one has not heard of yet.
    if (this.file.text !== this.saved) this.file.keep(this.file.text, "From another tab");
    this.saved = this.code;
    this.file.text = this.saved;
  }

  /** Take over what another tab has saved. True if there was something. */
  follow() {
    if (this.file.text === this.saved) return false;
    this.saved = this.file.text;
    this.replacements += 1;
    this.following = true;
    this.session.doc.setValue(this.saved);
    this.following = false;
    return true;
  }

  /**
   * @param {string} code
   * @param {string} why Labels the code that it replaces, which is kept.
   */
  replace(code, why) {
    this.file.keep(this.code, why);
    this.replacements += 1;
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
   * Put a hint's code into a function, indented to fit.
   * @param {string} code
   * @param {string} name The function's
   */
  insert(code, name) {
    const { doc, selection } = this.session;
    const place = placeFor(code, name, doc.getAllLines());
    const lines = code.trimEnd().split("\n");
    const indented = lines.map((line) => line && place.indent + line);
    doc.insertFullLines(place.row, indented);
    const after = place.row + lines.length;
    if (place.replacesRow) doc.removeFullLines(after, after);
    // The first gap is selected, so that typing fills it.
    const gap = indented.findIndex((line) => line.includes("..."));
    const [row, column] =
      gap < 0 ? [place.row, 0] : [place.row + gap, indented[gap].indexOf("...")];
    selection.setRange(new ace.Range(row, column, row, gap < 0 ? column : column + 3));
    view.renderer.scrollCursorIntoView(undefined, 0.3);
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

/**
 * Above the function's first statement that can return, so that the code is sure to run. Code that
 * always returns takes the place of the stub's `raise`. A definition goes at the end of the file.
 * @param {string} code
 * @param {string} name The function's
 * @param {string[]} lines
 * @returns {{row: number, indent: string, replacesRow?: boolean}}
 */
function placeFor(code, name, lines) {
  const start = lines.findIndex((line) => line.startsWith(`def ${name}(`));
  if (start < 0 || /^(def|class) /.test(code)) return { row: lines.length, indent: "" };
  const next = lines.findIndex((line, row) => row > start && /^[^\s#)]/.test(line));
  const body = lines.slice(start + 1, next < 0 ? undefined : next);
  const indent = body.find((line) => line.trim())?.match(/^\s+/)?.[0] ?? "    ";

  const ends = /^\s+((if|elif|else)\b.*:\s*)?(return\b|raise NotImplementedError)/;
  const end = body.findIndex((line) => ends.test(line));
  const statement = new RegExp(`^${indent}(?!elif\\b|else\\b|except\\b)\\w`);
  let row = body.findLastIndex((line) => line.trim()) + 1;
  if (end >= 0) row = body.slice(0, end + 1).findLastIndex((line) => statement.test(line));
  const replacesRow = body[row]?.trim() === "raise NotImplementedError" && /^return\b/m.test(code);
  return { row: start + 1 + Math.max(row, 0), indent, replacesRow };
}
