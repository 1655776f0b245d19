/** Have Python check the code, hunt or try a call, and show what it says. */

import { byId, speak } from "#dom";
import { ask, stop } from "#python";

/**
 * @typedef {import("#kata").OpenKata} OpenKata
 * @typedef {import("#kata").Verdict} Verdict
 * @typedef {import("#python").Message} Message
 */

let running = 0;
/** @type {Set<OpenKata>} Those with a check that has not begun, which will take the latest code. */
const waiting = new Set();

/**
 * Python says ahead what to show if it is lost, as it cannot say so afterwards.
 * @param {() => object} request
 * @param {(message: Message) => void} show
 */
async function run(request, show) {
  /** @type {Message | undefined} */
  let ifLost;
  running += 1;
  byId("activity").textContent = "Waiting for Python…";
  const patience = setTimeout(() => Object.assign(byId("stop"), { hidden: false }), 3000);
  const ending = await ask(request, (message) => {
    if (message.kind === "working") {
      byId("activity").textContent = message.text;
      ifLost = message.ifLost;
    } else if (message.kind === "result") {
      ifLost = undefined;
      show(message);
    }
  });
  if (ending === "lost" && ifLost) show(ifLost);
  clearTimeout(patience);
  running -= 1;
  if (running === 0) {
    byId("activity").textContent = "";
    byId("stop").hidden = true;
    byId("verdict").ariaBusy = "false";
  }
  return ending;
}

/** @param {OpenKata} open */
function filesOf(open) {
  return { code: open.editor.code, tests: open.testEditor.code };
}

/** @param {OpenKata} open */
export async function check(open) {
  if (waiting.has(open)) return;
  waiting.add(open);
  byId("verdict").ariaBusy = "true";
  byId("call-result").replaceChildren();
  let files = filesOf(open);
  let { replacements } = open.editor;
  const request = () => {
    waiting.delete(open);
    files = filesOf(open);
    replacements = open.editor.replacements;
    const { progress } = open.work;
    return { kind: "check", kata: open.kata.name, ...files, progress, counts: progress.counts };
  };
  /** @type {Verdict | undefined} */
  let latest;
  // A run counts once it has a verdict, even if the page is reloaded before its clue is found.
  const record = () => {
    if (latest) open.recordRun(latest, files);
    latest = undefined;
  };
  addEventListener("pagehide", record);
  const ending = await run(request, (message) => {
    if (replacements !== open.editor.replacements) return;
    const verdict = /** @type {Verdict & Message} */ (message);
    open.takeVerdict(verdict, files.code);
    if (files.code === open.editor.code) open.editor.mark(verdict.lines);
    if (open.isShown) present(verdict, latest);
    latest = verdict;
  });
  removeEventListener("pagehide", record);
  if (!latest && ending === "stopped") open.dropVerdict();
  record();
}

/**
 * A verdict comes again with its clue, and with the own tests. Only what is new needs saying.
 * @param {Verdict} verdict
 * @param {Verdict | undefined} before
 */
function present({ news, html, tests }, before) {
  const section = byId("verdict");
  section.ariaBusy = "false";
  if (html === before?.html) return speak(tests, { after: true });
  (news ? byId("stage") : section).scrollIntoView({ block: "nearest" });
  const clue = [...section.querySelectorAll(".clue, .source")].map((part) => part.outerHTML);
  if (!before) speak(news + html);
  else if (clue.length) speak(clue.join("\n"), { after: true });
}

/** @param {OpenKata} open */
export function hunt(open) {
  const { kata, work } = open;
  byId("tests-result").replaceChildren();
  const request = () => ({
    kind: "hunt",
    kata: kata.name,
    ...filesOf(open),
    progress: work.progress,
  });
  return run(request, ({ html }) => {
    if (!open.isShown) return;
    byId("tests-result").innerHTML = html;
    speak(html);
  });
}

/**
 * @param {OpenKata} open
 * @param {string} call
 */
export function tryCall(open, call) {
  const request = () => ({ kind: "call", kata: open.kata.name, code: open.editor.code, call });
  return run(request, ({ html }) => {
    if (open.isShown) byId("call-result").innerHTML = html;
  });
}

byId("stop").onclick = () => {
  stop();
  waiting.clear();
  byId("check").focus();
  byId("notice").textContent = "Stopped before the end.";
};
