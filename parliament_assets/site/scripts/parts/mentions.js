// @ts-check
// How parties, members, topics and motions are named and linked in running text and in lists.
"use strict";

const partyAddress = (party) => address(["party", party]);
const motionAddress = (motion) => address(["motion", motion.window_id, motion.motion_id]);
const memberAddress = (id) => address(["member", id]);
const weekAddress = (week) => address(["week", week]);
const compassAddress = (id) => address("compass", { quarter: id });
const topicAddress = (id) => address("topics", { topic: id });

const dutch = (...text) => el("span", { lang: "nl" }, text);
const topicName = (id) => chamber.topicById.get(id)?.name ?? t("mentions.topic", { number: String(id) });
const topicLink = (id) => el("a", { href: topicAddress(id), lang: "nl" }, topicName(id));
const titleOf = (motion) => motion.title || t("mentions.untitled");
const numbersOf = (motion) => [motion.paper, motion.case_number, ...motion.other_numbers].filter(Boolean);
const partiesNumbered = (numbers) => numbers.map((number) => chamber.parties[number].party);

/** A party that never voted in the built quarters has no page. */
function partyLink(party) {
  if (!chamber.partyByName.has(party)) return party ?? MISSING;
  const swatch = el("span.swatch", { style: `background:${colourOf(party)}` });
  return el("a.party", { href: partyAddress(party) }, swatch, party);
}

/** A name as a link to the member's page; plain where the source gives no id. */
function memberLink(id, name) {
  return id ? el("a", { href: memberAddress(id) }, name ?? id) : (name ?? MISSING);
}

/** "Name (party)", linked. */
const memberOfParty = (id, name, party) => el("span", memberLink(id, name), party && ` (${party})`);

const hasTally = (motion) => motion.count_for != null;
const score = (pro, contra) => `${whole(pro)}–${whole(contra)}`;
const MARKS = { count: "†", outcome: "*" };

/** The count that the Kamer declared, else that of the vote rows; marked if `tallyCaveat` has something to say. */
const tallyOf = (motion) =>
  hasTally(motion) ? score(motion.count_for, motion.count_against) + (MARKS[motion.mismatch] ?? "") : "";

function tallyCaveat({ mismatch, count_for, count_against, seats_for, seats_against }) {
  if (mismatch === "outcome") return t("mentions.outcome_mismatch");
  const [declared, recorded] = [score(count_for, count_against), score(seats_for, seats_against)];
  return mismatch && t("mentions.count_mismatch", { declared, recorded });
}

/** Why a vote against a party's line may be no rebellion. */
const doubtsOnDissent = (dissent, motion) => [
  dissent.is_on_presidium && t("mentions.presidium"),
  motion.mismatch === "count" && t("mentions.check_dissent"),
];

function tallyBar(motion) {
  if (!hasTally(motion)) return null;
  const part = (side, seats) => el(`span.${side}`, { style: `flex-grow:${seats ?? 0}` });
  return el(
    "span.tally",
    { "aria-hidden": "true" },
    part("for", motion.count_for),
    part("against", motion.count_against),
  );
}

/** One motion in a list. `remark` is a line below it, and `title` replaces its plain title. */
function motionItem(motion, { remark = null, title = titleOf(motion) } = {}) {
  const [name, party, id] = motion.submitters[0] ?? [];
  const number = motion.paper ?? motion.case_number;
  const facts = [
    longDay(motion.date),
    motion.kind && kindName(motion.kind),
    name ? memberOfParty(id, name, party) : party,
    number && el("span.unbroken", number),
  ];
  return el(
    "li.motion",
    el(
      "div",
      el(
        "p.meta",
        facts.filter(Boolean).map((fact, at) => [at > 0 && " · ", fact]),
      ),
      el("a.title", { href: motionAddress(motion), lang: "nl" }, title),
      remark && el("p.remark", remark),
      motion.mismatch && el("p.remark", `${MARKS[motion.mismatch]} ${tallyCaveat(motion)}`),
    ),
    el("p.result", el("span", el("strong", outcomeName(motion)), " ", tallyOf(motion)), tallyBar(motion)),
  );
}

/** `options(motion)` gives those of motionItem. */
function motionList(motions, { first = 10, options = (_motion) => ({}) } = {}) {
  const list = el("ol.motions");
  const render = (some) => some.map((motion) => motionItem(motion, options(motion)));
  return el("div", list, showMore(list, motions, render, first, 30));
}

/** The same for rows that have a motion's number `n`: only the motions that are shown get loaded. */
async function numberedList(rows, { first = 5, remark = (_row, _motion) => null } = {}) {
  const list = el("ol.motions");
  const items = async (some) => {
    const motions = await motionsNumbered(some.map((row) => row.n));
    return motions.map((motion, index) => motionItem(motion, { remark: remark(some[index], motion) }));
  };
  await motionsNumbered(rows.slice(0, first).map((row) => row.n));
  return el("div", list, showMore(list, rows, items, first, 10));
}

/** A motion as a row of a CSV file. In English its values are the warehouse's, for programs. */
function motionRecord(motion) {
  const named = (numbers) => partiesNumbered(numbers).join("; ");
  return {
    date: motion.date,
    case_number: motion.case_number,
    paper: motion.paper,
    kind: LANGUAGE === "en" ? motion.kind : motion.kind && kindName(motion.kind),
    title: motion.title,
    submitters: motion.submitters.map(([name]) => name).join("; "),
    outcome: motion.outcome,
    seats_for: motion.seats_for,
    seats_against: motion.seats_against,
    parties_for: named(motion.parties_for),
    parties_against: named(motion.parties_against),
    motion_id: motion.motion_id,
    count_for: motion.count_for,
    count_against: motion.count_against,
    caveat: tallyCaveat(motion),
    dossier: motion.dossier,
    cabinet_advice: motion.cabinet_advice,
    is_roll_call: motion.is_roll_call,
    parties_mistaken: named(motion.parties_mistaken),
  };
}

function csvButton(title, rows) {
  return el("div.tools", el("button", { onclick: () => saveCsv(title, rows) }, t("figure.save_csv")));
}
