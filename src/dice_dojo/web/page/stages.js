/** The row of stages, and the task and hints of the one that is in view. */

import { stagesOf } from "#content";
import { badge, byId, element } from "#dom";

/**
 * @typedef {import("#content").Stage} Stage
 * @typedef {import("#kata").OpenKata} OpenKata
 */

/** @param {OpenKata} open */
export function drawStages(open) {
  const { passed, extensions } = open.work.progress;
  const stages = stagesOf(open.kata, extensions);
  const buttons = stages.map((stage, index) => stageButton(open, stage, index + 1));
  if (open.kata.stages.some((stage) => stage.extension)) buttons.push(extensionsButton(open));

  const row = byId("stages");
  const focused = row.querySelector(":focus")?.id;
  row.replaceChildren(...buttons);
  if (focused) document.getElementById(focused)?.focus();
  else row.scrollLeft = byId(`stage:${open.stage.id}`).offsetLeft - row.clientWidth / 3;

  const done = stages.filter((stage) => passed.includes(stage.id)).length;
  byId("tally").textContent = `${done} of ${stages.length}`;
  drawTask(open, stages);
  drawHints(open);
}

/**
 * @param {OpenKata} open
 * @param {Stage} stage
 * @param {number} number
 */
function stageButton(open, stage, number) {
  const { passed, failed } = open.work.progress;
  /** @type {"passed" | "failed" | "open"} */
  let state = "open";
  if (stage.id === failed) state = "failed";
  if (passed.includes(stage.id)) state = "passed";
  const properties = {
    id: `stage:${stage.id}`,
    ariaLabel: `Stage ${number}, ${stage.title}: ${state}`,
    title: stage.title,
    ariaCurrent: stage === (open.chosen ?? open.unmet) ? "step" : null,
    onclick: () => open.view(stage),
  };
  return element("button", properties, badge(number, state), element("span", {}, stage.title));
}

/** @param {OpenKata} open */
function extensionsButton(open) {
  const { extensions } = open.work.progress;
  const properties = {
    id: "extensions",
    ariaExpanded: String(extensions),
    onclick: () => open.setExtensions(!extensions),
  };
  const sign = element("span", { className: "badge", ariaHidden: "true" }, extensions ? "−" : "+");
  return element("button", properties, sign, element("span", {}, "Extensions"));
}

/**
 * @param {OpenKata} open
 * @param {Stage[]} stages
 */
function drawTask(open, stages) {
  const { stage, editor, work, verdict } = open;
  const number = `Stage ${stages.indexOf(stage) + 1} of ${stages.length}`;
  byId("stage-number").textContent = stage.extension ? `${number} · extension` : number;
  byId("stage-title").textContent = stage.title;
  byId("task").innerHTML = stage.task;
  byId("example-list").innerHTML = stage.examples;
  // A failing call is the better example, and needs the room.
  byId("examples").toggleAttribute("open", !verdict || work.progress.failed !== stage.id);
  byId("heavy").hidden = !stage.heavy;
  byId("call").setAttribute("placeholder", stage.call);

  const isLacking = (/** @type {string} */ name) => !defines(editor.code, name);
  const adder = byId("add-stubs");
  adder.hidden = !stage.stubs.length || !stage.introduces.some(isLacking);
  adder.textContent = `Add ${stage.introduces.join(" and ")} to your code`;
  adder.onclick = () => {
    const lacking = stage.stubs.filter(({ names }) => names.some(isLacking));
    open.showTab(editor);
    editor.append(lacking.map(({ text }) => text).join("\n\n\n"));
    adder.hidden = true;
  };
}

/**
 * @param {string} code
 * @param {string} name
 */
function defines(code, name) {
  const ways = [`(def|class) +${name}\\b`, `${name} *[:=]`, `(from .*)?import .*\\b${name}\\b`];
  return new RegExp(`^(${ways.join("|")})`, "m").test(code);
}

/**
 * @param {OpenKata} open
 * @param {string} html
 */
function hintWithButtons(open, html) {
  const hint = element("div", { innerHTML: html });
  for (const code of hint.querySelectorAll("pre > code.language-python")) {
    const onclick = () => {
      open.showTab(open.editor);
      open.editor.insert(code.textContent, open.stage.functions[0]);
    };
    code.parentElement?.after(element("button", { onclick }, "Insert into your code"));
  }
  return hint;
}

/** @param {OpenKata} open */
function drawHints(open) {
  const { stage, work } = open;
  const repair = open.verdict?.repair?.stage === stage.id ? open.verdict.repair : null;
  const seen = Math.min(work.progress.hints[stage.id] ?? 0, stage.hints.length);
  // Code that is nearly right gets hints about itself, in place of the stage's remaining ones.
  const hints = repair ? [...stage.hints.slice(0, seen), ...repair.hints] : stage.hints;
  const given = seen + (repair ? open.repairHints : 0);
  const drawn = hints.slice(0, given).map((html, index) => {
    const label = element("p", { className: "eyebrow" }, `Hint ${index + 1} of ${hints.length}`);
    return element("div", { className: "hint" }, label, hintWithButtons(open, html));
  });
  // Those that are there already stay, so that a screen reader says only the new one.
  const list = byId("hints");
  while (list.children.length > drawn.length) list.lastElementChild?.remove();
  drawn.forEach((hint, index) => {
    const old = list.children[index];
    if (!old) list.append(hint);
    else if (!old.isEqualNode(hint)) old.replaceWith(hint);
  });

  const button = byId("hint");
  const more = given < hints.length;
  button.hidden = hints.length === 0;
  button.ariaDisabled = String(!more);
  button.textContent = given ? "One more hint" : "Stuck? Get a hint";
  if (!more) button.textContent = "No more hints. To skip this stage, use Go back.";
  button.onclick = () => {
    if (!more) return;
    if (repair) open.repairHints += 1;
    else work.update({ hints: { ...work.progress.hints, [stage.id]: given + 1 } });
    drawHints(open);
    byId("help").scrollIntoView({ block: "nearest" });
  };
}
