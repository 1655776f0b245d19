/** Code with line numbers, and with the changes since an earlier version marked. */

import { element } from "#dom";

/** @typedef {{kind: "same" | "added" | "removed", text: string}} Line */

const MOST_COMPARISONS = 4_000_000;

/**
 * By the longest common subsequence of the lines.
 * @param {string[]} before
 * @param {string[]} after
 * @returns {Line[]}
 */
function diff(before, after) {
  // common[i][j] is how many lines before[i:] and after[j:] share. Huge files share none.
  const canCompare = before.length * after.length <= MOST_COMPARISONS;
  const rows = canCompare ? before.length + 1 : 0;
  const common = Array.from({ length: rows }, () => new Uint16Array(after.length + 1));
  for (let i = rows - 2; i >= 0; i--) {
    for (let j = after.length - 1; j >= 0; j--) {
      const skipping = Math.max(common[i + 1][j], common[i][j + 1]);
      common[i][j] = before[i] === after[j] ? common[i + 1][j + 1] + 1 : skipping;
    }
  }
  /** @type {Line[]} */
  const lines = [];
  let [i, j] = [0, 0];
  while (i < before.length || j < after.length) {
    const removingIsBest = !canCompare || common[i + 1]?.[j] >= common[i][j + 1];
    if (before[i] === after[j]) {
      lines.push({ kind: "same", text: after[j] });
      i += 1;
      j += 1;
    } else if (j === after.length || (i < before.length && removingIsBest)) {
      lines.push({ kind: "removed", text: before[i] });
      i += 1;
    } else {
      lines.push({ kind: "added", text: after[j] });
      j += 1;
    }
  }
  return lines;
}

/**
 * It scrolls to the first change, or else to the first function.
 * @param {HTMLElement} place
 * @param {string} code
 * @param {string} before
 */
export function drawListing(place, code, before = code) {
  const lines = diff(before.trimEnd().split("\n"), code.trimEnd().split("\n"));
  const tags = /** @type {const} */ ({ same: "div", added: "ins", removed: "del" });
  const rows = lines.map(({ kind, text }) => element(tags[kind], {}, element("code", {}, text)));
  place.replaceChildren(...rows);
  const change = lines.findIndex(({ kind }) => kind !== "same");
  const first = change < 0 ? lines.findIndex(({ text }) => text.startsWith("def ")) : change - 4;
  place.scrollTop = first > 0 ? rows[first].offsetTop : 0;
}
