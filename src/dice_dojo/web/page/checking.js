/** Have Python check the code or try a call, and show what it says. The words are all Python's. */

import { byId, speak } from "#dom";
import { ask, stop } from "#python";

/**
 * @typedef {import("#kata").OpenKata} OpenKata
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
  if (running) return;
  byId("activity").textContent = "";
  byId("stop").hidden = true;
  byId("verdict").ariaBusy = "false";
}

/** @param {OpenKata} open */
export async function check(open) {
  if (waiting.has(open)) return;
  waiting.add(open);
  byId("verdict").ariaBusy = "true";
  byId("call-result").replaceChildren();
  let code = "";
  const request = () => {
    waiting.delete(open);
    code = open.editor.code;
    const { passed, reached, extensions } = open.work.progress;
    return { kind: "check", kata: open.kata.name, code, passed, reached, extensions };
  };
  let isFirst = true;
  await run(request, (message) => {
    const verdict = /** @type {import("#kata").Verdict & Message} */ (message);
    open.takeVerdict(verdict);
    if (code === open.editor.code) open.editor.mark(verdict.lines);
    if (open.isShown) present(verdict, isFirst);
    isFirst = false;
  });
}

/**
 * A verdict comes twice. The second has the clue, and only that needs saying.
 * @param {import("#kata").Verdict} verdict
 * @param {boolean} isFirst
 */
function present({ news, html }, isFirst) {
  const section = byId("verdict");
  section.ariaBusy = "false";
  (news ? byId("stage") : section).scrollIntoView({ block: "nearest" });
  const clue = [...section.querySelectorAll(".clue, .source")].map((part) => part.outerHTML);
  if (isFirst) speak(news + html);
  else if (clue.length) speak(clue.join("\n"), { after: true });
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
  speak("Stopped.");
};
