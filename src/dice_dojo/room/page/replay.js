/** One pair's runs: the code and message of each, and the changes between any two. */

import { byId, element, light } from "#dom";
import { minutesAndSeconds } from "#room/connection";
import { drawListing } from "#room/listing";

/**
 * @typedef {object} Run As replay_step in board.py makes it
 * @property {number} seconds
 * @property {string} colour
 * @property {string} tally
 * @property {string} message
 * @property {string} code
 * @property {string} tests
 */

const PLAY_MS = 1500;
const file = /** @type {HTMLSelectElement} */ (byId("run-file"));
const base = /** @type {HTMLSelectElement} */ (byId("run-base"));

/** @type {Run[]} */
let runs = [];
let shown = 0;
/** @type {number | undefined} */
let player;

/**
 * Show another pair's runs.
 * @param {Run[]} all
 * @param {number} index
 */
export function startReplay(all, index) {
  stopPlaying();
  base.value = "previous";
  setRuns(all);
  show(index);
}

/**
 * The same pair has more runs. Whoever was looking at the newest goes on seeing the newest.
 * @param {Run[]} all
 */
export function extendReplay(all) {
  const index = shown >= runs.length - 1 ? all.length - 1 : shown;
  setRuns(all);
  show(index);
}

/** The text of the file in view. */
export function shownText() {
  return textOf(runs[shown]);
}

/** @param {Run} run */
function textOf(run) {
  return file.value === "tests" ? run.tests : run.code;
}

/** @param {Run[]} all */
function setRuns(all) {
  runs = all;
  const chosen = base.value || "previous";
  base.replaceChildren(
    new Option("the run before", "previous"),
    new Option("(show none)", "none"),
    ...runs.map((_, index) => new Option(`run ${index + 1}`, String(index))),
  );
  base.value = chosen;
  const buttons = runs.map(({ colour }, index) => {
    const label = `Run ${index + 1}, ${colour}`;
    const onclick = () => pick(index);
    return element("button", { ariaLabel: label, title: label, onclick }, light(colour));
  });
  byId("run-lights").replaceChildren(...buttons);
}

/** @param {number} index */
function pick(index) {
  stopPlaying();
  show(index);
}

/** @param {number} index */
function show(index) {
  shown = Math.max(0, Math.min(index, runs.length - 1));
  const run = runs[shown];
  if (!run) return;
  for (const [number, button] of [...byId("run-lights").children].entries()) {
    button.ariaCurrent = number === shown ? "true" : null;
  }
  const when = minutesAndSeconds(run.seconds);
  byId("run-title").textContent = `Run ${shown + 1}, at ${when}: ${run.tally}`;
  byId("run-message").textContent = run.message;
  const other = runs[base.value === "previous" ? shown - 1 : Number(base.value)] ?? run;
  drawListing(byId("run-code"), textOf(run), textOf(other));
}

function stopPlaying() {
  clearInterval(player);
  player = undefined;
  byId("play").textContent = "Play";
}

byId("earlier").onclick = () => pick(shown - 1);
byId("later").onclick = () => pick(shown + 1);
file.onchange = () => show(shown);
base.onchange = () => show(shown);
byId("play").onclick = () => {
  if (player) return stopPlaying();
  if (shown === runs.length - 1) show(0);
  byId("play").textContent = "Stop";
  player = setInterval(() => (shown < runs.length - 1 ? show(shown + 1) : stopPlaying()), PLAY_MS);
};
