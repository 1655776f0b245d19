/** Find and make elements. */

/** @param {string} id */
export function byId(id) {
  const found = document.getElementById(id);
  if (!found) throw new Error(`The page has no #${id}.`);
  return found;
}

/**
 * A string among the children stays text.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {...(Node | string)} children
 */
export function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/**
 * A stage's number, or a sign for how it went, so that colour is never the only cue.
 * @param {number} number
 * @param {"passed" | "failed" | "open"} state
 */
export function badge(number, state) {
  const sign = { passed: "✓", failed: "✕", open: String(number) }[state];
  return element("span", { className: `badge ${state}`, ariaHidden: "true" }, sign);
}

/**
 * One run. Each colour has its own shape too.
 * @param {string} colour
 */
export function light(colour) {
  return element("span", { className: `light ${colour}`, role: "img", ariaLabel: colour });
}

/** @param {string} id */
export function openDialog(id) {
  /** @type {HTMLDialogElement} */ (byId(id)).showModal();
}

/**
 * Have a screen reader say this, even if it is what it said last.
 * @param {string} html
 */
export function speak(html, { after = false } = {}) {
  const message = element("div", { innerHTML: html });
  for (const aside of message.querySelectorAll("details, .badge, .rolls")) aside.remove();
  if (!after) byId("spoken").replaceChildren();
  byId("spoken").append(element("p", {}, message.textContent));
}
