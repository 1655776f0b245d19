/** The projector: how to join, the clock, and the room's progress or one pair's code. */

import { byId, element } from "#dom";
import { follow, say, setClock } from "#room/connection";
import { drawListing } from "#room/listing";

/**
 * @typedef {object} State As projector_view in board.py makes it
 * @property {import("#room/connection").Clock} clock
 * @property {number} pairs
 * @property {{title: string, passed: number}[]} stages
 * @property {string | null} code
 */

/** @type {string | null} */
let shownCode = null;
let shownProgress = "";

/** @param {State} state */
function draw({ clock, pairs, stages, code }) {
  setClock(clock);
  drawProgress(pairs, stages);
  if (code === shownCode) return;
  shownCode = code;
  byId("projector").classList.toggle("with-code", code !== null);
  byId("shown-code").hidden = code === null;
  drawListing(byId("shown-code"), code ?? "");
}

/**
 * @param {number} pairs
 * @param {State["stages"]} stages
 */
function drawProgress(pairs, stages) {
  if (JSON.stringify([pairs, stages]) === shownProgress) return;
  shownProgress = JSON.stringify([pairs, stages]);
  const heading = `Stages passed, by ${pairs} ${pairs === 1 ? "pair" : "pairs"}`;
  say("headcount", pairs ? heading : "Waiting for the first pair");
  const rows = stages.flatMap(({ title, passed }) => [
    element("span", {}, title),
    element("progress", { max: pairs || 1, value: passed, ariaHidden: "true" }),
    element("span", { className: "soft" }, String(passed)),
  ]);
  byId("stage-bars").replaceChildren(...rows);
}

follow(`${location.pathname}/state`, draw);
