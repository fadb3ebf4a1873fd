// Shows the page that the address names: #/section/argument?parameter=value.
"use strict";

const MAIN = document.querySelector("main");
const SCROLLED = new Map();
// Each takes (parameters, ...arguments) and returns { title, content }. The first word is its place in the menu.
const ROUTES = new Map([
  ["compass", ["compass", compassPage]],
  ["parties", ["parties", partiesPage]],
  ["party", ["parties", partyPage]],
  ["members", ["members", membersPage]],
  ["member", ["members", memberPage]],
  ["week", ["week", weekPage]],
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

class NotFound extends Error {}

/** address(["party", "SP"], { period: "2024" }). Empty parameters are left out, and the reader's `lang` is kept. */
function address(path, parameters = {}) {
  const all = Object.entries({ lang: addressParameters().lang, ...parameters });
  const query = new URLSearchParams(all.filter(([, value]) => value != null && value !== ""));
  return `#/${[path].flat().map(encodeURIComponent).join("/")}${query.toString() && `?${query}`}`;
}

const addressParameters = () => Object.fromEntries(new URLSearchParams(location.hash.match(/\?.*/)?.[0]));

function currentAddress() {
  const path = location.hash.slice(1).split("?")[0].split("/").filter(Boolean).map(decodeURIComponent);
  return { path: path.length ? path : ["compass"], parameters: addressParameters() };
}

/** This address, with some parameters changed. */
function changed(changes) {
  const { path, parameters } = currentAddress();
  return address(path, { ...parameters, ...changes });
}

/** Shows the page again under other parameters. */
const revisit = (changes) => (location.hash = changed(changes));

/** Records parameters that the page has already applied itself. */
const remember = (changes) => history.replaceState(history.state, "", changed(changes));

async function pageAtAddress() {
  const problem = (title, ...advice) => ({ title, content: [pageHead(title), notice(...advice)] });
  try {
    if (!chamber.span) await loadChamber();
    const {
      path: [name, ...rest],
      parameters,
    } = currentAddress();
    if (!ROUTES.has(name)) throw new NotFound("There is no page at this address.");
    const [section, page] = ROUTES.get(name);
    if (!chamber.countMotions) return problem("No votes yet", "No vote is on record in the quarters that were built.");
    return { section, ...(await page(parameters, ...rest)) };
  } catch (error) {
    if (error instanceof LoadError)
      return problem("Reload this page", `${error.message} The site may have been updated.`);
    if (!(error instanceof NotFound || error instanceof URIError)) throw error;
    const reason = error instanceof NotFound ? error.message : "This address is damaged.";
    return problem("Not found", `${reason} `, el("a", { href: address("motions") }, "Search the motions"), ".");
  }
}

async function showPage() {
  const visit = ++latestVisit;
  MAIN.setAttribute("aria-busy", true);
  useLanguage(addressParameters().lang);
  const { title, section, content } = await pageAtAddress();
  await WINDOW_LOADED;
  if (visit !== latestVisit) return;

  const path = location.hash.split("?")[0];
  const [isSamePage, focused, scrolled] = [path === shownPath, document.activeElement.id, scrollY];
  fill(MAIN, content);
  document.title = `${title} | The Voting Compass${IS_FICTIONAL ? " (fictional data)" : ""}`;
  for (const link of document.querySelectorAll(".masthead nav a")) {
    link.setAttribute("aria-current", link.hash === `#/${section}` && "page");
  }
  const control = isSamePage && document.getElementById(focused);
  const selection = !control && !history.state && MAIN.querySelector("[data-selection]");
  if (shownPath !== null) (control || selection || MAIN).focus({ preventScroll: true });
  scrollTo(0, history.state ? (SCROLLED.get(location.hash) ?? 0) : isSamePage ? scrolled : 0);
  if (selection) selection.scrollIntoView({ block: "nearest" });
  // An entry that has a state was reached by Back or Forward, and returns to where the reader was.
  history.replaceState("visited", "");
  shownPath = path;
  MAIN.setAttribute("aria-busy", false);
}

history.scrollRestoration = "manual";
addEventListener("hashchange", ({ oldURL }) => {
  SCROLLED.set(new URL(oldURL).hash, scrollY);
  showPage();
});
addEventListener("unhandledrejection", (event) => {
  if (!(event.reason instanceof LoadError)) return;
  event.preventDefault();
  MAIN.prepend(el("p.notice.stuck", { role: "alert" }, `${event.reason.message} Reload the page.`));
});
document.getElementById("skip").addEventListener("click", () => MAIN.focus());
showPage();
