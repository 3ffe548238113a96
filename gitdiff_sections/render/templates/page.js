"use strict";
const GAP = 12;
const HINT = 56; // at the foot of the screen, where the hint may cover an edit
const MARKS = "del, ins, .shift";
const WHOLE = ":is(.added, .removed):not(.both)";
const sections = [...document.querySelectorAll(".change, .stop")];
// A section that is new, gone or only moved is one stop; in any other, each edited heading, paragraph or row is.
const changes = sections.flatMap((section) => {
  const edited = section.matches(WHOLE) ? [] : [...section.querySelectorAll(".edited")];
  const isFarDown = edited[0]?.getBoundingClientRect().top - section.getBoundingClientRect().top > innerHeight / 4;
  return edited.length > 1 || isFarDown ? edited : [section];
});
const byId = (id) => document.getElementById(id);
const folds = [...document.querySelectorAll("details")];
const conflicts = changes.flatMap((change, index) => (change.closest("[data-state=conflict]") ? [index] : []));
let current = -1;

// How far down the bars reach that stay at the top while `element` is in sight.
function covered(element) {
  const names = element.closest("article")?.querySelector(".versions");
  const header = element.closest("tbody")?.closest(".grid")?.querySelector("thead");
  const bars = [document.querySelector(".toolbar"), names, header && getComputedStyle(header).position === "sticky" ? header : null];
  return bars.reduce((height, bar) => height + (bar?.offsetHeight ?? 0), 0);
}

function reveal(element) {
  for (let fold = element.closest("details"); fold; fold = fold.parentElement.closest("details")) fold.open = true;
  const { top, height } = element.getBoundingClientRect();
  scrollBy(0, top - Math.max(covered(element) + GAP, (innerHeight - height) / 3));
  element.tabIndex = -1; // Tab goes on from here
  element.focus({ preventScroll: true });
  hintAtHiddenEdits();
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

// Those that begin below the screen, if the change itself is in sight. A section that is new or gone is one edit.
function editsBelow(change) {
  const marks = isInSight(change) && !change.matches(WHOLE) ? [...change.querySelectorAll(MARKS)] : [];
  return marks.filter((mark) => mark.getBoundingClientRect().top > innerHeight - HINT);
}

// Of the section that was stepped to, or else of a tall one that the reader has scrolled into.
function hiddenEdits() {
  const edits = editsBelow(changes[current]?.closest(".change"));
  const fillsLowerHalf = ({ top, bottom }) => top < innerHeight / 2 && bottom > innerHeight;
  return edits.length ? edits : editsBelow(sections.find((section) => fillsLowerHalf(section.getBoundingClientRect())));
}

function hintAtHiddenEdits() {
  byId("more").hidden = !hiddenEdits().length;
}

function scrollToFirst(edits) {
  const top = edits.reduce((least, mark) => Math.min(least, mark.getBoundingClientRect().top), Infinity);
  scrollBy(0, top - innerHeight / 3);
}

function step(direction) {
  const unseen = direction > 0 ? editsBelow(changes[current]) : [];
  if (unseen.length) return scrollToFirst(unseen);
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
  const steady = [changes[current]?.querySelector(".edited"), changes[current], ...document.querySelectorAll("main :is(h1, .facts, .edited, summary)")];
  const mark = steady.find((own) => isInSight(own) && !own.parentElement.closest("details")?.contains(own.closest("section")));
  const anchor = mark ?? steady.findLast((own) => own && own.getBoundingClientRect().top < 0);
  const before = anchor?.getBoundingClientRect().top;
  for (const fold of folds) fold.open = open;
  if (anchor) scrollBy(0, anchor.getBoundingClientRect().top - before);
}

function figureOf({ dataset, title }) {
  const picture = Object.assign(new Image(), { src: byId(dataset.page).src, alt: title });
  const marks = dataset.boxes.split(";").filter(Boolean).map((box) => {
    const [left, top, right, bottom] = box.split(",").map(Number);
    const mark = document.createElement("span");
    mark.style.cssText = `left:${left}%;top:${top}%;width:${right - left}%;height:${bottom - top}%`;
    return mark;
  });
  const [figure, caption, sheet] = ["figure", "figcaption", "div"].map((tag) => document.createElement(tag));
  caption.textContent = title;
  sheet.append(picture, ...marks);
  figure.append(caption, sheet);
  return figure;
}

// All the edited pages of its paragraph, so that an edit can be read across them.
async function showPages(button) {
  const buttons = [...button.parentElement.querySelectorAll("button")];
  const figures = buttons.map(figureOf);
  byId("sheets").replaceChildren(...figures);
  byId("viewer").showModal();
  await Promise.all(figures.map((figure) => figure.querySelector("img").decode()));
  const figure = figures[buttons.indexOf(button)];
  const { top } = (figure.querySelector("span") ?? figure).getBoundingClientRect();
  byId("viewer").scrollBy(0, top - innerHeight / 3);
}

// A header sticks to the box in which its table scrolls, and that box may itself scroll under the toolbar.
function keepMatrixHeadersInSight() {
  for (const box of document.querySelectorAll(".matrix")) {
    box.style.setProperty("--under-bar", `${Math.max(0, covered(box) - box.getBoundingClientRect().top)}px`);
  }
}

function measureHeaders() {
  for (const header of document.querySelectorAll(".grid thead")) {
    header.classList.toggle("tall", header.offsetHeight > innerHeight / 4);
  }
}

byId("more").onclick = () => scrollToFirst(hiddenEdits());
byId("next").onclick = () => step(1);
byId("previous").onclick = () => step(-1);
byId("conflict").onclick = stepToConflict;
byId("conflict").hidden = !conflicts.length;
byId("unfold").hidden = !folds.length;
byId("unfold").onclick = ({ currentTarget: button }) => {
  const open = button.getAttribute("aria-pressed") !== "true";
  button.setAttribute("aria-pressed", open);
  unfold(open);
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
  if (place) showPages(place);
  if (event.target === byId("viewer")) byId("viewer").close();
  const link = event.target.closest('a[href^="#"]');
  const target = link && byId(link.hash.slice(1));
  if (target) {
    event.preventDefault();
    history.pushState(null, "", link.hash);
    select(changes.findIndex((change) => change.contains(target) || target.contains(change)));
    reveal(target);
  }
});
addEventListener("scroll", hintAtHiddenEdits);
addEventListener("scroll", keepMatrixHeadersInSight);
// The page also changes its size when a fold is opened, by hand or by the browser's search.
new ResizeObserver(() => {
  measureHeaders();
  hintAtHiddenEdits();
}).observe(document.body);
document.querySelector(".controls").hidden = false;
select(-1);
