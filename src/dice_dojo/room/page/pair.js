/** A pair's page in a room: joining, the hand, and sending each run until the room has it. */

import { storage } from "#content";
import { byId, openDialog } from "#dom";
import { clockNow, Refusal, request, say, setClock } from "#room/connection";
import { read, readJson, write } from "#storage";

const SYNC_MS = 1000;
const NOT_KNOWN = 10 ** 9; // Seconds. The room takes a time in the future as now.
const [TOKEN, NAMES, UNSENT] = ["token", "names", "unsent"].map((name) => `${storage}/${name}`);
const { code, longestFile, tooLong = "" } = byId("join").dataset;
const namesField = /** @type {HTMLInputElement} */ (byId("names"));

/** @type {boolean | undefined} Until the room has heard of it. */
let wantedHand;
let wake = () => {};

/** `crypto.randomUUID` is missing on plain HTTP. */
function randomId() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** @returns {{id: string}[]} */
function unsent() {
  return readJson(UNSENT) ?? [];
}

/** @param {{code: string, tests: string}} run */
function send(run) {
  const isTooLong = Math.max(run.code.length, run.tests.length) > Number(longestFile);
  say("refusal", isTooLong ? tooLong : "");
  if (isTooLong) return;
  const seconds = clockNow()?.elapsed ?? NOT_KNOWN;
  write(UNSENT, JSON.stringify([...unsent(), { ...run, seconds, id: randomId() }]));
  wake();
}

/** Send the oldest unsent run, if there is one, and read the clock. False if that fails. */
async function sync() {
  const [run] = unsent();
  const hand = wantedHand;
  try {
    const status = await request("/sync", { token: read(TOKEN), run, hand });
    if (wantedHand === hand) {
      wantedHand = undefined;
      drawHand(status.hand);
    }
    setClock(status.clock);
    say("connection", "");
  } catch (error) {
    if (!(error instanceof Refusal && error.status === 400)) {
      say("connection", error instanceof Refusal ? error.message : noConnection());
      return false;
    }
    say("refusal", error.message); // Sending that run again would not help.
  }
  if (run) write(UNSENT, JSON.stringify(unsent().filter(({ id }) => id !== run.id)));
  return true;
}

function noConnection() {
  const count = unsent().length;
  const runs = count ? ` ${count} ${count === 1 ? "run" : "runs"} will be sent later.` : "";
  return `No connection to the room. Go on working, but do not reload.${runs}`;
}

async function keepInTouch() {
  for (;;) {
    const hasMore = (await sync()) && (unsent().length > 0 || wantedHand !== undefined);
    if (hasMore) continue;
    await new Promise((resolve) => {
      wake = () => resolve(undefined);
      setTimeout(resolve, SYNC_MS);
    });
  }
}

/** @param {boolean} raised */
function drawHand(raised) {
  byId("hand").ariaPressed = String(raised);
  say("hand", raised ? "Lower hand" : "Raise hand");
}

/** @param {SubmitEvent} event */
async function join(event) {
  event.preventDefault();
  // The token is stored first, so that a second try after a lost reply is the same pair.
  if (!read(TOKEN)) write(TOKEN, randomId());
  try {
    const status = await request(`/${code}/join`, { token: read(TOKEN), names: namesField.value });
    write(NAMES, status.names);
    enter();
  } catch (error) {
    const lost = "The room does not answer. Check your Wi-Fi, and try again.";
    say("join-problem", error instanceof Refusal ? error.message : lost);
  }
}

function enter() {
  if (!document.body.classList.contains("joining")) return;
  document.body.classList.remove("joining");
  byId("pair-names").textContent = read(NAMES);
  byId("kata-title").focus();
  dispatchEvent(new HashChangeEvent("hashchange")); // The editor lays itself out once it is seen.
  keepInTouch();
}

byId("join").onsubmit = join;
byId("show-room-licences").onclick = () => openDialog("licences");
byId("hand").onclick = () => {
  wantedHand = byId("hand").ariaPressed !== "true";
  drawHand(wantedHand);
  wake();
};
addEventListener("run", (event) => send(/** @type {CustomEvent} */ (event).detail));
// Without the server a reload cannot bring the page back, so the browser asks first.
addEventListener("beforeunload", (event) => {
  if (!byId("connection").hidden) event.preventDefault();
});

if (read(NAMES)) enter();
else namesField.focus();
