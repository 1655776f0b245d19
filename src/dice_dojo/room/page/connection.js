/** Requests to the room's server, and the clock that every page of the room shows. */

import { byId } from "#dom";

/**
 * @typedef {object} Clock As TurnClock in practice/history.py
 * @property {number} turn_seconds
 * @property {number} turn
 * @property {number} on_turn
 * @property {number} elapsed
 * @property {boolean} paused
 */

const TIMEOUT_MS = 8000;
const SWAP_NOTICE_SECONDS = 10;
const LAST_SECONDS = 30;

/** The server answered, and said no. */
export class Refusal extends Error {
  /**
   * @param {number} status
   * @param {string} text
   */
  constructor(status, text) {
    super(text);
    this.status = status;
  }
}

/**
 * @param {string} url
 * @param {object} [body] With one, it is a POST.
 */
export async function request(url, body) {
  const sent = body ? { method: "POST", body: JSON.stringify(body) } : {};
  const reply = await fetch(url, { ...sent, signal: AbortSignal.timeout(TIMEOUT_MS) });
  if (!reply.ok) throw new Refusal(reply.status, await reply.text());
  return reply.json();
}

/**
 * Show the text in an element, or hide the element if there is none.
 * @param {string} id
 * @param {string} text
 */
export function say(id, text) {
  const place = byId(id);
  place.hidden = !text;
  if (place.textContent !== text) place.textContent = text;
}

/**
 * Draw what is at this address, again and again, until another room answers there.
 * @param {string} url
 * @param {(state: any) => void} draw
 */
export async function follow(url, draw) {
  for (;;) {
    try {
      draw(await request(url));
      say("connection", "");
    } catch (error) {
      if (error instanceof Refusal && [403, 404].includes(error.status)) {
        return say("connection", "Another room is at this address now. Open its own address.");
      }
      say("connection", "The room does not answer, so this is out of date. Is dojo room running?");
    }
    await new Promise((resolve) => setTimeout(resolve, 400));
  }
}

/** @type {{clock: Clock, time: number} | undefined} */
let heard;

/** @param {Clock} clock */
export function setClock(clock) {
  if (!heard) setInterval(drawClock, 250);
  heard = { clock, time: Date.now() };
  drawClock();
}

/** The clock now. It goes on by itself while the server is silent. */
export function clockNow() {
  if (!heard || heard.clock.paused) return heard?.clock;
  const { clock, time } = heard;
  const since = Math.max(Date.now() - time, 0) / 1000;
  const onTurn = clock.on_turn + since;
  return {
    ...clock,
    turn: clock.turn + Math.floor(onTurn / clock.turn_seconds),
    on_turn: onTurn % clock.turn_seconds,
    elapsed: clock.elapsed + since,
  };
}

function drawClock() {
  const clock = clockNow();
  if (!clock) return;
  const remaining = Math.ceil(clock.turn_seconds - clock.on_turn);
  say("clock", minutesAndSeconds(remaining));
  byId("clock").classList.toggle("ending", remaining <= LAST_SECONDS);
  let call = "";
  if (clock.turn > 0 && clock.on_turn < SWAP_NOTICE_SECONDS) call = "Swap seats";
  if (clock.paused && clock.elapsed > 0) call = "Paused";
  say("call-to-room", call);
  byId("call-to-room").classList.toggle("swap", !clock.paused);
}

/** @param {number} seconds */
export function minutesAndSeconds(seconds) {
  const whole = Math.round(seconds);
  return `${Math.floor(whole / 60)}:${String(whole % 60).padStart(2, "0")}`;
}
