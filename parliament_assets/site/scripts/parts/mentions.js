// How parties, topics and motions are named and linked in running text and in lists.
"use strict";

const KINDS = new Map([
  ["motion", "Motion"],
  ["amendment", "Amendment"],
  ["bill", "Bill"],
  ["other", "Other vote"],
]);

const partyAddress = (party) => address(["party", party]);
const motionAddress = (motion) => address(["motion", motion.window_id, motion.motion_id]);
const compassAddress = (id) => address("compass", { quarter: id });
const topicAddress = (id) => address("topics", { topic: id });

const dutch = (...text) => el("span", { lang: "nl" }, text);
const quarterLink = (id) => el("a.unbroken", { href: compassAddress(id) }, quarterName(id));
const topicName = (id) => chamber.topicById.get(id)?.name ?? `Topic ${id}`;
const topicLink = (id) => el("a", { href: topicAddress(id), lang: "nl" }, topicName(id));
const titleOf = (motion) => motion.title || "Stemming zonder titel";
const partiesNumbered = (numbers) => numbers.map((number) => chamber.parties[number].party);

/** A party that never voted in the built quarters has no page. */
function partyLink(party) {
  if (!chamber.partyByName.has(party)) return party ?? MISSING;
  const swatch = el("span.swatch", { style: `background:${colourOf(party)}` });
  return el("a.party", { href: partyAddress(party) }, swatch, party);
}

function outcomeOf(motion) {
  if (motion.is_adopted != null) return motion.is_adopted ? "Adopted" : "Rejected";
  return motion.outcome === "gestaakt" ? "Tied" : "Undecided";
}

const hasTally = (motion) => motion.seats_for + motion.seats_against > 0;
const tallyOf = (motion) => (hasTally(motion) ? `${whole(motion.seats_for)}–${whole(motion.seats_against)}` : "");

function tallyBar(motion) {
  if (!hasTally(motion)) return null;
  const part = (side, seats) => el(`span.${side}`, { style: `flex-grow:${seats ?? 0}` });
  return el(
    "span.tally",
    { "aria-hidden": "true" },
    part("for", motion.seats_for),
    part("against", motion.seats_against),
  );
}

/** One motion in a list. `remark` is a line below it, and `title` replaces its plain title. */
function motionItem(motion, { remark, title = titleOf(motion) } = {}) {
  const facts = [
    longDay(motion.date),
    KINDS.get(motion.kind),
    motion.submitters[0]?.[1],
    motion.paper ?? motion.case_number,
  ];
  return el(
    "li.motion",
    el(
      "div",
      el("p.meta", facts.filter(Boolean).join(" · ")),
      el("a.title", { href: motionAddress(motion), lang: "nl" }, title),
      remark && el("p.remark", remark),
    ),
    el("p.result", el("span", el("strong", outcomeOf(motion)), " ", tallyOf(motion)), tallyBar(motion)),
  );
}

/** `options(motion)` gives those of motionItem. */
function motionList(motions, { first = 10, options = () => ({}) } = {}) {
  const list = el("ol.motions");
  const render = (some) => some.map((motion) => motionItem(motion, options(motion)));
  return el("div", list, showMore(list, motions, render, first, 30));
}

/** The same for rows that have a motion's number `n`: only the motions that are shown get loaded. */
async function numberedList(rows, { first = 5, remark = () => null } = {}) {
  const list = el("ol.motions");
  const items = async (some) => {
    const motions = await motionsNumbered(some.map((row) => row.n));
    return motions.map((motion, index) => motionItem(motion, { remark: remark(some[index], motion) }));
  };
  await motionsNumbered(rows.slice(0, first).map((row) => row.n));
  return el("div", list, showMore(list, rows, items, first, 10));
}

function motionRecord(motion) {
  const { date, case_number, paper, kind, title, outcome, seats_for, seats_against, motion_id } = motion;
  const submitters = motion.submitters.map(([name]) => name).join("; ");
  const [parties_for, parties_against] = [motion.parties_for, motion.parties_against].map((numbers) =>
    partiesNumbered(numbers).join("; "),
  );
  const about = { date, case_number, paper, kind, title, submitters };
  return { ...about, outcome, seats_for, seats_against, parties_for, parties_against, motion_id };
}

function csvButton(title, rows) {
  return el("div.tools", el("button", { onclick: () => saveCsv(title, rows) }, "Save CSV"));
}
