// @ts-check
// Findings: turning points, reversals, alliances and polarization; and per period topics, close votes and rebels.
"use strict";

async function findingsPage(parameters) {
  const period = periodOf(parameters.period);
  const [changes, reversals, alliances, polarization, closest, rebels] = await loadAll(
    "cabinet_changes",
    "reversals",
    "alliances",
    "polarization",
    "closest_votes",
    "rebels",
  );
  const [flanks, coalition, topic, close] = await Promise.all([
    alliancesSection("flanks", alliances),
    alliancesSection("coalition", alliances),
    withinTopicSection(parameters.topic, period),
    closestSection(
      closest.filter((row) => row.period === period.key),
      period,
    ),
  ]);
  const head = pageHead(t("findings.headline"), t("findings.standfirst", { dates: periodDates(ALL_YEARS) }));
  const content = [
    turningPointsSection(changes),
    section(
      t("findings.reversals.heading"),
      reversals.length > 0 && t("findings.reversals.introduction", { count: countReversals(reversals) }),
      reversalList(t("findings.reversals.heading"), reversals),
    ),
    columns(flanks, coalition),
    polarizationSection(polarization),
    periodDivider(period, t("findings.period_applies")),
    columns(topic, rebelsSection(rebels, period)),
    close,
  ];
  return { title: t("findings.title"), content: [head, withContents(content)] };
}

/** The list of periods, above the sections that follow it. */
function periodDivider(period, explanation) {
  return el(
    "div.filters.divider",
    periodSelect(period, (key) => revisit({ period: key })),
    el("p.meta", explanation),
  );
}

async function withinTopicSection(asked, period) {
  const heading = headingIn(period, t("findings.topic.heading"));
  const found = await topicSidesIn(period);
  const id = asked ? topicNamed(asked).topic_id : found.topics[0]?.topic_id;
  if (id == null) return section(heading, null, notice(t("findings.topic.none", { count: MIN_VOTES })));
  const ids = distinct([id, ...found.topics.map((row) => row.topic_id)]);
  const options = sortedBy(ids, (one) => folded(topicName(one))).map((one) => [one, topicName(one)]);
  return section(
    heading,
    t("findings.topic.introduction"),
    el(
      "div.filters",
      select(t("topics.select"), String(id), [["", options]], (topic) => revisit({ topic })),
    ),
    partiesInTopic(found, id, period),
  );
}

async function closestSection(rows, period) {
  const heading = headingIn(period, t("findings.closest.heading"));
  if (!rows.length) return section(heading, null, notice(t("findings.closest.none")));
  const remark = ({ margin }) =>
    margin ? t("findings.closest.margin", { count: margin }) : t("findings.closest.even");
  const record = (motion, index) => {
    const { margin, controversy } = rows[index];
    const larger_side = margin ? voteName(motion.count_for > motion.count_against ? "voor" : "tegen") : null;
    return { ...motionRecord(motion), margin, larger_side, controversy };
  };
  return section(
    heading,
    t("findings.closest.introduction", { count: rows.length, total: rows[0].count_votes }),
    await numberedList(rows, { remark }),
    csvButton(heading, async () => (await motionsNumbered(rows.map((row) => row.n))).map(record)),
  );
}

const onPolicy = (row) => row.count_rebellions - row.count_on_presidium;

/** Rebels are counted per quarter, so of a cabinet only its whole quarters count, and the section gives their dates. */
function rebelsSection(rows, period) {
  const heading = headingIn(period, t("findings.rebels.heading"));
  const quarters = during(period, chamber.span);
  if (!quarters.length) return section(heading, null, notice(t("findings.rebels.no_quarter")));
  const dates = t("findings.rebels.dates", { dates: datesOfQuarters(quarters) });
  const counts = ["count_votes", "count_rebellions", "count_mistakes", "count_on_presidium", "count_days"];
  const members = totalled(renamedIn(period, during(period, rows)), (row) => `${row.mp_id} ${row.party}`, counts);
  const rebels = members
    .filter((row) => row.count_rebellions)
    .sort((a, b) => b.count_days - a.count_days || onPolicy(b) - onPolicy(a));
  const mistakes = sum(members, (row) => row.count_mistakes);
  if (!rebels.length) return section(heading, null, notice(spaced(t("findings.rebels.none"), dates)));
  const dissent = (row) =>
    el(
      "a",
      { href: address(["party", row.party], { member: row.mp_id }) },
      countOf(row.count_rebellions, row.count_votes) + (row.count_on_presidium ? "*" : ""),
    );
  const rebelColumns = [
    { label: columnName("member"), cell: (row) => memberLink(row.mp_id, row.mp_name ?? t("party.members.unnamed")) },
    { label: columnName("party"), cell: (row) => partyLink(row.party) },
    { label: columnName("against_party_line"), cell: dissent, isNumber: true },
    { label: columnName("days_of_dissent"), cell: (row) => whole(row.count_days), isNumber: true },
  ];
  const record = (row) => ({
    member: row.mp_name,
    party: row.party,
    against_party_line: row.count_rebellions,
    votes_in_own_name: row.count_votes,
    days_of_dissent: row.count_days,
    on_presidium: row.count_on_presidium,
    declared_mistakes: row.count_mistakes,
    mp_id: row.mp_id,
  });
  return section(
    heading,
    t("findings.rebels.introduction"),
    table(rebelColumns, rebels, { limit: 12, label: heading }),
    el(
      "p.caveat",
      spaced(
        dates,
        mistakes && t("findings.rebels.mistakes", { count: mistakes }),
        rebels.some((row) => row.count_on_presidium) && t("findings.rebels.presidium"),
      ),
    ),
    csvButton(heading, () => rebels.map(record)),
  );
}
