// @ts-check
// Changed votes on the same request, with both requests side by side.
"use strict";

const OTHER_SIDE = { voor: "tegen", tegen: "voor" };

/** As in `parliament reversals`, a party's own are those that it made under any of its names. */
function reversalsOf(party, pairs) {
  const isOwn = (turn) => [turn.party, turn.earlier_party].every((name) => namesOf(party).includes(name));
  return pairs.map((pair) => ({ ...pair, turns: pair.turns.filter(isOwn) })).filter((pair) => pair.turns.length);
}

const countReversals = (pairs) => sum(pairs, (pair) => pair.turns.length);

/** One of the two votes. `voters` are { party, vote, isGoverning }. */
function reversalSide(motion, voters) {
  const mention = ({ party, isGoverning }) => [
    partyLink(party),
    isGoverning != null && ` (${t(isGoverning ? "reversals.governing" : "reversals.not_governing")})`,
  ];
  const once = [...new Map(voters.map((voter) => [`${voter.vote} ${voter.party}`, voter])).values()];
  const sides = [...groupedBy(once, (voter) => voter.vote)].map(([vote, group]) =>
    el("p.side", el(`strong.${vote}`, `${capital(voteName(vote))}: `), listed(group.map(mention))),
  );
  const facts = [
    motion.submitter && t("reversals.submitted_by", { party: motion.submitter }),
    motion.paper ?? motion.case_number,
    outcomeName(motion),
    !motion.is_quoted && t("reversals.from_title"),
  ];
  return el(
    "div",
    el(
      "p.meta",
      el("a", { href: motionAddress(motion) }, longDay(motion.date)),
      ` · ${facts.filter(Boolean).join(" · ")}`,
    ),
    el("blockquote", { lang: "nl" }, motion.request),
    sides,
  );
}

function reversalItem({ earlier, later, turns }) {
  const headline = [...groupedBy(turns, (turn) => turn.vote)].map(([vote, group]) => {
    const parties = inWords(distinct(group.map((turn) => turn.party)));
    return el("span.line", t(`reversals.now.${vote}`, { parties }));
  });
  // Where all were in opposition both times, that says nothing.
  const hasGoverned = turns.some((turn) => turn.was_governing || turn.is_governing);
  const role = (isGoverning) => (hasGoverned ? isGoverning : null);
  const before = turns.map((turn) => ({
    party: turn.earlier_party,
    vote: OTHER_SIDE[turn.vote],
    isGoverning: role(turn.was_governing),
  }));
  const after = turns.map((turn) => ({
    party: turn.party,
    vote: turn.vote,
    isGoverning: role(turn.is_governing),
  }));
  return el("li.reversal", el("h3", headline), reversalSide(earlier, before), reversalSide(later, after));
}

function reversalRows({ earlier, later, turns }) {
  return turns.map((turn) => ({
    party: turn.party,
    date: later.date,
    vote: voteName(turn.vote),
    is_governing: turn.is_governing,
    request: later.request,
    case_number: later.case_number,
    motion_id: later.motion_id,
    earlier_party: turn.earlier_party,
    earlier_date: earlier.date,
    earlier_vote: voteName(OTHER_SIDE[turn.vote]),
    was_governing: turn.was_governing,
    earlier_request: earlier.request,
    earlier_case_number: earlier.case_number,
    earlier_id: earlier.motion_id,
  }));
}

/** Rows of `reversals`, with what a reader should know before quoting one. */
function reversalList(title, pairs) {
  if (!pairs.length) return notice(t("reversals.none"));
  const list = el("ol.reversals");
  return [
    el("p.caveat", t("reversals.caveat")),
    list,
    showMore(list, pairs, (some) => some.map(reversalItem), 3, 10),
    csvButton(title, () => pairs.flatMap(reversalRows)),
  ];
}
