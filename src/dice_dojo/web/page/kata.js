/** A kata as it stands on the screen. */

import { stagesOf } from "#content";
import { byId } from "#dom";
import { Editor } from "#editor";
import { drawStages } from "#stages";
import { Work } from "#storage";

/**
 * @typedef {import("#content").Stage} Stage
 * @typedef {object} Verdict What a check found, as inside/verdicts.py makes it.
 * @property {string} news HTML, on a stage that has just passed or broken
 * @property {string} html
 * @property {number[]} lines To mark in the editor
 * @property {{stage: string, html: string} | null} repair A proved edit, which is the last hint
 * @property {Partial<import("#storage").Progress>} progress
 */

export class OpenKata {
  /** @type {Stage | undefined} The stage that the learner picked, until the next check. */
  chosen;
  /** @type {Verdict | undefined} */
  verdict;
  /** Each verdict's repair must be asked for, so this is not stored with the other hints. */
  showsRepair = false;

  /** @param {import("#content").Kata} kata */
  constructor(kata) {
    this.kata = kata;
    this.work = new Work(kata);
    this.editor = new Editor(this.work);
  }

  get isShown() {
    return location.hash === new URL(`#${this.kata.name}`, location.href).hash;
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
    this.draw();
    this.editor.show();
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
  }

  drawFinish() {
    const { kata } = this;
    const whole = this.stages.length === kata.stages.length;
    byId("reflection").innerHTML = kata.reflection;
    byId("solution").innerHTML = whole ? kata.wholeSolution : kata.solution;
    byId("go-on").hidden = whole;
    byId("go-on").onclick = () => {
      this.setExtensions(true);
      byId(`stage:${this.stage.id}`).focus();
    };
  }

  /** @param {Verdict} verdict */
  takeVerdict(verdict) {
    this.work.update(verdict.progress);
    this.verdict = verdict;
    this.chosen = undefined;
    this.showsRepair = false;
    this.draw();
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
   */
  replaceCode(code, why) {
    this.editor.replace(code, why);
    this.work.update({ passed: [], reached: 0, failed: null });
    this.verdict = undefined;
    this.chosen = undefined;
    this.draw();
  }
}
