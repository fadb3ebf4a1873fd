// Findings: polarization, structural shifts, close votes, unusual alliances and cohesion.
"use strict";

async function findingsPage(parameters) {
  const period = periodOf(parameters.period, { hasCabinets: false });
  const [polarization, alignments, closest, unusual, pairs, topics, cohesion] = await loadAll(
    "polarization", "alignments", "closest_votes", "unusual_votes", "alliance_pairs", "alliance_topics", "cohesion",
  );
  const lists = await Promise.all([closestSection(during(period, closest), period), unusualSection(during(period, unusual), period)]);
  const content = [
    pageHead("What stands out", "How divided the chamber is, when its pattern broke, and the votes that were closest or oddest."),
    polarizationSection(polarization),
    shiftsSection(alignments),
    el("div.filters.divider", periodSelect(period, (key) => revisit({ period: key }), { hasCabinets: false })),
    columns(...lists),
    cohesionSection(during(period, cohesion), period),
    alliancesSection(pairs, topics),
  ];
  return { title: "Findings", content };
}

function polarizationSection(rows) {
  const chart = (name, count, title, note) => {
    const known = rows.filter((row) => row[name] != null);
    if (!known.length) return notice(`${title} cannot be measured in these quarters.`);
    const describe = (row) => `${decimal(row[name])}, from ${counted(row[count], "vote")}`;
    const range = [0, 1.15 * extent(known.map((row) => row[name]))[1] || 1];
    return figure({
      title,
      note: `${note} ${TIME_KEY}`,
      draw: (width) => ({ data: [quarterlyLine(known, (row) => row[name], describe)], layout: timeLayout(width, { yaxis: { range } }) }),
      rows: () => known.map((row) => ({ quarter: row.window_id, [name]: row[name], votes: row[count] })),
    });
  };
  const ranked = sortedBy(rows.filter((row) => row.polarization != null), (row) => row.polarization);
  const mention = (row) => [quarterLink(row.window_id), ` (${decimal(row.polarization)})`];
  return section(
    "How far apart the chamber stands",
    ranked.length > 1 && ["The seats stood furthest apart in ", mention(ranked.at(-1)), " and closest together in ", mention(ranked[0]), "."],
    columns(
      chart("polarization", "count_votes", "Polarization", "The spread of the seats on the compass: 0 if all vote alike, 1 for two equal camps that always differ."),
      chart("coalition_distance", "count_coalition_votes", "The gap between coalition and opposition", "0 if both give each motion the same share of their seats, 1 if they are always opposed."),
    ),
  );
}

function shiftsSection(alignments) {
  const heading = "Structural shifts";
  if (!alignments.length) return section(heading, null, notice("A shift takes two quarters with a compass to see."));
  const draw = (width) => {
    const bars = {
      type: "bar",
      x: alignments.map((row) => middleOf(row.window_id)),
      y: alignments.map((row) => row.disparity),
      width: 65 * 86_400_000,
      marker: { color: alignments.map((row) => (row.is_shift ? AGAINST : faded(SOFT, 0.5))) },
      text: alignments.map((row) => (row.is_shift ? "▼" : "")),
      textposition: "outside",
      constraintext: "none",
      hoverinfo: "text",
      hovertext: alignments.map((row) => tooltip(quarterName(row.window_id), `Disparity ${decimal(row.disparity, 3)}`)),
      customdata: alignments.map((row) => compassAddress(row.window_id)),
    };
    return { data: [bars], layout: timeLayout(width) };
  };
  const chart = figure({
    title: "How much of the map changed since the quarter before",
    note: `The disparity left after turning one map onto the other. A triangle marks a structural shift. ${TIME_KEY}`,
    draw,
    rows: () => alignments.map(({ window_id, disparity, is_shift }) => ({ quarter: window_id, disparity, is_shift })),
    href: (row) => compassAddress(row.quarter),
  });
  const story = (row) =>
    el(
      "p",
      el("strong", quarterLink(row.window_id)),
      `: a disparity of ${decimal(row.disparity)}, against the usual ${decimal(row.usual_disparity)}. `,
      row.movers?.length > 0 && [listed(row.movers.slice(0, 4).map(partyLink)), " moved furthest. "],
      `The thinner of the two quarters has ${counted(row.count_contested, "contested vote")}.`,
    );
  const shifts = alignments.filter((row) => row.is_shift);
  return section(
    heading,
    "Now and then the parties regroup so far that a quarter’s map no longer fits on the last. With few votes, that can be noise.",
    columns(chart, el("div.prose", shifts.length ? shifts.map(story) : el("p", "No quarter stands far enough above those before it to count as a shift."))),
  );
}

async function rankedVotes(title, rows, remark, extra) {
  const top = rows.slice(0, 25);
  const records = async () =>
    (await motionsNumbered(top.map((row) => row.n))).map((motion, index) => ({ ...motionRecord(motion), ...extra(top[index]) }));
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
  const remark = ({ allies, allies_vote }) => [el("strong", allies_vote === "voor" ? "For: " : "Against: "), listed(allies.map(partyLink))];
  const list = await rankedVotes(heading, rows, remark, ({ allies }) => ({ allies: allies.join("; ") }));
  return section(heading, "The splits that the compass predicts worst, with the smaller side.", list);
}

function cohesionSection(rows, period) {
  const heading = `How united the parties are ${period.phrase}`;
  const parties = totalled(rows, (row) => row.party, ["count_votes", "count_split", "rice_sum"]);
  if (!parties.length) return section(heading, null, notice("No roll call was held, and only a roll call shows how each member voted."));
  const ranked = sortedBy(parties, (row) => row.rice_sum / row.count_votes).map(({ party, count_votes, count_split, rice_sum }) => ({
    party,
    roll_calls: count_votes,
    split: count_split,
    rice: rice_sum / count_votes,
  }));
  const cohesionColumns = [
    { label: "Party", cell: (row) => partyLink(row.party) },
    { label: "Roll calls in which it split", cell: (row) => `${whole(row.split)} of ${whole(row.roll_calls)}`, isNumber: true },
    { label: "Rice index", cell: (row) => decimal(row.rice, 3), isNumber: true },
  ];
  return section(
    heading,
    "Only roll calls count, and they are rare. The Rice index is 1 for a party that is always united, and 0 for one that is always halved.",
    el("div.measure", table(cohesionColumns, ranked, { limit: 10, label: heading }), csvButton(heading, () => ranked)),
  );
}

function alliancesSection(pairs, topics) {
  if (!pairs.length && !topics.length) return null;
  const ranking = (title, rows, link, count) => [
    el("h3", title),
    el("ol.ranking", rows.map((row) => el("li", link(row), el("span", `${whole(row[count])} of ${counted(row.count_votes, "vote")}`)))),
    csvButton(title, () => rows),
  ];
  const pairLink = ({ party, other_party }) => el("a", { href: pairAddress(ALL_YEARS, party, other_party) }, `${party} and ${other_party}`);
  const named = topics.map((row) => ({ topic: topicName(row.topic_id), ...row }));
  return section(
    "Where unusual alliances form, over all years",
    null,
    columns(
      pairs.length > 0 && ranking("Distant parties that join up most often", pairs, pairLink, "count_alliances"),
      named.length > 0 && ranking("Topics with the largest share of unusual splits", named, (row) => topicLink(row.topic_id), "count_unusual"),
    ),
  );
}
