/** A kata as it stands on the screen. */

import { inRoom, stagesOf } from "#content";
import { byId, light } from "#dom";
import { Editor } from "#editor";
import { drawStages } from "#stages";
import { Work } from "#storage";

/**
 * @typedef {import("#content").Stage} Stage
 * @typedef {object} Verdict What a check found, as inside/verdicts.py makes it.
 * @property {string} news HTML, on a stage that has just passed
 * @property {string} html
 * @property {number[]} lines To mark in the editor
 * @property {{stage: string, hints: string[]} | null} repair HTML, from a proved edit
 * @property {Partial<import("#storage").Progress>} progress
 * @property {string} tests HTML, on the learner's own tests
 * @property {import("#storage").Progress["counts"] | null} counts
 * @property {{colour: string} | null} run What a room keeps of it
 */

const MOST_LIGHTS = 40;

export class OpenKata {
  /** @type {Stage | undefined} The stage that the learner picked, until the next check. */
  chosen;
  /** @type {Verdict | undefined} */
  verdict;
  /** How many of the repair's hints were asked for. Each verdict starts again from none. */
  repairHints = 0;

  /** @param {import("#content").Kata} kata */
  constructor(kata) {
    this.kata = kata;
    this.work = new Work(kata);
    this.editor = new Editor(this.work.code, () => this.drawIfOutdated());
    this.testEditor = new Editor(this.work.tests, () => {});
    /** The editor whose tab is in view. */
    this.tab = this.editor;
  }

  get isShown() {
    return inRoom || location.hash === new URL(`#${this.kata.name}`, location.href).hash;
  }

  get stages() {
    return stagesOf(this.kata, this.work.progress.extensions);
  }

  get unmet() {
    const { passed } = this.work.progress;
    return this.stages.find((stage) => !passed.includes(stage.id));
  }

  /** The stage in view. */
  get stage() {
    const { stages } = this;
    return stages.find((stage) => stage === this.chosen) ?? this.unmet ?? stages[stages.length - 1];
  }

  show() {
    byId("kata-title").textContent = this.kata.title;
    byId("rules").innerHTML = this.kata.rules;
    byId("notice").replaceChildren();
    byId("call-result").replaceChildren();
    byId("tests-result").replaceChildren();
    this.draw();
    this.showTab(this.tab);
  }

  /** @param {Editor} editor */
  showTab(editor) {
    this.tab = editor;
    if (!this.isShown) return;
    const showsTests = editor === this.testEditor;
    byId("code-tab").ariaPressed = String(!showsTests);
    byId("tests-tab").ariaPressed = String(showsTests);
    byId("hunt").hidden = !showsTests || !this.kata.canHunt;
    editor.show();
  }

  draw() {
    if (!this.isShown) return;
    drawStages(this);
    const finished = !this.unmet && !this.chosen;
    byId("stage").hidden = finished;
    byId("help").hidden = finished;
    byId("finish").hidden = !finished;
    if (finished) this.drawFinish();
    byId("news").innerHTML = this.chosen ? "" : (this.verdict?.news ?? "");
    byId("verdict").innerHTML = this.verdict?.html ?? "";
    byId("verdict").hidden = !this.verdict?.html;
    byId("lights").replaceChildren(...this.work.progress.lights.map(light));
    this.drawIfOutdated();
  }

  drawIfOutdated() {
    if (!this.isShown) return;
    document.body.classList.toggle("outdated", this.work.checked !== this.editor.code);
  }

  drawFinish() {
    const { kata } = this;
    const whole = this.stages.length === kata.stages.length;
    byId("reflection").innerHTML = kata.reflection;
    byId("solution").innerHTML = whole ? kata.wholeSolution : kata.solution;
    byId("hunt-advice").hidden = !kata.canHunt;
    byId("go-on").hidden = whole;
    byId("go-on").onclick = () => {
      this.setExtensions(true);
      byId(`stage:${this.stage.id}`).focus();
    };
  }

  /**
   * @param {Verdict} verdict
   * @param {string} code What was checked
   */
  takeVerdict(verdict, code) {
    const { passed = [], reached = 0 } = verdict.progress;
    if (passed.length) {
      const won = reached > this.work.progress.reached ? this.kata.stages[reached - 1] : undefined;
      this.work.code.keepPassing(code, passed.length, won?.title);
    }
    this.work.update(verdict.progress);
    this.work.checked = code;
    this.verdict = verdict;
    this.chosen = undefined;
    this.repairHints = 0;
    this.draw();
    if (this.isShown) byId("tests-result").innerHTML = verdict.tests;
  }

  /**
   * Add the light of a check that has ended, and tell the room, if there is one.
   * @param {Verdict} verdict
   * @param {{code: string, tests: string}} files
   */
  recordRun({ run, counts }, files) {
    if (!run || !counts) return;
    const lights = [...this.work.progress.lights, run.colour].slice(-MOST_LIGHTS);
    this.work.update({ lights, counts });
    if (this.isShown) byId("lights").replaceChildren(...lights.map(light));
    dispatchEvent(new CustomEvent("run", { detail: { ...run, ...files } }));
  }

  dropVerdict() {
    this.verdict = undefined;
    this.draw();
    if (this.isShown) byId("tests-result").replaceChildren();
  }

  followOtherTab() {
    this.testEditor.follow();
    if (this.editor.follow()) this.dropVerdict();
    else this.draw();
  }

  /** @param {Stage} stage */
  view(stage) {
    this.chosen = stage;
    this.draw();
    byId("stage").scrollIntoView({ block: "nearest" });
  }

  /** @param {boolean} extensions */
  setExtensions(extensions) {
    this.work.update({ extensions });
    this.verdict = undefined;
    this.chosen = extensions ? this.kata.stages.find((stage) => stage.extension) : undefined;
    this.draw();
    scrollTo(0, 0);
  }

  /**
   * Put other code in the editor. What was there is kept, and its verdict no longer holds.
   * @param {string} code
   * @param {string} why
   * @param {number} passed How many stages it is known to pass. Those are not won again.
   */
  replaceCode(code, why, passed) {
    this.editor.replace(code, why);
    const reached = Math.min(passed, this.work.progress.reached);
    this.work.update({ passed: [], reached, failed: null });
    this.work.checked = code;
    this.chosen = undefined;
    this.dropVerdict();
  }
}
