// @ts-check
// Where the parties stand within a topic, as topic_sides.sql counts it.
"use strict";

/** The period's topics, the largest first, and `usual` for all subjects. Each has its `sides`, from left to right. */
async function topicSidesIn(period) {
  const side = ([number, count, total]) => ({
    party: nameIn(period, chamber.parties[number].party),
    count,
    total,
    share: count / total,
  });
  const rows = (await load("topic_sides"))
    .filter((row) => row.period === period.key)
    .map((row) => ({ ...row, sides: sortedBy(row.parties.map(side), ({ share }) => share) }));
  return { topics: rows.filter((row) => row.topic_id != null), usual: rows.find((row) => row.topic_id == null) };
}

/** Rows are { label, value, share, party, href }; `marks(row)` are the shares that are drawn behind a row's own. */
function sidesChart(width, rows, marks, marker) {
  const placed = rows.map((row, y) => ({ ...row, y })).filter((row) => !row.isGap);
  const behind = placed.flatMap((row) => marks(row).map((x) => ({ x, y: row.y })));
  const rails = placed.map(({ y }) => [0, 1].map((x) => ({ x, y })));
  const data = [
    strokes(rails, { color: RULE, width: 1 }),
    { mode: "markers", x: behind.map(({ x }) => x), y: behind.map(({ y }) => y), marker, hoverinfo: "skip" },
    {
      mode: "markers",
      x: placed.map((row) => row.share),
      y: placed.map((row) => row.y),
      marker: { size: 11, color: placed.map((row) => lineColour(colourOf(row.party))) },
      hoverinfo: "text",
      hovertext: placed.map((row) => tooltip(row.label, t("topic_sides.tooltip", { share: row.value }))),
      customdata: placed.map((row) => row.href),
    },
  ];
  // On a phone the two would touch, so there they run outwards from the middle.
  const end = (text, side) => {
    const isNarrow = width < NARROW;
    const place = isNarrow ? { x: 0.5, xshift: 8 * side } : { x: 0.5 + 0.55 * side };
    const xanchor = side > 0 === isNarrow ? "left" : "right";
    const font = { size: 11, weight: 700, color: INK };
    return caption(text, { ...place, xanchor, yref: "paper", y: 1, yanchor: "bottom", font });
  };
  const layout = rowsLayout(width, rows, {
    xaxis: { range: [-0.06, 1.06], tickvals: [0, 0.5, 1], tickformat: ".0%", tickangle: 0 },
    top: 20,
    bottom: 20,
    annotations: [end(t("topic_sides.left"), -1), end(t("topic_sides.right"), 1)],
  });
  return { data, layout };
}

const sideRow = ({ count, total, share }) => ({ votes_with_right: count, dividing_votes: total, share });

/** Every party within one topic, or the notice that its votes are too few. */
function partiesInTopic({ topics, usual }, id, period) {
  const topic = topics.find((row) => row.topic_id === id);
  if (!topic) return notice(t("topic_sides.thin", { period: period.phrase, count: MIN_VOTES }));
  const usualOf = ({ party }) => usual.sides.find((side) => side.party === party);
  const rows = topic.sides.map((side) => ({
    ...side,
    label: side.party,
    value: shareOf(side.count, side.total),
    href: address(["party", side.party], { period: period.key }),
  }));
  const tick = () => ({ symbol: "line-ns", size: 11, line: { color: INK, width: 1.5 } });
  return figure({
    name: "topic-sides",
    parameters: { topic: id },
    title: t("topic_sides.parties.title", { topic: topicName(id), period: period.phrase }),
    basis: t("topic_sides.parties.basis", {
      count: topic.count_votes,
      total: topic.count_all,
      dates: dayRange(topic.first_day, topic.last_day),
    }),
    note: t("topic_sides.parties.note", { count: MIN_VOTES }),
    draw: (width) => sidesChart(width, rows, (row) => [usualOf(row).share], tick()),
    rows: () =>
      rows.map((row) => ({
        party: row.party,
        ...sideRow(row),
        share_on_all_subjects: usualOf(row).share,
        votes_on_all_subjects: usualOf(row).total,
      })),
    href: ({ party }) => rows.find((row) => row.party === party).href,
  });
}

/** One party within every topic, among the other parties. */
function topicsOfParty({ topics, usual }, party, period) {
  const own = ({ sides }) => ofParty(party, sides)[0];
  const all = sortedBy(topics.filter(own), (topic) => own(topic).share).map((topic) => ({
    ...own(topic),
    label: topicName(topic.topic_id),
    value: shareOf(own(topic).count, own(topic).total),
    href: address("topics", { topic: topic.topic_id, period: period.key }),
    others: topic.sides.filter((side) => side !== own(topic)).map((side) => side.share),
  }));
  if (!all.length) return notice(t("topic_sides.thin_party", { period: period.phrase, count: MIN_VOTES }));
  const { shown, cut } = rowsToDraw(all);
  return figure({
    name: "topic-sides",
    title: t("topic_sides.topics.title", { party: nameIn(period, party), period: period.phrase }),
    basis: t("topic_sides.topics.basis", {
      dates: datesOfParty(party, period),
      share: shareOf(own(usual).count, own(usual).total),
    }),
    note: [t("topic_sides.topics.note", { count: MIN_VOTES }), cut].filter(Boolean).join(" "),
    hint: t("topic_sides.topics.hint"),
    draw: (width) => sidesChart(width, shown, (row) => row.others, { size: 5, color: faded(SOFT, 0.45) }),
    rows: () => all.map((row) => ({ topic: row.label, ...sideRow(row) })),
    href: ({ topic }) => all.find((row) => row.label === topic).href,
  });
}

/** The days of a period on which a party voted, under any of its names, in words. */
function datesOfParty(party, period) {
  const days = ofParty(party, chamber.parties)
    .flatMap((row) => [row.first_day, row.last_day])
    .sort();
  return dayRange([days[0], period.first].sort()[1], [days.at(-1), period.last].sort()[0]);
}
