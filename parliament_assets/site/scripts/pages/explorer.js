// The motion explorer: search as you type, with filters.
"use strict";

const NO_FILTERS = { q: "", period: "", topic: "", submitter: "", outcome: "", kind: "", texts: "" };

async function explorerPage(parameters) {
  const filters = { ...NO_FILTERS, ...parameters };
  const period = periodOf(filters.period);
  const [submitters] = await Promise.all([load("submitters"), loadSearch()]);
  filters.submitter = nameIn(ALL_YEARS, filters.submitter);
  const summary = el("p.summary", { role: "status" });
  const results = el("div.results");
  let latestSearch = 0;

  async function search() {
    const thisSearch = ++latestSearch;
    results.setAttribute("aria-busy", true);
    const waiting = setTimeout(() => thisSearch === latestSearch && fill(summary, "Loading the motions…"), 100);
    const terms = await termsOf(filters.q);
    const motions = await findMotions(terms, filters);
    const others = terms.filter((term) => !term.isParty);
    const isSigned = filters.submitter || others.length < terms.length;
    const gap = isSigned && submitterGap(await findMotions(others, { ...filters, submitter: "" }));
    clearTimeout(waiting);
    if (thisSearch !== latestSearch) return;
    fill(summary, searchSummary(motions, filters), terms.map(readingOf), gap);
    fill(results, searchResults(motions, terms));
    results.setAttribute("aria-busy", false);
  }
  const setter = (name) => (value) => {
    filters[name] = value;
    remember({ [name]: value });
    search();
  };
  const filter = (label, name, ...groups) =>
    select(label, filters[name], [["", [["", "All"]]], ...groups], setter(name));
  const names = (isParty) => submitters.filter((row) => row.is_party === isParty).map(({ key, name }) => [key, name]);
  const topics = sortedBy(chamber.topics, (topic) => folded(topic.name)).map((topic) => [topic.topic_id, topic.name]);
  const outcomes = ["Adopted", "Rejected", "Tied", "Undecided"].map((outcome) => [outcome.toLowerCase(), outcome]);
  const input = el("input.search", {
    type: "search",
    value: filters.q,
    "aria-label": "Search the motions",
    placeholder: "Dutch words, a party, a name or a number",
    autocomplete: "off",
    spellcheck: "false",
    oninput: () => setter("q")(input.value),
  });
  search();
  const content = [
    pageHead(
      "Find a motion",
      `Search the ${counted(chamber.countMotions, "vote")} on motions, amendments and bills by title, ` +
        `text, dossier, submitter or number.`,
    ),
    el(
      "div",
      { role: "search" },
      input,
      el(
        "div.filters",
        periodSelect(period, setter("period")),
        filter("Topic", "topic", ["", topics]),
        filter("Submitter", "submitter", ["Parties", names(true)], ["Members", names(false)]),
        filter("Outcome", "outcome", ["", outcomes]),
        filter("Kind", "kind", ["", [...KINDS]]),
        checkbox("Search the full texts too", filters.texts !== "off", (on) => setter("texts")(on ? "" : "off")),
      ),
    ),
    summary,
    results,
  ];
  return { title: "Motions", content };
}

function searchSummary(motions, { q, texts }) {
  if (!motions.length) {
    const wider = q && texts === "off" ? ", wider filters or the full texts" : " or wider filters";
    return [el("strong", "No vote matches."), ` The titles are in Dutch. Try fewer words${wider}.`];
  }
  const adopted = sum(motions, (motion) => Number(motion.is_adopted));
  return [el("strong", counted(motions.length, "vote")), `, of which ${whole(adopted)} passed. The latest come first.`];
}

/** Without it, a period for which the source lacks submitters would read as one in which a party submitted nothing. */
function submitterGap(motions) {
  const count = sum(motions, (motion) => Number(!motion.submitters.length));
  const share = `${whole(count)} of the ${counted(motions.length, "vote")} searched`;
  return count > 0 && ` The source lists no submitter for ${share}; type a name to find it in the titles.`;
}

function searchResults(motions, terms) {
  if (!motions.length) return null;
  const options = (motion) => ({
    title: highlighted(titleOf(motion), terms),
    remark: motion.dossier_title && dutch(highlighted(shortened(motion.dossier_title, 130), terms)),
  });
  return [motionList(motions, { first: 25, options }), csvButton("Motions", () => motions.map(motionRecord))];
}
