// @ts-check
// Parties that keep standing together: both flanks against the middle, and the sides of a split coalition.
"use strict";

const allianceTopics = ({ topics }) => topics.map(([id, count]) => [topicLink(id), ` (${whole(count)})`]);

async function allianceItem(alliance) {
  const { kind, parties, opponents, cabinet, count_votes, count_possible, count_days, first_day, last_day } = alliance;
  const sides = { parties: listed(parties.map(partyLink)), opponents: listed(opponents.map(partyLink)), cabinet };
  const counts = { count: count_votes, total: count_possible, days: count_days, dates: dayRange(first_day, last_day) };
  const topics = allianceTopics(alliance).flatMap((topic, index) => (index ? ["; ", topic] : [topic]));
  const example = (motion) =>
    el(
      "li",
      `${capital(voteName(sideIn(motion, parties[0])))}, ${longDay(motion.date)}: `,
      el("a", { href: motionAddress(motion), lang: "nl" }, titleOf(motion)),
    );
  return el(
    "div.alliance",
    el("h3", phrase(`alliances.${kind}.name`, sides)),
    el("p", spaced(t(`alliances.${kind}.count`, counts), topics.length && phrase("alliances.topics", { topics }))),
    el("p.meta", t("alliances.examples", { parties: inWords(parties) })),
    el("ul", (await motionsNumbered(alliance.clearest)).map(example)),
  );
}

/** A row for each example, so that it can give the side that the allies took. */
async function allianceRows(alliance) {
  const { parties, opponents, cabinet, count_votes, count_possible, count_days, first_day, last_day } = alliance;
  const about = { allies: parties.join("; "), opponents: opponents.join("; "), cabinet };
  return (await motionsNumbered(alliance.clearest)).map((motion) => ({
    ...about,
    count_votes,
    count_possible,
    count_days,
    first_day,
    last_day,
    example: titleOf(motion),
    date: motion.date,
    case_number: motion.case_number,
    allies_vote: voteName(sideIn(motion, parties[0])),
    margin: hasTally(motion) ? Math.abs(motion.count_for - motion.count_against) : null,
  }));
}

/** `kind` is flanks or coalition. */
async function alliancesSection(kind, alliances) {
  const heading = t(`alliances.${kind}.heading`);
  const rows = alliances.filter((row) => row.kind === kind);
  if (!rows.length) return section(heading, null, notice(t("alliances.none")));
  const list = el("div");
  await motionsNumbered(rows.slice(0, 2).flatMap((row) => row.clearest));
  return section(
    heading,
    t(`alliances.${kind}.introduction`, { count: rows.length }),
    list,
    showMore(list, rows, (some) => Promise.all(some.map(allianceItem)), 2, 10),
    csvButton(heading, async () => (await Promise.all(rows.map(allianceRows))).flat()),
  );
}
