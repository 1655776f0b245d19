/** The facilitator's board. board.py decides the order and the groups. */

import { byId, element, light, openDialog } from "#dom";
import { follow, request, say, setClock } from "#room/connection";
import { extendReplay, shownText, startReplay } from "#room/replay";

/**
 * @typedef {object} Pair
 * @property {number} number
 * @property {string} names
 * @property {string} tally
 * @property {string} stage The title of the stage that it works on
 * @property {string[]} questions
 * @property {string} failure
 * @property {number} runs
 * @property {string[]} lights The latest
 * @property {number} minutes Since it last got further
 * @property {boolean} hand
 * @property {boolean} finished
 * @property {boolean} stuck
 * @property {boolean} offline
 *
 * @typedef {object} Group
 * @property {string} heading
 * @property {string} words
 * @property {string} stage
 * @property {string[]} questions
 * @property {number[]} pairs
 *
 * @typedef {object} State
 * @property {import("#room/connection").Clock} clock
 * @property {Pair[]} pairs
 * @property {Group[]} groups
 * @property {boolean} isProjecting
 */

const BOARD = location.pathname;
const MOST_LARGE_CARDS = 15;

/** @type {Map<number, Pair>} */
const pairs = new Map();
/** @type {Map<number, HTMLElement>} They are kept, so that a redraw loses no click. */
const cards = new Map();
let drawnGroups = "";
/** @type {Pair | undefined} The pair in the dialog, as it was when its runs were fetched. */
let opened;

/** @param {State} state */
function draw(state) {
  setClock(state.clock);
  say("pause", state.clock.paused ? "Resume" : "Pause");
  byId("pause").onclick = () => command({ paused: !state.clock.paused });
  byId("clear-projector").hidden = !state.isProjecting;
  say("headcount", `${state.pairs.length} ${state.pairs.length === 1 ? "pair" : "pairs"}`);
  byId("nobody").hidden = state.pairs.length > 0;
  const hands = state.pairs.filter((pair) => pair.hand).length;
  document.title = `${hands ? `(${hands}) ` : ""}Board · Dice Dojo`;
  drawCards(state.pairs);
  drawGroups(state.groups);
  if (opened && pairs.get(opened.number) !== opened) updateDialog(opened);
}

/** @param {Pair[]} inOrder */
function drawCards(inOrder) {
  const grid = byId("pairs");
  const focused = /** @type {HTMLElement | null} */ (grid.querySelector(":focus"));
  grid.classList.toggle("dense", inOrder.length > MOST_LARGE_CARDS);
  inOrder.forEach((pair, place) => {
    const { number } = pair;
    const card = cards.get(number) ?? element("button", { onclick: () => openPair(number) });
    if (JSON.stringify(pair) !== JSON.stringify(pairs.get(number))) {
      fillCard(card, pair);
      cards.set(number, card);
      pairs.set(number, pair);
    }
    if (grid.children[place] !== card) grid.insertBefore(card, grid.children[place] ?? null);
  });
  focused?.focus({ preventScroll: true });
}

/**
 * @param {HTMLElement} card
 * @param {Pair} pair
 */
function fillCard(card, pair) {
  const span = (/** @type {string} */ className, /** @type {(string | Node)[]} */ ...children) =>
    element("span", { className }, ...children);
  for (const state of /** @type {const} */ (["hand", "stuck", "finished", "offline"])) {
    card.classList.toggle(state, pair[state]);
  }
  let status = `${pair.minutes} min`;
  if (pair.finished && !pair.stage) status = "finished";
  if (pair.offline) status = `offline · ${status}`;
  card.title = [pair.names, pair.stage, pair.failure].filter(Boolean).join("\n");
  card.replaceChildren(
    span("names", pair.names),
    span("tally", pair.tally),
    span("lights", ...pair.lights.map(light)),
    span("status", ...(pair.hand ? [span("raised", "Hand up"), " "] : []), status),
    span("failure", element("strong", {}, pair.stage), pair.failure && ` · ${pair.failure}`),
  );
}

/** @param {string[]} questions */
function toAsk(questions) {
  return questions.map((text) => {
    const parts = text.split("`").map((part, at) => (at % 2 ? element("code", {}, part) : part));
    return element("p", {}, element("strong", {}, "Ask: "), ...parts);
  });
}

/** @param {Group[]} groups */
function drawGroups(groups) {
  if (JSON.stringify(groups) === drawnGroups) return;
  drawnGroups = JSON.stringify(groups);
  const boxes = groups.map((group) => {
    const members = group.pairs.map((number) =>
      element("button", { onclick: () => openPair(number) }, pairs.get(number)?.names ?? ""),
    );
    return element(
      "section",
      { className: "group" },
      element("h3", {}, group.heading),
      element("p", { className: "soft" }, [group.stage, group.words].filter(Boolean).join(": ")),
      ...toAsk(group.questions),
      element("div", { className: "members" }, ...members),
    );
  });
  const none = element("p", { className: "soft" }, "No two pairs fail in the same way now.");
  byId("groups").replaceChildren(...(boxes.length ? boxes : [none]));
}

/** @param {number} number */
async function openPair(number) {
  const pair = pairs.get(number);
  const runs = await request(`${BOARD}/pairs/${number}`);
  if (!pair) return;
  opened = pair;
  updateDialog(pair);
  openDialog("pair");
  startReplay(runs, runs.length - 1);
}

/** @param {Pair} before */
async function updateDialog(before) {
  const pair = pairs.get(before.number) ?? before;
  opened = pair;
  say("pair-title", pair.names);
  byId("lower-hand").hidden = !pair.hand;
  byId("no-runs").hidden = pair.runs > 0;
  for (const id of ["pair-runs", "project"]) byId(id).hidden = pair.runs === 0;
  const now = element("p", { className: "eyebrow" }, pair.stage && `They are now on ${pair.stage}`);
  byId("run-questions").replaceChildren(now, ...toAsk(pair.questions));
  if (pair.runs === before.runs) return;
  const runs = await request(`${BOARD}/pairs/${pair.number}`);
  if (opened?.number === pair.number) extendReplay(runs);
}

/** @param {object} body */
async function command(body) {
  draw(await request(`${BOARD}/state`, body));
}

byId("swap").onclick = () => command({ swap: true });
byId("clear-projector").onclick = () => command({ project: null });
byId("lower-hand").onclick = () => command({ lowerHand: opened?.number });
byId("project").onclick = async () => {
  await command({ project: shownText() });
  /** @type {HTMLDialogElement} */ (byId("pair")).close();
};
byId("pair").onclose = () => {
  opened = undefined;
};
follow(`${BOARD}/state`, draw);
