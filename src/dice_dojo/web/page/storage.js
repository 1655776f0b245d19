/** Keep the learner's work in localStorage, or in memory and with a warning where that fails. */

import { storage } from "#content";
import { byId } from "#dom";

/**
 * @typedef {import("#content").Kata} Kata
 * @typedef {object} Version
 * @property {string} code
 * @property {string} why
 * @property {number} time
 * @property {number} [passed] How many stages it passed
 * @property {boolean} [isLatest] Newer code that passes as many stages takes its place
 *
 * @typedef {object} Progress
 * @property {string[]} passed
 * @property {number} reached How many stages have ever passed in a row
 * @property {string | null} failed
 * @property {Record<string, number>} hints How many were given, for each stage
 * @property {boolean} extensions
 * @property {string[]} lights The colours of the latest runs
 * @property {{total: number, failing: number}} counts Of the learner's own tests, in the last run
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
export function readJson(key) {
  try {
    return JSON.parse(read(key) ?? "null");
  } catch {
    return null;
  }
}

/** A file of the learner's, and its earlier versions. */
export class StoredFile {
  /**
   * @param {string} key
   * @param {string} versionsKey
   * @param {string[]} given What the kata itself can give back. The file starts as the first.
   */
  constructor(key, versionsKey, given) {
    this.key = key;
    this.versionsKey = versionsKey;
    this.given = given;
  }

  get text() {
    return read(this.key) ?? this.given[0];
  }

  set text(text) {
    write(this.key, text);
  }

  /** @returns {Version[]} The newest first. */
  get versions() {
    return readJson(this.versionsKey) ?? [];
  }

  /**
   * Keep code that is about to be replaced.
   * @param {string} code
   * @param {string} why
   */
  keep(code, why) {
    const passed = this.versions.find((version) => version.code === code)?.passed;
    this.add({ code, why, passed }, this.versions);
  }

  /**
   * Keep code that passes stages: for good if it won one, and else until newer code does as well.
   * @param {string} code
   * @param {number} passed
   * @param {string} [won] The title of the stage
   */
  keepPassing(code, passed, won) {
    if (won) return this.add({ code, why: `Won ${won}`, passed }, this.versions);
    if (this.versions.some((version) => version.code === code && version.passed === passed)) return;
    const others = this.versions.filter((old) => !(old.isLatest && old.passed === passed));
    this.add({ code, why: "The latest that passed so many", passed, isLatest: true }, others);
  }

  /**
   * @param {Omit<Version, "time">} version
   * @param {Version[]} others
   */
  add(version, others) {
    if (this.given.includes(version.code)) return;
    const different = others.filter((other) => other.code !== version.code);
    write(this.versionsKey, JSON.stringify([{ ...version, time: Date.now() }, ...different]));
  }
}

/** One kata's work. It is read anew each time, as another tab may have changed it. */
export class Work {
  /** @param {Kata} kata */
  constructor(kata) {
    const key = `${storage}/${kata.name}`;
    const checkpoints = kata.stages.map((stage) => stage.checkpoint);
    this.key = key;
    this.code = new StoredFile(`${key}/code`, `${key}/versions`, [kata.stub, ...checkpoints]);
    this.tests = new StoredFile(`${key}/tests`, `${key}/test-versions`, [kata.starterTests]);
  }

  /** @returns {Progress} */
  get progress() {
    const fresh = { passed: [], reached: 0, failed: null, hints: {}, extensions: false };
    const noRuns = { lights: [], counts: { total: 0, failing: 0 } };
    return { ...fresh, ...noRuns, ...readJson(`${this.key}/progress`) };
  }

  /** @param {Partial<Progress>} changes */
  update(changes) {
    write(`${this.key}/progress`, JSON.stringify({ ...this.progress, ...changes }));
  }

  /** The code that the progress is true of. */
  get checked() {
    return read(`${this.key}/checked`) ?? this.code.text;
  }

  set checked(code) {
    write(`${this.key}/checked`, code);
  }
}

/** Warn now if nothing can be stored, and again on leaving if there is work to lose. */
export function watchStorage() {
  write("opened", "yes");
  addEventListener("beforeunload", (event) => {
    if ([...unsaved.keys()].some((key) => /\/(code|tests)$/.test(key))) event.preventDefault();
  });
}
