// Each form is saved by the server, which answers with the whole page. Keys, saves and moves wait
// in one queue, so that a quick "1 n 2" gives each item to the right student.
let queue = Promise.resolve();
let waiting = 0;
let queuedKeys = 0;
let failures = 0;
const byId = (id) => document.getElementById(id);
const isField = (element) => element.matches("input, textarea, select");
const isStudentPage = () => Boolean(byId("heading"));

function enqueue(task) {
  const failuresBefore = failures;
  waiting += 1;
  document.body.ariaBusy = "true";
  queue = queue
    .then(() => failures === failuresBefore && task()) // What was typed after a failure is dropped.
    .catch(showFailure)
    .finally(() => {
      waiting -= 1;
      document.body.ariaBusy = String(waiting > 0);
    });
}

function showFailure(error) {
  failures += 1;
  byId("message").className = "failed";
  byId("message").textContent = error.message;
}

async function fetchPage(address, options) {
  const response = await fetch(address, options).catch(() => {
    throw new Error("Not done: dojo mark is not running. Start it again, and open its new address.");
  });
  const text = await response.text();
  if (!response.ok) throw new Error(`Not done. ${text}`);
  return { page: new DOMParser().parseFromString(text, "text/html"), url: response.url };
}

// Only what changed is replaced, so that the focus, a click and half-typed text all survive.
function update(page, savedForm) {
  const focused = document.activeElement;
  for (const fresh of page.querySelectorAll("[data-region]")) {
    const old = byId(fresh.id);
    const html = fresh.outerHTML;
    if (!old || html === (old.sent ?? old.outerHTML)) continue;
    const typed = [...old.querySelectorAll("input[id], textarea[id]")].filter(
      (field) => field.form !== savedForm && field.value !== field.defaultValue,
    );
    old.replaceWith(fresh);
    fresh.sent = html;
    for (const field of typed) if (byId(field.id)) byId(field.id).value = field.value;
  }
  if (!focused.isConnected) byId(focused.id)?.focus({ preventScroll: true });
  document.title = page.title;
  byId("message").className = "";
  byId("message").textContent = page.getElementById("message").textContent;
}

function rememberRegions() {
  for (const region of document.querySelectorAll("[data-region]")) region.sent = region.outerHTML;
}

function save(form, button) {
  const fields = { action: form.dataset.action, work: byId("heading")?.dataset.work ?? "" };
  for (const [name, value] of new FormData(form, button)) fields[name] = value.replace(/\r/g, "");
  const address = location.href;
  return async () => {
    byId("message").textContent = "Working…";
    const options = { method: "POST", body: JSON.stringify(fields) };
    const { page } = await fetchPage(address, options).catch((error) => {
      form.closest("dialog")?.show(); // What was typed in it is not lost.
      throw error;
    });
    if (!isStudentPage() && fields.action === "toggle_names") location.reload();
    update(page, form);
  };
}

async function go(link) {
  const { page, url } = await fetchPage(link.href);
  if (!isStudentPage() || !page.getElementById("heading")) {
    location.assign(url);
    return new Promise(() => {}); // No later key may act on this page.
  }
  document.querySelector("main").replaceWith(page.querySelector("main"));
  document.title = page.title;
  history.pushState(null, "", url);
  rememberRegions();
  scrollTo(0, 0);
}

function openDialog(name, values) {
  const dialog = byId(`${name}-dialog`);
  const form = dialog.querySelector("form");
  dialog.close();
  form.reset();
  for (const field of form.querySelectorAll("[type=hidden]")) field.value = "";
  for (const [field, value] of Object.entries(values)) form.elements.namedItem(field).value = value;
  if (name === "item") form.elements.stage.disabled = "item" in values;
  dialog.showModal();
  return dialog;
}

function commentOn(line) {
  const text = JSON.parse(byId("heading").dataset.lines)[line.dataset.line] ?? "";
  const dialog = openDialog("line", { line: line.dataset.line, text });
  dialog.querySelector("pre").textContent = line.textContent.trim();
}

function moveLine(step) {
  const lines = [...document.querySelectorAll("[data-line]")];
  lines[lines.indexOf(document.activeElement) + step]?.focus();
}

// What a key does, once all before it has been done. A field may have got the focus meanwhile.
function press(key) {
  const focused = document.activeElement;
  if (isField(focused)) {
    if (key === "Enter" && focused.form) return submitFrom(focused)();
    if (key === "Tab" && focused.form) return fieldAfter(focused)?.focus();
    if (key.length === 1) focused.setRangeText?.(key, focused.selectionStart, focused.selectionEnd, "end");
    return;
  }
  if (key === "Enter") return focused.click();
  if (focused.dataset.line && key.startsWith("Arrow")) return moveLine(key === "ArrowUp" ? -1 : 1);
  const target = [...document.querySelectorAll("[data-key]")].find((each) => each.dataset.key === key);
  if (!target || document.querySelector("dialog[open]")) return;
  if (target.matches("a")) return go(target);
  if (target.form?.dataset.action === "choose_file") return target.focus();
  if (target.form?.dataset.action && target.matches("button")) return save(target.form, target)();
  target.focus();
  if (target.matches("input")) target.select();
  else if (!isField(target)) target.click();
}

function fieldAfter(field) {
  const fields = [...field.form.elements];
  return fields[fields.indexOf(field) + 1];
}

// Enter in a field saves it and leaves it, so that the next key is a shortcut again.
function submitFrom(field, button) {
  const form = field.form;
  if (!form.reportValidity()) return () => {};
  const task = save(form, button);
  form.isSubmitted = true; // Or leaving the field would save it a second time.
  if (isField(document.activeElement)) document.activeElement.blur();
  form.closest("dialog")?.close();
  form.isSubmitted = false;
  return task;
}

document.addEventListener("keydown", (event) => {
  const { key, target } = event;
  if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
  const moves = ["Enter", "ArrowUp", "ArrowDown"];
  const isCharacter = key.length === 1;
  // Behind a queued key, even typing must wait: that key may move the focus.
  if (queuedKeys > 0 && (isCharacter || key === "Tab" || moves.includes(key))) return queueKey(event);
  if (!isField(target)) {
    if ((isCharacter && key !== " ") || (target.dataset.line && moves.includes(key))) queueKey(event);
  } else if (key === "Escape" && !target.closest("dialog")) {
    target.blur();
  } else if (key === "Enter" && target.matches("textarea:not(.source)") && !event.shiftKey) {
    event.preventDefault();
    enqueue(submitFrom(target));
  }
});

function queueKey(event) {
  event.preventDefault();
  queuedKeys += 1;
  enqueue(() => press(event.key));
  queue = queue.finally(() => {
    queuedKeys -= 1;
  });
}

document.addEventListener("submit", (event) => {
  event.preventDefault();
  enqueue(submitFrom(event.target.elements[0], event.submitter));
});

document.addEventListener("focusout", ({ target }) => {
  const form = target.form;
  const isChanged = isField(target) && target.isConnected && target.value !== target.defaultValue;
  if (isChanged && form && "onChange" in form.dataset && !form.isSubmitted) enqueue(save(form));
});

document.addEventListener("click", (event) => {
  const target = event.target.closest("[data-line], [data-dialog], [data-close], #lines, #moves a");
  if (!target || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  if (target.dataset.line) commentOn(target);
  else if (target.dataset.dialog) openDialog(target.dataset.dialog, JSON.parse(target.dataset.values));
  else if (target.id === "lines") document.querySelector("[data-line]").focus();
  else if (target.matches("a")) enqueue(() => go(byId(target.id)));
  else target.closest("dialog").close();
});

addEventListener("popstate", () => location.reload());
addEventListener("pageshow", (event) => event.persisted && location.reload());
rememberRegions();
