// @ts-check
// Shows the page that the address names: #/section/argument?parameter=value.
"use strict";

const MAIN = document.querySelector("main");
const SCROLLED = new Map();
// Each takes (parameters, ...arguments) and returns { title, content }. The first word is its section,
// and the menu lists those in this order.
/** @type {Map<string, [string, Function]>} */
const ROUTES = new Map([
  ["compass", ["compass", compassPage]],
  ["week", ["week", weekPage]],
  ["guide", ["guide", guidePage]],
  ["parties", ["parties", partiesPage]],
  ["party", ["parties", partyPage]],
  ["members", ["members", membersPage]],
  ["member", ["members", memberPage]],
  ["agreement", ["agreement", agreementPage]],
  ["motions", ["motions", explorerPage]],
  ["motion", ["motions", motionPage]],
  ["topics", ["topics", topicsPage]],
  ["findings", ["findings", findingsPage]],
  ["method", ["method", methodPage]],
]);
// Plotly is large, so it loads alongside the data. It is there when the window has loaded.
const WINDOW_LOADED = new Promise((resolve) => addEventListener("load", resolve));
let shownPath = null;
let latestVisit = 0;
let switchedLanguage = null;
let stopScrolling = () => {};

class NotFound extends Error {}

/** address(["party", "SP"], { period: "2024" }). The reader's `lang` and `theme` are kept. */
function address(path, parameters = {}) {
  const { lang, theme } = addressParameters();
  return withParameters(`#/${[path].flat().map(encodeURIComponent).join("/")}`, { ...parameters, lang, theme });
}

function currentAddress() {
  const path = location.hash.slice(1).split("?")[0].split("/").filter(Boolean).map(decodeURIComponent);
  return { path: path.length ? path : ["compass"], parameters: addressParameters() };
}

/** Shows the page again under other parameters. */
function revisit(changes) {
  location.hash = changed(changes);
}

async function pageAtAddress() {
  const problem = (title, ...advice) => ({ title, content: [pageHead(title), notice(...advice)] });
  try {
    if (!chamber.span) await loadChamber();
    const { path, parameters } = currentAddress();
    const [section, page] = ROUTES.get(path[0].toLowerCase()) ?? [];
    if (!page) throw new NotFound(t("frame.no_page"));
    if (!chamber.countMotions) return problem(t("frame.empty.title"), t("frame.empty.reason"));
    const shown = await page(parameters, ...path.slice(1));
    return isEmbedded() ? chartAlone(shown.content, parameters.chart) : { section, ...shown };
  } catch (error) {
    if (error instanceof LoadError) return problem(t("frame.reload.title"), error.message, " ", t("frame.reload.why"));
    if (!(error instanceof NotFound || error instanceof URIError)) throw error;
    const reason = error instanceof NotFound ? error.message : t("frame.damaged_address");
    return problem(t("frame.not_found"), reason, " ", el("a", { href: address("motions") }, t("frame.search")));
  }
}

function drawMasthead(shownSection) {
  const sections = distinct([...ROUTES.values()].map(([section]) => section));
  const link = (section) =>
    el("a", { href: address(section), "aria-current": section === shownSection && "page" }, t(`frame.menu.${section}`));
  const onSwitch = (language = switchedLanguage) => {
    switchedLanguage = language;
    SCROLLED.set(location.hash, scrollY);
    showPage();
  };
  fill(
    document.querySelector(".masthead"),
    el("button.skip", { onclick: () => MAIN.focus() }, t("frame.skip")),
    el("a.brand", { href: address([]) }, t("frame.name"), " ", el("span", CHAMBER)),
    switches(onSwitch),
    el("nav", { "aria-label": t("frame.sections") }, sections.map(link)),
  );
}

/** Parts of a page come later, so this follows its growth until the place is there or the reader takes over. */
function scrollBackTo(top) {
  const growing = new ResizeObserver(() => {
    scrollTo(0, top);
    if (scrollY >= top - 1) growing.disconnect();
  });
  stopScrolling = () => growing.disconnect();
  scrollTo(0, top);
  if (scrollY < top - 1) growing.observe(MAIN);
}

/** Brings the start of an answer on screen, unless enough of it is there. */
function reveal(selection) {
  const { top, bottom } = selection.getBoundingClientRect();
  if (top < 0 || Math.min(bottom, top + 160) > innerHeight) selection.scrollIntoView({ block: "nearest" });
  if (selection.getBoundingClientRect().top < 0) selection.scrollIntoView();
}

const shownSelection = () => /** @type {HTMLElement} */ (MAIN.querySelector("[data-selection]"));

async function showPage() {
  const visit = ++latestVisit;
  // An entry that has a state was reached by Back or Forward, and returns to where the reader was.
  const returnsTo = history.state && (SCROLLED.get(location.hash) ?? 0);
  if (history.state && switchedLanguage) remember({ lang: switchedLanguage });
  stopScrolling();
  MAIN.ariaBusy = "true";
  useFrame();
  document.body.classList.toggle("embedded", isEmbedded());
  if (shownPath === null) drawMasthead();
  const { title, content, section } = { section: null, ...(await pageAtAddress()) };
  await WINDOW_LOADED;
  if (visit !== latestVisit) return;

  const path = location.hash.split("?")[0] || "#/";
  const [isSamePage, focused, scrolled] = [path === shownPath, document.activeElement.id, scrollY];
  const earlierChoice = shownSelection()?.firstChild?.textContent;
  drawMasthead(section);
  fill(MAIN, content);
  document.title = `${title} | ${t(IS_FICTIONAL ? "frame.fictional_name" : "frame.name")}`;
  const control = isSamePage && document.getElementById(focused);
  // In an iframe, showing a selection would scroll the page around it.
  const selection = returnsTo === null && !isEmbedded() && shownSelection();
  if (shownPath !== null) (control || selection || MAIN).focus({ preventScroll: true });
  scrollBackTo(returnsTo ?? (isSamePage ? scrolled : 0));
  if (selection && (!control || selection.firstChild?.textContent !== earlierChoice)) reveal(selection);
  keepInEntry("isVisited", true);
  shownPath = path;
  MAIN.ariaBusy = "false";
}

history.scrollRestoration = "manual";
addEventListener("hashchange", ({ oldURL }) => {
  SCROLLED.set(new URL(oldURL).hash, scrollY);
  showPage();
});
for (const type of ["wheel", "pointerdown", "keydown"])
  addEventListener(type, () => stopScrolling(), { passive: true });
addEventListener("unhandledrejection", (event) => {
  if (!(event.reason instanceof LoadError)) return;
  event.preventDefault();
  MAIN.querySelector(".notice.stuck")?.remove();
  MAIN.prepend(el("p.notice.stuck", { role: "alert" }, `${event.reason.message} ${t("frame.reload.advice")}`));
});
followTheme(showPage);
showPage();
