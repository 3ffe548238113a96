"use strict";
// A section that is new, gone or only moved is one stop; in any other, each edited paragraph is.
const changes = [...document.querySelectorAll(".change")].flatMap((section) => {
  const edited = section.matches(".added, .removed") ? [] : [...section.querySelectorAll(".edited")];
  return edited.length > 1 ? edited : [section];
});
const byId = (id) => document.getElementById(id);
let current = -1;

function select(index) {
  changes[current]?.classList.remove("current");
  current = index;
  changes[current]?.classList.add("current");
  const total = `${changes.length} ${changes.length === 1 ? "change" : "changes"}`;
  byId("position").textContent = current < 0 ? total : `${current + 1} of ${total}`;
  document.querySelector("nav [aria-current]")?.removeAttribute("aria-current");
  const entry = document.querySelector(`nav a[href="#${changes[current]?.closest("section").id}"]`);
  entry?.setAttribute("aria-current", "true");
  entry?.scrollIntoView({ block: "nearest" });
}

function step(direction) {
  const box = changes[current]?.getBoundingClientRect();
  let index = current + direction;
  if (!box || box.bottom < 0 || box.top > innerHeight) {
    // The reader has scrolled: go on from what is on the screen.
    const below = changes.findIndex((change) => change.getBoundingClientRect().top > 0);
    index = (below < 0 ? changes.length : below) - (direction < 0 ? 1 : 0);
  }
  select(Math.max(0, Math.min(changes.length - 1, index)));
  changes[current]?.scrollIntoView({ block: changes[current].offsetHeight < innerHeight / 2 ? "center" : "start" });
}

byId("next").onclick = () => step(1);
byId("previous").onclick = () => step(-1);
byId("unfold").onclick = ({ currentTarget: button }) => {
  const open = button.getAttribute("aria-pressed") !== "true";
  button.setAttribute("aria-pressed", open);
  for (const fold of document.querySelectorAll("details")) fold.open = open;
};
byId("theme").onclick = () => {
  const { dataset } = document.documentElement;
  const dark = dataset.theme ? dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  dataset.theme = dark ? "light" : "dark";
};
addEventListener("keydown", (event) => {
  const direction = { n: 1, j: 1, p: -1, k: -1 }[event.key];
  if (direction && !event.ctrlKey && !event.metaKey && !event.altKey) step(direction);
});
addEventListener("click", (event) => {
  const link = event.target.closest('a[href^="#"]');
  const target = link && byId(link.hash.slice(1));
  for (let fold = target?.closest("details"); fold; fold = fold.parentElement.closest("details")) fold.open = true;
  if (target) select(changes.findIndex((change) => change.contains(target) || target.contains(change)));
});
document.querySelector(".controls").hidden = false;
select(-1);
