/** Light or dark: as the system has it, until the learner chooses. */

import { byId } from "#dom";
import { read, write } from "#storage";

const system = matchMedia("(prefers-color-scheme: dark)");

function apply() {
  const theme = read("theme") ?? (system.matches ? "dark" : "light");
  document.documentElement.dataset.theme = theme;
  byId("theme").textContent = theme === "dark" ? "Light" : "Dark";
  byId("theme").onclick = () => {
    write("theme", theme === "dark" ? "light" : "dark");
    apply();
  };
}

export function followTheme() {
  system.onchange = apply;
  apply();
}
