// @ts-check
// The motion explorer: search as you type, within a selection as `parliament votes` takes one.
"use strict";

const NO_FILTERS = Object.fromEntries(
  "q period topic submitter outcome kind dossier chapters advice roll-call for against texts"
    .split(" ")
    .map((key) => [key, ""]),
);
const PATIENCE_MS = 100;

async function explorerPage(parameters) {
  const [submitters, advice] = await Promise.all([load("submitters"), load("advice"), loadSearch()]);
  const choices = filterChoices(submitters, advice);
  const filters = filtersIn(parameters, choices);
  const summary = el("p.summary", { role: "status" });
  const results = el("div.results");
  let latestSearch = 0;

  async function search() {
    const thisSearch = ++latestSearch;
    results.setAttribute("aria-busy", true);
    const waiting = setTimeout(() => thisSearch === latestSearch && fill(summary, t("explorer.loading")), PATIENCE_MS);
    const answer = await answerTo({ ...filters }).finally(() => clearTimeout(waiting));
    if (thisSearch !== latestSearch) return;
    fill(summary, answer.summary);
    fill(results, answer.results());
    results.setAttribute("aria-busy", false);
  }
  // The controls stay in place, so that typing in one goes on while the results change.
  const setter = (name) => (value) => {
    filters[name] = value;
    remember({ [name]: value });
    search();
  };
  const filter = (name) =>
    select(
      t(`explorer.filter.${name}`),
      filters[name],
      [["", [["", t("explorer.all")]]], ...choices[name]],
      setter(name),
    );
  // On a phone the filters would push the results off the screen.
  const isFiltered = Object.keys(NO_FILTERS).some((name) => name !== "q" && filters[name]);
  const controls = el(
    "div",
    { role: "search" },
    searchBox(t("explorer.search"), t("explorer.placeholder"), filters.q, setter("q")),
    el(
      "details.narrowing",
      { open: isFiltered || matchMedia("(min-width: 641px)").matches },
      el("summary", t("explorer.filters")),
      el(
        "div.filters.of-explorer",
        periodSelect(periodOf(filters.period), setter("period")),
        ["topic", "submitter", "outcome", "kind", "advice", "roll-call"].map(filter),
        dossierField(filters.dossier, setter("dossier")),
        filters.chapters === "off" &&
          checkbox(t("explorer.chapters"), false, (isOn) => setter("chapters")(isOn ? "" : "off")),
        checkbox(t("explorer.texts"), filters.texts !== "off", (isOn) => setter("texts")(isOn ? "" : "off")),
      ),
      sidesField(filters, setter),
    ),
  );
  // With the motions at hand the page comes complete, so that Back returns to where the reader was.
  await Promise.race([search(), new Promise((resolve) => setTimeout(resolve, PATIENCE_MS))]);
  const head = pageHead(t("explorer.headline"), t("explorer.standfirst", { count: chamber.countMotions }));
  return { title: t("explorer.title"), content: [head, controls, summary, results] };
}

/** The groups of options of each closed list. */
function filterChoices(submitters, advice) {
  const names = (isParty) => submitters.filter((row) => row.is_party === isParty).map(({ key, name }) => [key, name]);
  const topics = sortedBy(chamber.topics, (topic) => folded(topic.name));
  const worded = (keys, wordsFor) => [["", keys.map((key) => [key, wordsFor(key)])]];
  return {
    topic: [["", topics.map((topic) => [topic.topic_id, topic.name])]],
    submitter: [
      [t("explorer.parties"), names(true)],
      [t("explorer.members"), names(false)],
    ],
    outcome: worded(["adopted", "rejected", "tied", "undecided"], (key) => t(`common.outcome.${key}`)),
    kind: worded(["motion", "amendment", "bill", "other"], kindName),
    advice: worded(distinct(["Ontraden", "Oordeel Kamer", ...advice.map((row) => row.advice)]), adviceName),
    "roll-call": worded(["on", "off"], (key) => t(`explorer.roll_call.${key}`)),
  };
}

/** The filters of an address, spelled as the controls have them. What nothing can meet is refused, not shown as none. */
function filtersIn(parameters, choices) {
  const filters = { ...NO_FILTERS, ...parameters };
  const offered = (name, text) =>
    choices[name].flatMap(([, options]) => options).find(([key]) => isSameName(key, text))?.[0];
  const refuse = (key, values) => {
    throw new NotFound(t(key, values));
  };
  for (const name of ["outcome", "kind", "advice", "roll-call"].filter((name) => filters[name])) {
    const values = { filter: t(`explorer.filter.${name}`), value: filters[name] };
    filters[name] = offered(name, filters[name]) ?? refuse("explorer.unknown_value", values);
  }
  for (const side of ["for", "against"]) {
    const known = (party) => partyNamed(party) ?? refuse("explorer.unknown_party", { party });
    filters[side] = distinct(namesIn(filters[side]).map((party) => nameIn(ALL_YEARS, known(party)))).join();
  }
  const submitter = nameIn(ALL_YEARS, partyNamed(filters.submitter) ?? filters.submitter);
  return { ...filters, submitter: offered("submitter", submitter) ?? submitter };
}

function dossierField(value, onChange) {
  const oninput = (event) => onChange(event.target.value);
  const attributes = { id: "dossier", type: "text", autocomplete: "off", spellcheck: "false", value, oninput };
  return el(
    "div.field",
    el("label", { for: attributes.id }, t("explorer.filter.dossier")),
    el("input", { ...attributes, placeholder: t("explorer.dossier_placeholder") }),
  );
}

/** The boxes take much room, so they start folded, and the line that unfolds them says which are ticked. */
function sidesField(filters, setter) {
  const ticked = el("strong");
  const showTicked = () => {
    const named = (side) => filters[side] && `${t(`explorer.filter.${side}`)}: ${inWords(namesIn(filters[side]))}.`;
    fill(ticked, spaced(named("for"), named("against")));
  };
  const choice = (side) =>
    partyChoice(t(`explorer.filter.${side}`), filters[side], (value) => {
      setter(side)(value);
      showTicked();
    });
  showTicked();
  return el(
    "details.sides",
    el("summary", t("explorer.sides"), " ", ticked),
    el("p.meta", t("explorer.sides_note")),
    ["for", "against"].map(choice),
  );
}

/** A box for each party, under its last name. The value lists those that are ticked, with commas. */
function partyChoice(legend, value, onChange) {
  const parties = sortedBy(distinct(chamber.parties.map(({ party }) => nameIn(ALL_YEARS, party))), folded);
  const chosen = new Set(namesIn(value));
  const box = (party) =>
    checkbox(distinct([party, ...namesOf(party).filter(partyNamed)]).join(" / "), chosen.has(party), (isOn) => {
      if (isOn) chosen.add(party);
      else chosen.delete(party);
      onChange([...chosen].join());
    });
  return el("fieldset", el("legend", legend), parties.map(box));
}

/** A failed load is the answer too, so that the next keystroke replaces it and tries again. */
async function answerTo(filters) {
  try {
    const terms = await termsOf(filters.q);
    const found = await findMotions(terms, filters);
    const remarks = [...terms.map(readingOf), ...selectionRemarks(found)].filter(Boolean);
    return {
      summary: [searchSummary(found.motions, filters), remarks.map((remark) => ` ${remark}`)],
      results: () => searchResults(found.motions, terms),
    };
  } catch (error) {
    if (!(error instanceof LoadError)) throw error;
    return { summary: [el("strong", t("explorer.failed")), " ", t("explorer.reload")], results: () => null };
  }
}

function searchSummary(motions, { q, texts, dossier }) {
  if (!motions.length) {
    const advice = q.trim() ? (texts === "off" ? "texts" : "words") : "filters";
    const hints = [t(`explorer.try.${advice}`), dossier.trim() && t("explorer.try.dossier")].filter(Boolean);
    return [el("strong", t("explorer.none")), " ", hints.join(" ")];
  }
  const votes = el("strong", t("common.votes", { count: motions.length }));
  const adopted = sum(motions, (motion) => Number(motion.is_adopted));
  return phrase("explorer.found", { count: motions.length, votes, adopted });
}

/** Without these, a period in which the source lacks submitters would read as one in which a party submitted nothing. */
function selectionRemarks({ leftOut, countMistakes }) {
  return [
    ...[...leftOut].map(([silence, count]) => t(`explorer.left_out.${silence}`, { count })),
    countMistakes && t("explorer.mistakes", { count: countMistakes }),
  ];
}

function searchResults(motions, terms) {
  if (!motions.length) return null;
  const options = (motion) => ({
    title: highlighted(titleOf(motion), terms),
    remark: motion.dossier_title && dutch(highlighted(shortened(motion.dossier_title, 130), terms)),
  });
  return [csvButton(t("explorer.title"), () => motions.map(motionRecord)), motionList(motions, { first: 25, options })];
}
