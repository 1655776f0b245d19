/** Show the screen that the address names, and connect its controls. */

import { check, hunt, tryCall } from "#checking";
import { katas } from "#content";
import { byId, openDialog } from "#dom";
import { download, offerVersions, openFile } from "#files";
import { drawHome } from "#home";
import { OpenKata } from "#kata";
import { ask, start } from "#python";
import { watchStorage } from "#storage";
import { followTheme } from "#theme";

const all = katas.map((kata) => new OpenKata(kata));
const shown = () => all.find((open) => open.isShown);

function route() {
  const open = shown();
  byId("home").hidden = open !== undefined;
  for (const id of ["kata", "kata-title", "tally", "stages"]) byId(id).hidden = open === undefined;
  document.title = open ? `${open.kata.title} · Dice Dojo` : "Dice Dojo";
  if (open) {
    connect(open);
    open.show();
    ask(() => ({
      kind: "prepare",
      kata: open.kata.name,
      extensions: open.work.progress.extensions,
    }));
  } else {
    drawHome();
  }
  byId(open ? "kata-title" : "home-title").focus();
  scrollTo(0, 0);
}

/** @param {OpenKata} open */
function connect(open) {
  const picker = /** @type {HTMLInputElement} */ (byId("file"));
  const call = /** @type {HTMLInputElement} */ (byId("call"));
  call.value = "";
  byId("check").onclick = () => {
    byId("notice").replaceChildren();
    check(open);
  };
  byId("code-tab").onclick = () => open.showTab(open.editor);
  byId("tests-tab").onclick = () => open.showTab(open.testEditor);
  byId("hunt").onclick = () => hunt(open);
  byId("download").onclick = () => download(open);
  byId("go-back").onclick = () => offerVersions(open);
  byId("open").onclick = () => picker.click();
  picker.onchange = () => {
    for (const file of picker.files ?? []) openFile(open, file);
    picker.value = "";
  };
  byId("try").onsubmit = (event) => {
    event.preventDefault();
    call.value = call.value.trim() || call.placeholder;
    tryCall(open, call.value);
  };
}

/**
 * Ctrl-S checks too, as a save does in `dojo watch`.
 * @param {KeyboardEvent} event
 */
function checkOnShortcut(event) {
  const pressed = (event.ctrlKey || event.metaKey) && ["Enter", "s"].includes(event.key);
  if (!pressed || event.altKey || !shown()) return;
  event.preventDefault();
  event.stopPropagation();
  byId("check").click();
}

function followOtherTab() {
  for (const open of all) open.followOtherTab();
  if (!shown()) drawHome();
}

addEventListener("hashchange", route);
addEventListener("keydown", checkOnShortcut, { capture: true });
addEventListener("storage", followOtherTab);
byId("show-licences").onclick = () => openDialog("licences");
// The editor fills what the header leaves, and the header's height depends on how it wraps.
new ResizeObserver(() => {
  document.body.style.setProperty("--top", `${byId("top").offsetHeight}px`);
}).observe(byId("top"));

watchStorage();
followTheme();
route();
start();
