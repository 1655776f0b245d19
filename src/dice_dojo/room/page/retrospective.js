/** The replay in the retrospective. Its texts come as numbers into one list of lines. */

import { byId } from "#dom";
import { startReplay } from "#room/replay";

/** @type {{lines: string[], pairs: {names: string, runs: any[]}[]}} */
const { lines, pairs } = JSON.parse(byId("replays").textContent);
const choice = /** @type {HTMLSelectElement} */ (byId("replayed"));

/** @param {number[]} numbers */
function text(numbers) {
  return numbers.map((number) => lines[number]).join("\n");
}

function replay() {
  const runs = pairs[choice.selectedIndex].runs.map((run) => {
    return { ...run, code: text(run.code), tests: text(run.tests), message: text(run.message) };
  });
  startReplay(runs, 0);
}

choice.append(...pairs.map(({ names }) => new Option(names)));
choice.onchange = replay;
replay();
