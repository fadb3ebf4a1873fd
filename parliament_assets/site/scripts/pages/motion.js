// @ts-check
// One motion: its text, the vote, the history of its request, and its relatives.
"use strict";

/** The address is #/motion/QUARTER/ID. The quarter only spares loading: an id, case number or paper alone works too. */
async function findMotion(path) {
  const name = folded(path.at(-1) ?? "");
  const isNamed = (motion) => [motion.motion_id, ...numbersOf(motion)].some((own) => own.toLowerCase() === name);
  for (const period of windowOf(path[0]) ? [quarterPeriod(path[0]), ALL_YEARS] : [ALL_YEARS]) {
    const motion = (await motionsIn(period)).findLast(isNamed);
    if (motion) return motion;
  }
  throw new NotFound(t("motion.unknown", { name: path.at(-1) ?? "" }));
}

async function motionPage(_, ...path) {
  const motion = await findMotion(path);
  const [details, { body }] = await Promise.all([motionRow("details", motion.n), motionRow("texts", motion.n)]);
  const [relatives, versions] = await Promise.all([relativesOf(motion, details), versionsList(motion, details)]);
  const recurrences = relatives.filter(({ isRecurrence }) => isRecurrence);
  const loose = relatives.filter(({ isRecurrence }) => !isRecurrence);
  const votes = partyVotes(motion, details);
  const day = el("a", { href: weekAddress(weekOfDay(motion.date)) }, longDay(motion.date));
  const head = pageHead(dutch(titleOf(motion)), null, [kindName(motion.kind), " · ", day]);
  head.classList.add("of-motion");
  head.classList.toggle("long", titleOf(motion).length > 180);
  const content = [
    head,
    el(
      "div.with-aside",
      el("div", verdict(motion, details, votes), versions, motionText(body)),
      el("div.reading", motionFacts(motion, details)),
    ),
    section(
      t("motion.vote.heading"),
      t(details.is_roll_call ? "motion.vote.roll_call" : "motion.vote.show_of_hands"),
      votes.length
        ? columns(seatsFigure(motion, votes), splitFigure(motion, details, votes))
        : notice(t("motion.vote.no_parties")),
      voteFootnotes(details, votes),
    ),
    historySection(motion, recurrences),
    relativesSection(motion, loose, recurrences.length > 0),
  ];
  return { title: shortened(titleOf(motion), 80), content };
}

function verdict(motion, { seats_absent }, votes) {
  const isUnnamed = motion.is_adopted == null && motion.outcome && motion.outcome !== "gestaakt";
  const outcome = [el("strong", outcomeName(motion)), isUnnamed && [" (", dutch(motion.outcome), ")"]];
  const absent = seats_absent && motion.mismatch !== "count" && t("motion.absent", { count: seats_absent });
  const tally = phrase("motion.verdict", { outcome, count: motion.count_for, against: motion.count_against });
  const named = ({ party, seats_for, seats_against, is_mistake }) => {
    if (is_mistake) return t("motion.by_mistake", { party });
    return seats_for && seats_against ? t("week.most", { party }) : party;
  };
  const side = (vote) => {
    const parties = votes.filter((row) => row.vote === vote).map(named);
    return parties.length > 0 && el("p.side", el("strong", t(`week.side.${vote}`)), ` ${parties.join(", ")}.`);
  };
  return el(
    "div.verdict",
    el("p", hasTally(motion) ? spaced(tally, absent) : [outcome, "."]),
    tallyBar(motion),
    ["voor", "tegen"].map(side),
    motion.mismatch && notice(tallyCaveat(motion)),
  );
}

function motionText(body) {
  if (!body) return notice(t("motion.no_text"));
  const text = el("div.motion-text", { lang: "nl" });
  const lines = body.split("\n").filter(Boolean);
  return [
    text,
    showMore(text, lines, (some) => some.map((line) => el("p", line)), lines.length > 24 ? 16 : 24, Infinity),
  ];
}

function motionFacts(motion, { url, dossier, case_type, cabinet_advice }) {
  const submitter = ([name, party, id]) =>
    el("span.line", (name ?? id) && memberLink(id, name), " ", party && partyLink(party));
  const dossierText = [dossier, motion.dossier_title && shortened(motion.dossier_title, 200)]
    .filter(Boolean)
    .join(": ");
  const dossierAddress = address("motions", dossier ? { dossier, chapters: "off" } : { dossier: motion.dossier_title });
  const isOfficial = !IS_FICTIONAL && /^https?:\/\//i.test(url);
  const facts = {
    submitters: motion.submitters.length ? motion.submitters.map(submitter) : t("motion.not_given"),
    dossier: dossierText ? el("a", { href: dossierAddress, lang: "nl" }, dossierText) : t("motion.not_given"),
    advice: cabinet_advice && adviceName(cabinet_advice),
    topic: motion.topic_id != null && topicLink(motion.topic_id),
    numbers: [case_type, ...numbersOf(motion)].filter(Boolean).join(" · "),
    source: isOfficial && el("a.official", { href: url, rel: "noopener noreferrer" }, t("motion.official_page")),
  };
  return el(
    "dl.facts",
    Object.entries(facts)
      .filter(([, value]) => value)
      .map(([name, value]) => [el("dt", t(`motion.facts.${name}`)), el("dd", value)]),
  );
}

function voteFootnotes({ is_roll_call, is_on_presidium, recorded }, votes) {
  const members = recorded.map(([name, party, vote, isMistake, id]) => ({ name, party, vote, isMistake, id }));
  const link = ({ id, name }) => memberLink(id, name ?? t("party.members.unnamed"));
  const partyVote = (party) => votes.find((row) => row.party === party)?.vote;
  const apart = members.filter(({ party, vote }) => vote in OTHER_SIDE && OTHER_SIDE[vote] === partyVote(party));
  const mistaken = votes.filter((vote) => vote.is_mistake).map(({ party }) => partyLink(party));
  const choice = ({ vote, isMistake }) =>
    isMistake ? t("motion.vote.by_mistake", { vote: voteName(vote) }) : voteName(vote);
  const memberColumns = [
    { label: columnName("member"), cell: link },
    { label: columnName("party"), cell: (member) => partyLink(member.party) },
    { label: columnName("vote"), cell: choice },
  ];
  const roll = () =>
    table(
      memberColumns,
      sortedBy(members, (member) => member.party ?? ""),
      { label: t("motion.vote.members") },
    );
  const dissenters = apart.map((member) => [link(member), ` (${member.party}, ${choice(member)})`]);
  return [
    apart.length > 0 &&
      notice(
        spaced(
          phrase("motion.vote.apart", { members: listed(dissenters) }),
          is_on_presidium && t("mentions.presidium"),
        ),
      ),
    mistaken.length > 0 &&
      notice(phrase("motion.vote.mistaken", { count: mistaken.length, parties: listed(mistaken) })),
    is_roll_call && members.length > 0 && disclosure("members", t("motion.vote.members"), roll),
  ];
}
