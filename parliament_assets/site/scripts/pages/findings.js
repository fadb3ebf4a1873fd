// @ts-check
// Findings: polarization, structural shifts, close votes, cohesion and alliances.
"use strict";

async function findingsPage(parameters) {
  const period = periodOf(parameters.period, { hasCabinets: false });
  const [polarization, alignments, closest, alliances, cohesion, rebels] = await loadAll(
    "polarization",
    "alignments",
    "closest_votes",
    "alliances",
    "cohesion",
    "rebels",
  );
  const within = (rows) => renamedIn(period, during(period, rows));
  const content = [
    pageHead(
      "What stands out",
      "How divided the chamber is, when its pattern broke, which votes were closest, and who joined up.",
    ),
    polarizationSection(polarization),
    shiftsSection(alignments),
    el(
      "div.filters.divider",
      periodSelect(period, (key) => revisit({ period: key }), { hasCabinets: false }),
    ),
    await closestSection(during(period, closest), period),
    columns(cohesionSection(within(cohesion), period), rebelsSection(within(rebels), period)),
    columns(...(await Promise.all(ALLIANCE_KINDS.map((kind) => alliancesSection(kind, alliances))))),
  ];
  return { title: "Findings", content };
}

async function rankedVotes(title, rows, remark, extra) {
  const top = rows.slice(0, 25);
  const records = async () =>
    (await motionsNumbered(top.map((row) => row.n))).map((motion, index) => ({
      ...motionRecord(motion),
      ...extra(top[index]),
    }));
  return top.length ? [await numberedList(top, { remark }), csvButton(title, records)] : notice("There are none.");
}

async function closestSection(rows, period) {
  const heading = `The most controversial votes ${period.phrase}`;
  const remark = ({ margin }) => (margin ? `A margin of ${counted(margin, "seat")}.` : "As many seats for as against.");
  const list = await rankedVotes(heading, rows, remark, ({ controversy }) => ({ controversy }));
  return section(heading, "Those with the smallest margin in seats.", list);
}

function cohesionSection(rows, period) {
  const heading = `Party cohesion ${period.phrase}`;
  const parties = totalled(rows, (row) => row.party, ["count_votes", "count_split", "rice_sum"]);
  if (!parties.length)
    return section(heading, null, notice("No roll call was held, and only a roll call shows how each member voted."));
  const byRice = sortedBy(parties, (row) => row.rice_sum / row.count_votes);
  const ranked = sortedBy(byRice, (row) => -Math.min(row.count_votes, MIN_VOTES)).map(
    ({ party, count_votes, count_split, rice_sum }) => ({
      party,
      roll_calls: count_votes,
      split: count_split,
      rice: rice_sum / count_votes,
    }),
  );
  const cohesionColumns = [
    { label: "Party", cell: (row) => partyLink(row.party) },
    {
      label: "Roll calls in which it split",
      cell: (row) => `${whole(row.split)} of ${whole(row.roll_calls)}`,
      isNumber: true,
    },
    {
      label: "Rice index",
      cell: (row) => (row.roll_calls < MIN_VOTES ? MISSING : decimal(row.rice, 3)),
      isNumber: true,
    },
  ];
  return section(
    heading,
    "Only roll calls count, and they are rare. The Rice index is 1 for a party that is always united, " +
      `and 0 for one that is always halved. It takes ${MIN_VOTES} roll calls to be ranked.`,
    table(cohesionColumns, ranked, { limit: 10, label: heading }),
    csvButton(heading, () => ranked),
  );
}

const onPolicy = (row) => row.count_rebellions - row.count_on_presidium;

function rebelsSection(rows, period) {
  const heading = `Rebels ${period.phrase}`;
  const counts = ["count_votes", "count_rebellions", "count_mistakes", "count_on_presidium", "count_days"];
  const members = totalled(rows, (row) => `${row.mp_id} ${row.party}`, counts);
  const rebels = members
    .filter((row) => row.count_rebellions)
    .sort((a, b) => b.count_days - a.count_days || onPolicy(b) - onPolicy(a));
  const mistakes = sum(members, (row) => row.count_mistakes);
  if (!rebels.length) return section(heading, null, notice("No member is on record as voting against their party."));
  const name = ({ party, mp_id, mp_name }) =>
    el("a", { href: address(["party", party], { member: mp_id }) }, mp_name ?? "Name unknown");
  const rebelColumns = [
    { label: "Member", cell: name },
    { label: "Party", cell: (row) => partyLink(row.party) },
    {
      label: "Against the party",
      cell: (row) => `${whole(row.count_rebellions)} of ${whole(row.count_votes)}${row.count_on_presidium ? "*" : ""}`,
      isNumber: true,
    },
  ];
  return section(
    heading,
    [
      "Members who left their party’s line in votes that were recorded in their own name, by the number of days.",
      rebels.some((row) => row.count_on_presidium) &&
        " *Votes on the Presidium’s own business, on which the Speaker votes as its chair, do not count for the rank.",
      mistakes > 0 && ` Left out as a declared mistake: ${counted(mistakes, "vote")}.`,
    ],
    table(rebelColumns, rebels, { limit: 10, label: heading }),
    csvButton(heading, () => rebels.map(({ window_id, ...row }) => row)),
  );
}

const ALLIANCE_KINDS = [
  {
    kind: "flanks",
    heading: "Both flanks against the middle, over all years",
    lead: "Parties from the left and the right that stood alone together, again and again. Their reasons may differ.",
  },
  {
    kind: "coalition",
    heading: "Coalition parties on opposite sides, over all years",
    lead: "The ways in which a coalition split most often, caretaker cabinets included.",
  },
];

async function alliancesSection({ kind, heading, lead }, alliances) {
  const rows = alliances.filter((row) => row.kind === kind);
  if (!rows.length) return section(heading, null, notice("No such set of parties recurs."));
  const item = async ({ parties, opponents, cabinet, count_votes, count_possible, topics, clearest }) => {
    const against = cabinet ? [listed(opponents.map(partyLink)), ` (cabinet ${cabinet})`] : "all other parties";
    const often = topics.map(([id, count]) => ["“", topicLink(id), `” (${whole(count)})`]);
    const motions = await motionsNumbered(clearest);
    const isFor = (motion) => partiesNumbered(motion.parties_for).some((name) => namesOf(parties[0]).includes(name));
    const example = (motion) =>
      el(
        "li",
        `${isFor(motion) ? "For" : "Against"}, ${longDay(motion.date)}: `,
        el("a", { href: motionAddress(motion), lang: "nl" }, titleOf(motion)),
      );
    return el(
      "div.alliance",
      el("h3", listed(parties.map(partyLink)), " against ", against),
      el(
        "p",
        `In ${whole(count_votes)} of the ${counted(count_possible, "vote")} that they cast`,
        cabinet ? " as the coalition." : ".",
        often.length > 0 && [" Most often on ", listed(often), "."],
      ),
      el("ul", motions.map(example)),
    );
  };
  const list = el("div");
  const records = () =>
    rows.map(({ parties, opponents, cabinet, count_votes, count_possible }) => {
      return { parties: parties.join("; "), opponents: opponents.join("; "), cabinet, count_votes, count_possible };
    });
  await motionsNumbered(rows.slice(0, 3).flatMap((row) => row.clearest));
  const more = showMore(list, rows, (some) => Promise.all(some.map(item)), 3, 10);
  return section(heading, lead, list, more, csvButton(heading, records));
}
