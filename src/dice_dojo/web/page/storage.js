/** Keep the learner's work in localStorage, or in memory and with a warning where that fails. */

import { kit } from "#content";
import { byId } from "#dom";

/**
 * @typedef {import("#content").Kata} Kata
 * @typedef {{code: string, why: string, time: number}} Version
 * @typedef {object} Progress
 * @property {string[]} passed
 * @property {number} reached How many stages have ever passed in a row
 * @property {string | null} failed
 * @property {Record<string, number>} hints How many were given, for each stage
 * @property {boolean} extensions
 */

// The number is the format's. Another format gets other keys, so neither can spoil the other.
const PREFIX = "dice-dojo/1/";
/** @type {Map<string, string>} */
const unsaved = new Map();

/** @param {string} key */
export function read(key) {
  try {
    return unsaved.get(key) ?? localStorage.getItem(PREFIX + key);
  } catch {
    return null;
  }
}

/**
 * @param {string} key
 * @param {string} value
 */
export function write(key, value) {
  try {
    localStorage.setItem(PREFIX + key, value);
    unsaved.delete(key);
  } catch {
    unsaved.set(key, value);
  }
  byId("not-stored").hidden = unsaved.size === 0;
}

/** @param {string} key */
function readJson(key) {
  try {
    return JSON.parse(read(key) ?? "null");
  } catch {
    return null;
  }
}

/** One kata's work. It is read anew each time, as another tab may have changed it. */
export class Work {
  /** @param {Kata} kata */
  constructor(kata) {
    this.kata = kata;
    this.key = `${kit}/${kata.name}`;
  }

  get code() {
    return read(`${this.key}/code`) ?? this.kata.stub;
  }

  set code(code) {
    write(`${this.key}/code`, code);
  }

  /** @returns {Progress} */
  get progress() {
    const fresh = { passed: [], reached: 0, failed: null, hints: {}, extensions: false };
    return { ...fresh, ...readJson(`${this.key}/progress`) };
  }

  /** @param {Partial<Progress>} changes */
  update(changes) {
    write(`${this.key}/progress`, JSON.stringify({ ...this.progress, ...changes }));
  }

  /** @returns {Version[]} The newest first. */
  get versions() {
    return readJson(`${this.key}/versions`) ?? [];
  }

  /**
   * Keep code that is about to be replaced, unless the kata itself can give it back.
   * @param {string} code
   * @param {string} why
   */
  keep(code, why) {
    const given = [this.kata.stub, ...this.kata.stages.map((stage) => stage.checkpoint)];
    if (given.includes(code)) return;
    const others = this.versions.filter((version) => version.code !== code);
    write(`${this.key}/versions`, JSON.stringify([{ code, why, time: Date.now() }, ...others]));
  }
}

/** Warn now if nothing can be stored, and again on leaving if there is work to lose. */
export function watchStorage() {
  write("opened", "yes");
  addEventListener("beforeunload", (event) => {
    if ([...unsaved.keys()].some((key) => key.endsWith("/code"))) event.preventDefault();
  });
}
