/** The life of the worker that runs Python: start it, ask it, and replace it when it is lost. */

import { byId } from "#dom";

/**
 * @typedef {{kind: string, [field: string]: any}} Message
 * @typedef {"done" | "lost" | "stopped"} Ending
 * @typedef {object} Job
 * @property {() => object} request Made when its turn comes, so that it has the latest code
 * @property {(message: Message) => void} hear
 * @property {(ending: Ending) => void} end
 */

// Python keeps the time limits itself, and sends a pulse while it can. This is the backstop.
const SILENT_SECONDS = 6;

/** @type {Job[]} The first is in progress, once Python is ready. */
const jobs = [];
/** @type {Worker | undefined} */
let worker;
/** @type {"starting" | "idle" | "busy" | "broken"} */
let state = "starting";
let silence = 0;
const payload = readPayload();

/** The worker's files, by name: base64 from the page itself, or bytes from a room's server. */
async function readPayload() {
  const entries = [...document.querySelectorAll("script[data-file]")].map(async (file) => {
    const url = file.getAttribute("data-url");
    return [file.getAttribute("data-file"), url ? await download(url) : file.textContent];
  });
  return Object.fromEntries(await Promise.all(entries));
}

/**
 * It tries until it succeeds, as a room's Wi-Fi is busiest while everyone joins.
 * @param {string} url
 */
async function download(url) {
  for (;;) {
    try {
      const reply = await fetch(url);
      if (reply.ok) return await reply.arrayBuffer();
    } catch {
      show("Waiting for the network", 0.05);
    }
    await new Promise((resolve) => setTimeout(resolve, 2000));
  }
}

/**
 * @param {Job["request"]} request
 * @param {Job["hear"]} hear
 * @returns {Promise<Ending>}
 */
export function ask(request, hear = () => {}) {
  if (state === "broken") return Promise.resolve("stopped");
  return new Promise((end) => {
    jobs.push({ request, hear, end });
    next();
  });
}

/** Give up every job. Nothing can interrupt a busy worker, so it is replaced. */
export function stop() {
  for (const job of jobs.splice(0)) job.end("stopped");
  if (state === "busy") start();
}

export function start() {
  worker?.terminate();
  state = "starting";
  show("Starting Python", 0.05);
  const started = new Worker(import.meta.resolve("#worker"), { type: "module" });
  started.onmessage = ({ data }) => started === worker && receive(data);
  started.onerror = (event) => started === worker && lose(event.message ?? "");
  payload.then((files) => started.postMessage(files));
  worker = started;
}

function next() {
  if (state !== "idle" || !jobs.length) return;
  state = "busy";
  silence = 0;
  worker?.postMessage(jobs[0].request());
}

/** @param {Message} message */
function receive(message) {
  silence = 0;
  switch (message.kind) {
    case "starting":
      return show("Starting Python", message.done);
    case "crashed":
      return lose(message.cause);
    case "ready":
      show("Python is ready", 1);
      state = "idle";
      return next();
    case "done":
      jobs.shift()?.end("done");
      state = "idle";
      return next();
    default:
      return jobs[0]?.hear(message);
  }
}

/** @param {string} cause */
function lose(cause) {
  if (state === "starting") {
    state = "broken";
    show("No Python", 1);
    byId("no-python").hidden = false;
    byId("no-python-cause").textContent = cause;
    stop();
  } else {
    console.warn(cause);
    jobs.shift()?.end("lost");
    start();
  }
}

/**
 * @param {string} text
 * @param {number} done From 0 to 1
 */
function show(text, done) {
  byId("python-state").textContent = text;
  Object.assign(byId("python-progress"), { value: done, hidden: done === 1 });
}

// Seconds are counted, not read off a clock, so that a laptop may sleep during a check.
setInterval(() => {
  silence += 1;
  if (state === "busy" && silence > SILENT_SECONDS) lose("Python stopped answering.");
}, 1000);
