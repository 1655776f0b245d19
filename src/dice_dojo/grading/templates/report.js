const table = document.getElementById("students");
const search = document.getElementById("search");
const rows = [...table.tBodies[0].rows];
const headers = [...table.tHead.rows[0].cells];
const folds = [...document.querySelectorAll("details")];
const collator = new Intl.Collator(undefined, { numeric: true });
// These letters have no separate accent to drop.
const plain = { ł: "l", ø: "o", đ: "d", ð: "d", ı: "i", ß: "ss", æ: "ae", œ: "oe" };
const apostrophes = /['‘’ʼ`´]/g;
// The browser keeps the view, for when the reader comes back from another page. A link back to
// the report makes a new entry in its history, so that finds the view in the tab's storage.
const stored = JSON.parse(sessionStorage.getItem(location.pathname));
const view = history.state ?? stored ?? { sorts: [], search: "" };

function folded(text) {
  const bare = text.replace(apostrophes, "").toLowerCase().normalize("NFKD").replace(/\p{M}/gu, "");
  return bare.replace(/\P{ASCII}/gu, (letter) => plain[letter] ?? letter);
}

function order(a, b) {
  if ("value" in a.dataset) return a.dataset.value - b.dataset.value;
  return collator.compare(a.textContent, b.textContent);
}

function sort({ title, sign }) {
  const column = headers.findIndex((header) => header.textContent === title);
  if (column < 0) return;
  for (const header of headers) header.removeAttribute("aria-sort");
  headers[column].setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");
  rows.sort((a, b) => sign * order(a.cells[column], b.cells[column]));
  table.tBodies[0].append(...rows);
}

function filter() {
  const words = folded(view.search).split(/[\s,]+/);
  for (const row of rows) {
    const text = folded([...row.cells].map((cell) => cell.textContent).join(" "));
    row.hidden = !words.every((word) => text.includes(word));
  }
  const shown = rows.filter((row) => !row.hidden).length;
  document.getElementById("shown").textContent = `${shown} of ${rows.length} shown`;
}

function remember() {
  view.open = folds.map((fold) => fold.open);
  view.place = { down: scrollY, across: table.parentElement.scrollLeft };
  history.replaceState(view, "");
  sessionStorage.setItem(location.pathname, JSON.stringify(view));
}

headers.forEach((header) => {
  const title = header.textContent;
  header.addEventListener("click", () => {
    const sign = header.getAttribute("aria-sort") === "ascending" ? -1 : 1;
    view.sorts = [...view.sorts.filter((each) => each.title !== title), { title, sign }];
    sort({ title, sign });
  });
});
search.addEventListener("input", () => {
  view.search = search.value;
  filter();
  remember();
});
document.addEventListener("click", remember);

if (view.place) {
  view.sorts.forEach(sort);
  search.value = view.search;
  filter();
  folds.forEach((fold, at) => fold.toggleAttribute("open", Boolean(view.open[at])));
  table.parentElement.scrollLeft = view.place.across;
  scrollTo(0, view.place.down);
}
