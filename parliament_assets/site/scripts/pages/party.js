// One party: its track, its allies, its topics, its members and its motions.
"use strict";

async function partyPage(parameters, typed = "") {
  const names = [...chamber.partyByName.keys()];
  const name = names.includes(typed) ? typed : names.find((known) => folded(known) === folded(typed));
  const party = chamber.partyByName.get(name);
  if (!party) throw new NotFound(`No party called “${typed}” voted in these years.`);
  const period = periodOf(parameters.period, { hasCabinets: false });
  const sections = await Promise.all([
    alliesSection(party, period),
    topicsSection(party),
    membersSection(party),
    submittedSection(party),
  ]);
  const [allies, topics, ...rest] = sections;
  const head = pageHead(name, partyStandfirst(party), party.name && party.name !== name ? dutch(party.name) : "Party");
  head.style.setProperty("--party", colourOf(name));
  head.classList.add("of-party");
  return { title: name, content: [head, trackSection(party), columns(allies, topics), rest] };
}

function partyStandfirst({ party, seats, count_votes, first_day, last_day }) {
  const held = seats == null ? "" : `, and held ${counted(seats, "seat")} at the last`;
  const record = `It cast ${counted(count_votes, "vote")} from ${longDay(first_day)} to ${longDay(last_day)}${held}.`;
  const verbs = {
    successor: { rename: "succeeded", merger: "was formed from", split: "split from" },
    predecessor: { rename: "continued as", merger: "merged into" },
  };
  const history = Object.entries(verbs).flatMap(([role, byKind]) => {
    const rows = chamber.lineage.filter((row) => row[role] === party && byKind[row.kind]);
    const other = role === "successor" ? "predecessor" : "successor";
    return [...groupedBy(rows, (row) => row.date).values()].map((group) => [
      ` It ${byKind[group[0].kind]} `,
      listed(group.map((row) => partyLink(row[other]))),
      ` on ${longDay(group[0].date)}.`,
    ]);
  });
  const counts = namesOf(party).length > 1 && " Its allies, topics, members and motions are counted under all its names.";
  return [record, history, counts];
}

function trackSection({ party }) {
  const track = trackOf(party);
  if (!track.positions.some((position) => position.party === party)) {
    const reason = `${party} has no place on the compass: it cast too few votes in any quarter that has one.`;
    return section("Its track", null, notice(reason));
  }
  return section(
    "Its track",
    null,
    columns(trackFigure(track), [axisFigure(track, "x"), axisFigure(track, "y")]),
    turningPoints(track),
    realMoves(track),
  );
}

async function alliesSection({ party }, period) {
  const pairs = ofParty(party, await agreementIn(period));
  const bar = (pair) => ({
    ...partyBar(pair.other_party, pair.count_alike, pair.count_votes),
    href: pairAddress(period, party, pair.other_party),
  });
  const chart = () =>
    sharesFigure({
      title: `How often each party voted like ${party} ${period.phrase}`,
      note: "Of the votes in which both took part. Choose a bar to see where they disagreed.",
      bars: pairs.map(bar),
      names: ["party", "alike", "votes"],
    });
  return section(
    "Its nearest allies",
    null,
    el(
      "div.filters",
      periodSelect(period, (key) => revisit({ period: key }), { hasCabinets: false }),
    ),
    pairs.length ? chart() : notice(`${party} shared no vote with another party ${period.phrase}.`),
  );
}

async function topicsSection({ party }) {
  const support = ofParty(party, await load("topic_support"));
  const bar = (row) => ({
    label: topicName(row.topic_id),
    count: row.count_for,
    total: row.count_votes,
    colour: colourOf(party),
    href: topicAddress(row.topic_id),
  });
  const chart = () =>
    sharesFigure({
      title: `How often ${party} voted for, by topic`,
      note: SUPPORT_NOTE,
      bars: support.map(bar),
      names: ["topic", "for", "votes"],
    });
  return section("Its support by topic", null, support.length ? chart() : notice("None of its votes has a topic."));
}

async function membersSection({ party }) {
  const members = ofParty(party, await load("member_records"));
  if (!members.length) return section("Its members", null, notice(`The source names no members of ${party}.`));
  const dissent = (member) => {
    if (!member.count_votes) return MISSING;
    const text = `${whole(member.count_rebellions)} of ${whole(member.count_votes)}`;
    return member.motions.length ? el("a", { href: changed({ member: member.mp_id }) }, text) : text;
  };
  const submitted = (member) =>
    member.count_submitted
      ? el(
          "a",
          { href: address("motions", { submitter: member.mp_id }) },
          `${whole(member.count_adopted)} of ${whole(member.count_submitted)}`,
        )
      : MISSING;
  const memberColumns = [
    { label: "Member", cell: (member) => member.mp_name ?? "Name unknown" },
    { label: "Dissent in recorded votes", cell: dissent, isNumber: true },
    { label: "Motions adopted", cell: submitted, isNumber: true },
    { label: "On record", cell: (member) => member.years, isNumber: true },
  ];
  const chosen = members.find((member) => member.mp_id === currentAddress().parameters.member);
  return section(
    "Its members",
    "Nearly all votes are recorded by party. Dissent counts only votes in a member’s own name, and not " +
      "those declared a mistake.",
    table(memberColumns, members, { limit: 12, label: `Members of ${party}` }),
    csvButton(`Members of ${party}`, () => members.map(({ motions, ...member }) => member)),
    chosen &&
      el(
        "div.selection",
        { "data-selection": true, tabindex: -1 },
        el("h3", `Where ${chosen.mp_name} voted against ${party}`),
        await numberedList(chosen.motions.map((n) => ({ n }))),
      ),
  );
}

async function submittedSection({ party }) {
  const { count_submitted: count, count_adopted: adopted } =
    ofParty(party, await load("party_success"))[0] ?? {};
  if (!count)
    return section(
      "Its motions",
      null,
      notice(`The source names no member of ${party} as the first submitter of a motion.`),
    );
  const latest = ofParty(party, await load("latest_submitted"));
  const all = el(
    "a",
    { href: address("motions", { submitter: party }) },
    "Search all that its members submitted or signed",
  );
  return section(
    "Its motions",
    `Where the source names submitters, its members were the first on ` +
      `${counted(count, "decided motion")}, of which ${whole(adopted)} (${percent(adopted / count)}) passed. The latest:`,
    await numberedList(latest),
    el("p.onward", all),
  );
}
