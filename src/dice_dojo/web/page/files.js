/** Code in and out of the editor: a download, a file, the stub, a checkpoint, an earlier version. */

import { check } from "#checking";
import { byId, element, openDialog } from "#dom";
import { ask } from "#python";

/**
 * @typedef {import("#kata").OpenKata} OpenKata
 * @typedef {import("#editor").Editor} Editor
 * @typedef {{code: string, name: string, passed?: number}} Choice
 */

const LARGEST_FILE = 500_000;
const KEPT = "Your earlier code is under Go back.";

/** @param {string} text */
function notify(text) {
  byId("notice").textContent = text;
}

/** @param {OpenKata} open */
export function download({ kata, editor, testEditor }) {
  const files = { [`${kata.name}.py`]: editor.code, [`test_${kata.name}.py`]: testEditor.code };
  for (const [name, text] of Object.entries(files)) {
    const href = `data:text/x-python;charset=utf-8,${encodeURIComponent(text.toWellFormed())}`;
    element("a", { href, download: name }).click();
  }
  notify(`Your browser is saving ${Object.keys(files).join(" and ")}. Allow both, if it asks.`);
}

/**
 * Python decodes it, as `dojo grade` would.
 * @param {OpenKata} open
 * @param {File} file
 */
export async function openFile(open, file) {
  const { name } = file;
  if (file.size > LARGEST_FILE) {
    return notify(`${name} is too large to be your code. Choose ${open.kata.name}.py.`);
  }
  notify(`Opening ${name}…`);
  const data = [...new Uint8Array(await file.arrayBuffer())];
  const read = () =>
    ask(
      () => ({ kind: "read", kata: open.kata.name, name, data }),
      ({ kind, text, isTests }) => {
        if (kind === "refusal") notify(text);
        if (kind === "text")
          take(open, isTests ? open.testEditor : open.editor, { code: text, name });
      },
    );
  let ending = await read();
  if (ending === "stopped") ending = await read(); // Stop was meant for the check ahead of it.
  if (ending !== "done") notify(`${name} was not opened. Try again.`);
}

/**
 * @param {OpenKata} open
 * @param {Editor} editor
 * @param {Choice} choice
 */
function take(open, editor, { code, name, passed = 0 }) {
  const why = `Before you took ${name}`;
  open.showTab(editor);
  if (editor === open.editor) open.replaceCode(code, why, passed);
  else editor.replace(code, why);
  check(open);
  notify(`You now have ${name}. ${editor.file.versions.length ? KEPT : ""}`);
}

/**
 * @param {OpenKata} open
 * @param {Choice} choice
 * @param {...(string | Node)} label
 */
function choiceButton(open, choice, ...label) {
  const onclick = () => {
    /** @type {HTMLDialogElement} */ (byId("versions")).close();
    take(open, open.tab, choice);
  };
  return element("button", { onclick }, ...label);
}

/**
 * A button, and a preview that leaves out the lines at the top that the file started with.
 * @param {OpenKata} open
 * @param {import("#storage").Version} version
 */
function versionCard(open, { code, why, time, passed }) {
  const when = new Date(time).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
  const total = Math.max(open.stages.length, passed ?? 0);
  const tally = element("strong", {}, passed ? `${passed} of ${total}` : "");
  const choice = { code, name: `your code of ${when}`, passed };
  const button = choiceButton(
    open,
    choice,
    tally,
    ...[why, when].map((text) => element("small", {}, text)),
  );
  const [lines, given] = [code.split("\n"), open.tab.file.given[0].split("\n")];
  const firstOwn = lines.findIndex((line, row) => line !== given[row]);
  const preview = element("pre", { tabIndex: 0 }, lines.slice(Math.max(firstOwn, 0)).join("\n"));
  return element("div", { className: "version" }, button, preview);
}

/** @param {OpenKata} open */
export function offerVersions(open) {
  const { versions, given } = open.tab.file;
  const isCode = open.tab === open.editor;
  const first = isCode ? "stub" : "first test";
  const start = choiceButton(open, { code: given[0], name: `the ${first}` }, `The ${first}`);
  const checkpoints = open.stages.map(({ checkpoint, title }, index) => {
    const choice = { code: checkpoint, name: `the checkpoint for ${title}`, passed: index + 1 };
    return choiceButton(open, choice, `${index + 1}. ${title}`);
  });
  /** @type {[string, HTMLElement[]][]} */
  const groups = [
    ["Your earlier code", versions.map((version) => versionCard(open, version))],
    ["Start again", [start]],
    ["Checkpoints: solved up to and including", isCode ? checkpoints : []],
  ];
  const list = byId("version-list");
  list.replaceChildren();
  for (const [title, choices] of groups) {
    if (choices.length) list.append(element("h3", { className: "eyebrow" }, title), ...choices);
  }
  openDialog("versions");
}
