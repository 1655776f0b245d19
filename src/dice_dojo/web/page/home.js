/** The first screen: each kata, with how far the learner has come. */

import { katas, stagesOf } from "#content";
import { badge, byId, element } from "#dom";
import { Work } from "#storage";

/** @param {import("#content").Kata} kata */
function card(kata) {
  const work = new Work(kata);
  const { passed, extensions } = work.progress;
  const stages = stagesOf(kata, extensions);
  const done = stages.filter((stage) => passed.includes(stage.id)).length;
  const badges = stages.map((stage, index) =>
    badge(index + 1, passed.includes(stage.id) ? "passed" : "open"),
  );
  const begun = work.code.text !== kata.stub;
  const state = begun ? `${done} of ${stages.length} →` : "Begin →";
  const link = element(
    "a",
    { href: `#${kata.name}` },
    element("h2", {}, kata.title),
    element("p", { className: "soft" }, kata.summary),
    element("div", { className: "progress" }, ...badges, element("strong", {}, state)),
  );
  return element("li", {}, link);
}

export function drawHome() {
  byId("katas").replaceChildren(...katas.map(card));
}
