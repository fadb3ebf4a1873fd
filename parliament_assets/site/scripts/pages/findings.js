// Findings: polarization, structural shifts, close votes, unusual alliances and cohesion.
"use strict";

async function findingsPage(parameters) {
  const period = periodOf(parameters.period, { hasCabinets: false });
  const [polarization, alignments, closest, unusual, pairs, topics, cohesion, rebels] = await loadAll(
    "polarization",
    "alignments",
    "closest_votes",
    "unusual_votes",
    "alliance_pairs",
    "alliance_topics",
    "cohesion",
    "rebels",
  );
  const lists = await Promise.all([
    closestSection(during(period, closest), period),
    unusualSection(during(period, unusual), period),
  ]);
  const content = [
    pageHead(
      "What stands out",
      "How divided the chamber is, when its pattern broke, and the votes that were closest or oddest.",
    ),
    polarizationSection(polarization),
    shiftsSection(alignments),
    el(
      "div.filters.divider",
      periodSelect(period, (key) => revisit({ period: key }), { hasCabinets: false }),
    ),
    columns(...lists),
    columns(cohesionSection(during(period, cohesion), period), rebelsSection(during(period, rebels), period)),
    alliancesSection(pairs, topics),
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

async function unusualSection(rows, period) {
  const heading = `Unusual alliances ${period.phrase}`;
  const remark = ({ allies, allies_vote }) => [
    el("strong", allies_vote === "voor" ? "For: " : "Against: "),
    listed(allies.map(partyLink)),
  ];
  const list = await rankedVotes(heading, rows, remark, ({ allies }) => ({ allies: allies.join("; ") }));
  return section(heading, "The splits that the compass predicts worst, with the side that has fewer parties.", list);
}

function cohesionSection(rows, period) {
  const heading = `Party cohesion ${period.phrase}`;
  const parties = totalled(rows, (row) => row.party, ["count_votes", "count_split", "rice_sum"]);
  if (!parties.length)
    return section(heading, null, notice("No roll call was held, and only a roll call shows how each member voted."));
  const ranked = sortedBy(parties, (row) => row.rice_sum / row.count_votes).map(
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
    { label: "Rice index", cell: (row) => decimal(row.rice, 3), isNumber: true },
  ];
  return section(
    heading,
    "Only roll calls count, and they are rare. The Rice index is 1 for a party that is always united, " +
      "and 0 for one that is always halved.",
    table(cohesionColumns, ranked, { limit: 10, label: heading }),
    csvButton(heading, () => ranked),
  );
}

function rebelsSection(rows, period) {
  const heading = `Rebels ${period.phrase}`;
  const members = totalled(rows, (row) => `${row.mp_id} ${row.party}`, ["count_votes", "count_rebellions"]);
  const rebels = sortedBy(
    members.filter((row) => row.count_rebellions),
    (row) => -row.count_rebellions,
  );
  if (!rebels.length) return section(heading, null, notice("No member is on record as voting against their party."));
  const name = ({ party, mp_id, mp_name }) =>
    el("a", { href: address(["party", party], { member: mp_id }) }, mp_name ?? "Name unknown");
  const rebelColumns = [
    { label: "Member", cell: name },
    { label: "Party", cell: (row) => partyLink(row.party) },
    {
      label: "Against the party",
      cell: (row) => `${whole(row.count_rebellions)} of ${whole(row.count_votes)}`,
      isNumber: true,
    },
  ];
  return section(
    heading,
    "Members who left their party’s line, in the votes that were recorded in their own name. " +
      "Declared mistakes do not count.",
    table(rebelColumns, rebels, { limit: 10, label: heading }),
    csvButton(heading, () => rebels.map(({ window_id, ...row }) => row)),
  );
}

function alliancesSection(pairs, topics) {
  if (!pairs.length && !topics.length) return null;
  const ranking = (title, rows, link, count) => [
    el("h3", title),
    el(
      "ol.ranking",
      rows.map((row) => el("li", link(row), el("span", `${whole(row[count])} of ${counted(row.count_votes, "vote")}`))),
    ),
    csvButton(title, () => rows),
  ];
  const pairLink = ({ party, other_party }) =>
    el("a", { href: pairAddress(ALL_YEARS, party, other_party) }, `${party} and ${other_party}`);
  const named = topics.map((row) => ({ topic: topicName(row.topic_id), ...row }));
  return section(
    "Where unusual alliances form, over all years",
    null,
    columns(
      pairs.length > 0 && ranking("Distant parties that join up most often", pairs, pairLink, "count_alliances"),
      named.length > 0 &&
        ranking(
          "Topics with the largest share of unusual splits",
          named,
          (row) => topicLink(row.topic_id),
          "count_unusual",
        ),
    ),
  );
}
