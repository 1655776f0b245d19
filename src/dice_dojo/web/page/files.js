/** Code in and out of the editor: a download, a file, the stub, a checkpoint, an earlier version. */

import { check } from "#checking";
import { byId, element, openDialog } from "#dom";
import { ask } from "#python";

/** @typedef {import("#kata").OpenKata} OpenKata */

const LARGEST_FILE = 500_000;
const KEPT = "Your earlier code is under Go back.";

/** @param {string} text */
function notify(text) {
  byId("notice").textContent = text;
}

/** @param {OpenKata} open */
export function download({ kata, editor }) {
  const href = `data:text/x-python;charset=utf-8,${encodeURIComponent(editor.code.toWellFormed())}`;
  element("a", { href, download: `${kata.name}.py` }).click();
}

/**
 * Python decodes it, as `dojo grade` would.
 * @param {OpenKata} open
 * @param {File} file
 */
export async function openFile(open, file) {
  if (file.size > LARGEST_FILE) {
    return notify(`${file.name} is too large to be your code. Choose ${open.kata.name}.py.`);
  }
  notify(`Opening ${file.name}…`);
  const data = [...new Uint8Array(await file.arrayBuffer())];
  await ask(
    () => ({ kind: "read", kata: open.kata.name, name: file.name, data }),
    (message) => {
      if (message.kind === "refusal") notify(message.text);
      if (message.kind === "text") take(open, message.code, file.name);
    },
  );
}

/**
 * @param {OpenKata} open
 * @param {string} code
 * @param {string} name
 */
function take(open, code, name) {
  open.replaceCode(code, `Before you took ${name}`);
  check(open);
  notify(`You now have ${name}. ${open.work.versions.length ? KEPT : ""}`);
}

/** @param {OpenKata} open */
export function offerVersions(open) {
  /**
   * @param {string} code
   * @param {string} name
   * @param {...(string | Node)} label
   */
  const choice = (code, name, ...label) => {
    const onclick = () => {
      /** @type {HTMLDialogElement} */ (byId("versions")).close();
      take(open, code, name);
    };
    return element("button", { onclick }, ...label);
  };
  const own = open.work.versions.map(({ code, why, time }) => {
    const when = new Date(time).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
    return choice(code, `your code of ${when}`, when, element("small", {}, why));
  });
  const checkpoints = open.stages.map(({ checkpoint, title }, index) =>
    choice(checkpoint, `the checkpoint for ${title}`, `${index + 1}. ${title}`),
  );
  /** @type {[string, HTMLElement[]][]} */
  const groups = [
    ["Your earlier code", own],
    ["Start again", [choice(open.kata.stub, "the stub", "The stub")]],
    ["Checkpoints: solved up to and including", checkpoints],
  ];
  const list = byId("version-list");
  list.replaceChildren();
  for (const [title, choices] of groups) {
    if (choices.length) list.append(element("h3", { className: "eyebrow" }, title), ...choices);
  }
  openDialog("versions");
}
