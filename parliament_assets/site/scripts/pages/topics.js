// The map of topics, and each party's support for a chosen one.
"use strict";

const SUPPORT_NOTE = "Over all years. Motions on one topic pull in opposite directions, so this is not a stance on it.";

async function topicsPage(parameters) {
  const head = pageHead(
    "What the votes are about",
    "A topic is a subject that many motions are on. A program finds it, and names it after its most distinctive " +
      "Dutch words.",
  );
  if (!chamber.topics.length)
    return { title: "Topics", content: [head, notice("No topics were found: there are too few texts to cluster.")] };
  const period = periodOf(parameters.period, { hasCabinets: false });
  const topic = parameters.topic && chamber.topicById.get(Number(parameters.topic));
  if (parameters.topic && !topic) throw new NotFound(`There is no topic “${parameters.topic}”.`);

  const points = pointsIn(period, await load("topic_map"));
  const options = sortedBy(chamber.topics, (row) => folded(row.name)).map((row) => [row.topic_id, row.name]);
  const content = [
    head,
    el(
      "div.filters",
      periodSelect(period, (key) => revisit({ period: key }), { hasCabinets: false }),
      select("Topic", parameters.topic ?? "", [["", [["", "All"], ...options]]], (id) => revisit({ topic: id })),
    ),
    el(
      "div.with-aside",
      points.length
        ? topicMapFigure(points, period, topic?.topic_id)
        : notice(`No vote is on the map ${period.phrase}.`),
      el("aside.reading", topic ? await topicReading(topic, period, points) : topicRanking(points)),
    ),
  ];
  return { title: topic ? `Topic: ${topic.name}` : "Topics", content };
}

/** A quarter has a map of its own. A year is shown on that of all years. */
function pointsIn(period, points) {
  const windows = during(period, chamber.span).filter((window) => window.count_motions);
  if (!windows.length) return [];
  const [first, end] = [windows[0].first_n, windows.at(-1).first_n + windows.at(-1).count_motions];
  const within = points.filter(({ n }) => first <= n && n < end);
  const hasOwnMap = windowOf(period.key) && within.every((point) => point.window_x != null);
  return hasOwnMap ? within.map((point) => ({ ...point, x: point.window_x, y: point.window_y })) : within;
}

function topicRanking(points) {
  const list = el("ol.ranking");
  const placed = points.filter((point) => point.topic_id != null);
  const groups = sortedBy([...groupedBy(placed, (point) => point.topic_id)], ([, group]) => -group.length);
  const item = ([id, group]) => {
    const swatch = el("span.swatch", { style: `background:${topicColour(id)}` });
    return el(
      "li",
      el("a", { href: changed({ topic: id }), lang: "nl" }, swatch, topicName(id)),
      el("span", whole(group.length)),
    );
  };
  return el(
    "section",
    el("h2", "Topics, by number of votes"),
    el("p", `A topic fits ${whole(placed.length)} of the ${counted(points.length, "vote")} on the map.`),
    list,
    showMore(list, groups, (some) => some.map(item), 20, 100),
  );
}

async function topicReading({ topic_id, name, words }, period, points) {
  const support = (await load("topic_support")).filter((row) => row.topic_id === topic_id);
  const count = points.filter((point) => point.topic_id === topic_id).length;
  const all = el(
    "a",
    { href: address("motions", { topic: topic_id, period: period.key }) },
    `${counted(count, "vote")} ${period.phrase}`,
  );
  const bars = support.map((row) => partyBar(row.party, row.count_for, row.count_votes));
  return el(
    "section",
    el("h2", dutch(capital(name))),
    el("p", all, ". Its words: ", el("i", { lang: "nl" }, (words ?? []).join(", ")), "."),
    bars.length > 0 &&
      sharesFigure({
        title: "Votes in favour, by party",
        fullTitle: `Votes in favour on the topic “${name}”, by party`,
        note: SUPPORT_NOTE,
        bars,
        names: ["party", "for", "votes"],
      }),
  );
}
