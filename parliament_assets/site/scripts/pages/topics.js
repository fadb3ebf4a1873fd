// @ts-check
// The map of topics, and where the parties stand within a chosen one.
"use strict";

/** The topic that an address names. */
function topicNamed(id) {
  if (!chamber.topicById.has(Number(id))) throw new NotFound(t("topics.unknown", { topic: id }));
  return chamber.topicById.get(Number(id));
}

async function topicsPage(parameters) {
  const head = pageHead(t("topics.headline"), t("topics.standfirst"));
  if (!chamber.topics.length) return { title: t("topics.title"), content: [head, notice(t("topics.none"))] };
  const period = periodOf(parameters.period);
  const topic = parameters.topic ? topicNamed(parameters.topic) : null;

  const points = await pointsIn(period);
  const options = sortedBy(chamber.topics, (row) => folded(row.name)).map((row) => [row.topic_id, row.name]);
  const groups = [["", [["", t("topics.all")], ...options]]];
  const content = [
    head,
    el(
      "div.filters",
      periodSelect(period, (key) => revisit({ period: key })),
      select(t("topics.select"), String(topic?.topic_id ?? ""), groups, (id) => revisit({ topic: id })),
    ),
    el(
      topic ? "div.columns" : "div.with-aside",
      points.length
        ? topicMapFigure(points, period, topic?.topic_id)
        : notice(t("topics.empty", { period: period.phrase })),
      el("div.reading", topic ? await topicReading(topic, period, points) : topicRanking(points)),
    ),
  ];
  return { title: topic ? t("topics.title_of_one", { topic: topic.name }) : t("topics.title"), content };
}

/** A quarter has a map of its own. Any other period is shown on that of all years. */
async function pointsIn(period) {
  const [points, spans] = await loadAll("topic_map", "period_spans");
  const span = spans.find((row) => row.period === period.key);
  const within = span ? points.filter(({ n }) => span.first_n <= n && n <= span.last_n) : [];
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
    el("h2", t("topics.ranking")),
    el("p", t("topics.coverage", { count: points.length, placed: placed.length })),
    list,
    showMore(list, groups, (some) => some.map(item), 20, 100),
  );
}

async function topicReading({ topic_id, name, words }, period, points) {
  const count = points.filter((point) => point.topic_id === topic_id).length;
  const votes = el(
    "a",
    { href: address("motions", { topic: topic_id, period: period.key }) },
    t("topics.votes", { count, period: period.phrase }),
  );
  return el(
    "section",
    el("h2", dutch(capital(name))),
    el("p", phrase("topics.words", { votes, words: el("i", { lang: "nl" }, (words ?? []).join(", ")) })),
    partiesInTopic(await topicSidesIn(period), topic_id, period),
  );
}
