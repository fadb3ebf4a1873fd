// One motion: its text, the vote, and its relatives.
"use strict";

/** The address is #/motion/QUARTER/ID. The quarter only spares loading: an id, case number or paper alone works too. */
async function findMotion(path) {
  const name = folded(path.at(-1) ?? "");
  const isNamed = (motion) =>
    [motion.motion_id, ...numbersOf(motion)].some((own) => own.toLowerCase() === name);
  for (const period of windowOf(path[0]) ? [quarterPeriod(path[0]), ALL_YEARS] : [ALL_YEARS]) {
    const motion = (await motionsIn(period)).findLast(isNamed);
    if (motion) return motion;
  }
  throw new NotFound(`No vote is known as “${path.at(-1) ?? ""}”.`);
}

async function motionPage(_, ...path) {
  const motion = await findMotion(path);
  const [details, { body }] = await Promise.all([motionRow("details", motion.n), motionRow("texts", motion.n)]);
  const votes = partyVotes(motion, details);
  const kicker = [KINDS.get(motion.kind) ?? "Vote", longDay(motion.date)].join(" · ");
  const head = pageHead(dutch(titleOf(motion)), null, kicker);
  head.classList.add("of-motion");
  head.classList.toggle("long", titleOf(motion).length > 180);
  const content = [
    head,
    el(
      "div.with-aside",
      el("div", verdict(motion, details), motionText(body)),
      el("aside.reading", motionFacts(motion, details)),
    ),
    section(
      "The vote",
      details.is_roll_call
        ? "A roll call: each member’s vote was recorded."
        : "A show of hands: votes were recorded by party.",
      votes.length
        ? columns(seatsFigure(motion, votes), splitFigure(motion, details, votes))
        : notice("The source names no party in this vote."),
      voteFootnotes(details, votes),
    ),
    await relativesSection(motion, details),
  ];
  return { title: shortened(titleOf(motion), 80), content };
}

function verdict(motion, { seats_absent }) {
  const declared = outcomeOf(motion) === "Undecided" && motion.outcome ? [" (", dutch(motion.outcome), ")"] : null;
  const absent = seats_absent && motion.mismatch !== "count" ? `; ${whole(seats_absent)} did not vote` : "";
  const tally = `, with ${counted(motion.count_for, "seat")} for and ${whole(motion.count_against)} against${absent}.`;
  return el(
    "div.verdict",
    el("p", el("strong", outcomeOf(motion)), declared, hasTally(motion) ? tally : "."),
    tallyBar(motion),
    motion.mismatch && notice(tallyCaveat(motion)),
  );
}

function motionText(body) {
  if (!body) return notice("Only the title of this vote is known here: there is no text to show.");
  const text = el("div.motion-text", { lang: "nl" });
  const lines = body.split("\n").filter(Boolean);
  return [
    text,
    showMore(text, lines, (some) => some.map((line) => el("p", line)), lines.length > 24 ? 16 : 24, Infinity),
  ];
}

function motionFacts(motion, { url, dossier, case_type, cabinet_advice }) {
  const submitter = ([name, party, id]) =>
    el(
      "span.line",
      name && el("a", { href: address("motions", { submitter: id ?? name }) }, name),
      " ",
      party && partyLink(party),
    );
  const dossierText = [dossier, motion.dossier_title && shortened(motion.dossier_title, 200)]
    .filter(Boolean)
    .join(": ");
  const dossierLink = el(
    "a",
    { href: address("motions", { q: dossier ? `${dossier}-` : motion.dossier_title }), lang: "nl" },
    dossierText,
  );
  const isOfficial = !IS_FICTIONAL && /^https?:\/\//i.test(url);
  const facts = [
    ["Submitted by", motion.submitters.length ? motion.submitters.map(submitter) : "Not listed by the source"],
    ["Dossier", dossierText ? dossierLink : "Not given by the source"],
    ["The cabinet’s advice", cabinet_advice && dutch(cabinet_advice)],
    ["Topic", motion.topic_id != null && topicLink(motion.topic_id)],
    ["Filed as", [case_type, ...numbersOf(motion)].filter(Boolean).join(" · ")],
    ["Source", isOfficial && el("a.official", { href: url, rel: "noopener noreferrer" }, "The official page")],
  ];
  return el(
    "dl.facts",
    facts.filter(([, value]) => value).map(([term, value]) => [el("dt", term), el("dd", value)]),
  );
}

function voteFootnotes({ is_roll_call, recorded }, votes) {
  const sides = new Map([
    ["voor", "for"],
    ["tegen", "against"],
    ["afwezig", "absent"],
  ]);
  const members = recorded.map(([name, party, vote, isMistake]) => ({
    isMistake,
    name: name ?? "Name unknown",
    party,
    vote: sides.get(vote),
  }));
  const partyVote = (party) => votes.find((row) => row.party === party)?.vote;
  const apart = members.filter(({ party, vote }) => [vote, partyVote(party)].sort().join() === "against,for");
  const mistaken = votes.filter((vote) => vote.is_mistake).map(({ party }) => partyLink(party));
  const choice = ({ vote, isMistake }) => `${vote}${isMistake ? ", later declared a mistake" : ""}`;
  const memberColumns = [
    { label: "Member", cell: (member) => member.name },
    { label: "Party", cell: (member) => partyLink(member.party) },
    { label: "Vote", cell: choice },
  ];
  const roll = () =>
    table(
      memberColumns,
      sortedBy(members, (member) => member.party ?? ""),
      { label: "Each member’s vote" },
    );
  return [
    apart.length > 0 &&
      notice(
        "Voted otherwise than their party: ",
        listed(apart.map((member) => `${member.name} (${member.party}, ${choice(member)})`)),
        ".",
      ),
    mistaken.length > 0 && notice(listed(mistaken), " said afterwards that the vote was a mistake. It stands as cast."),
    is_roll_call && members.length > 0 && disclosure("members", "Each member’s vote", roll),
  ];
}
