"use strict";
// A section that is new, gone or only moved is one stop; in any other, each edited heading, paragraph or row is.
const changes = [...document.querySelectorAll(".change, .stop")].flatMap((section) => {
  const edited = section.matches(".added, .removed") ? [] : [...section.querySelectorAll(".edited")];
  const isFarDown = edited[0]?.getBoundingClientRect().top - section.getBoundingClientRect().top > innerHeight / 4;
  return edited.length > 1 || isFarDown ? edited : [section];
});
const byId = (id) => document.getElementById(id);
const folds = [...document.querySelectorAll("details")];
const conflicts = changes.flatMap((change, index) => (change.closest("[data-state=conflict]") ? [index] : []));
const GAP = 12;
let current = -1;

// How far down the bars reach that stay at the top while `element` is in sight.
function covered(element) {
  const names = element.closest("article")?.querySelector(".versions");
  const header = element.closest("tbody")?.closest("table").querySelector("thead:not(.tall)");
  const bars = [document.querySelector(".toolbar"), names, header];
  return bars.reduce((height, bar) => height + (bar?.offsetHeight ?? 0), 0);
}

function reveal(element) {
  for (let fold = element.closest("details"); fold; fold = fold.parentElement.closest("details")) fold.open = true;
  element.closest(".folded")?.classList.add("open");
  const { top, height } = element.getBoundingClientRect();
  scrollBy(0, top - Math.max(covered(element) + GAP, (innerHeight - height) / 3));
  element.tabIndex = -1; // Tab goes on from here
  element.focus({ preventScroll: true });
}

function select(index) {
  changes[current]?.classList.remove("current");
  current = index;
  changes[current]?.classList.add("current");
  const total = `${changes.length} ${changes.length === 1 ? "change" : "changes"}`;
  byId("position").textContent = current < 0 ? total : `${current + 1} of ${total}`;
  const nav = document.querySelector("nav");
  nav.querySelector("[aria-current]")?.removeAttribute("aria-current");
  const entry = nav.querySelector(`a[href="#${changes[current]?.closest("section, article").id}"]`);
  entry?.setAttribute("aria-current", "true");
  if (entry) nav.scrollBy(0, entry.getBoundingClientRect().top - nav.getBoundingClientRect().top - nav.clientHeight / 2);
}

function isInSight(element) {
  const box = element?.getBoundingClientRect();
  return box && box.bottom > covered(element) && box.top < innerHeight;
}

function step(direction) {
  let index = current + direction;
  if (!isInSight(changes[current])) {
    // The reader has scrolled: go on from what is on the screen.
    const below = changes.findIndex((change) => change.getBoundingClientRect().top > 0);
    index = (below < 0 ? changes.length : below) - (direction < 0 ? 1 : 0);
  }
  select(Math.max(0, Math.min(changes.length - 1, index)));
  if (changes[current]) reveal(changes[current]);
}

// After the last, it starts again.
function stepToConflict() {
  const next = conflicts.find((index) => index > current) ?? conflicts[0];
  select(next);
  reveal(changes[next]);
}

function unfold(open) {
  const steady = [changes[current], ...document.querySelectorAll("main :is(h1, .facts, .edited, summary)")];
  const mark = steady.find((own) => isInSight(own) && !own.parentElement.closest("details")?.contains(own.closest("section")));
  const anchor = mark ?? steady.findLast((own) => own && own.getBoundingClientRect().top < 0);
  const before = anchor?.getBoundingClientRect().top;
  for (const fold of folds) fold.open = open;
  for (const rows of document.querySelectorAll(".folded")) rows.classList.toggle("open", open);
  if (anchor) scrollBy(0, anchor.getBoundingClientRect().top - before);
}

function showPage({ page, boxes }) {
  const picture = byId(page).cloneNode();
  picture.removeAttribute("id");
  picture.loading = "eager";
  const marks = boxes.split(";").filter(Boolean).map((box) => {
    const [left, top, right, bottom] = box.split(",").map(Number);
    const mark = document.createElement("span");
    mark.style.cssText = `left:${left}%;top:${top}%;width:${right - left}%;height:${bottom - top}%`;
    return mark;
  });
  byId("sheet").replaceChildren(picture, ...marks);
  byId("viewer").showModal();
  picture.decode().then(() => byId("viewer").scrollTo(0, (marks[0]?.offsetTop ?? 0) - innerHeight / 3));
}

function measureHeaders() {
  for (const header of document.querySelectorAll("thead")) {
    header.classList.toggle("tall", header.offsetHeight > innerHeight / 4);
  }
}

byId("next").onclick = () => step(1);
byId("previous").onclick = () => step(-1);
byId("conflict").onclick = stepToConflict;
byId("conflict").hidden = !conflicts.length;
byId("unfold").onclick = ({ currentTarget: button }) => {
  const open = button.getAttribute("aria-pressed") !== "true";
  button.setAttribute("aria-pressed", open);
  unfold(open);
  measureHeaders();
};
byId("theme").onclick = () => {
  const { dataset } = document.documentElement;
  const dark = dataset.theme ? dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  dataset.theme = dark ? "light" : "dark";
};
addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || byId("viewer").open) return;
  const direction = { n: 1, j: 1, p: -1, k: -1 }[event.key];
  if (direction) step(direction);
  if (event.key === "c" && conflicts.length) stepToConflict();
});
addEventListener("click", (event) => {
  const place = event.target.closest("[data-page]");
  if (place) showPage(place.dataset);
  if (event.target === byId("viewer")) byId("viewer").close();
  event.target.closest(".opener")?.parentElement.classList.add("open");
  const link = event.target.closest('a[href^="#"]');
  const target = link && byId(link.hash.slice(1));
  if (target) {
    event.preventDefault();
    history.pushState(null, "", link.hash);
    select(changes.findIndex((change) => change.contains(target) || target.contains(change)));
    reveal(target);
  }
});
addEventListener("resize", measureHeaders);
document.body.classList.add("scripted");
document.querySelector(".controls").hidden = false;
measureHeaders();
select(-1);
