// @ts-check
// Who votes with whom, and the votes on which a chosen pair parted.
"use strict";

const PAIRS_RANKED = 6;

async function agreementPage(parameters) {
  const period = periodOf(parameters.period ?? chamber.span.at(-1).window_id);
  const [a, b] = [parameters.a, parameters.b].map((text) => {
    if (text && !partyNamed(text)) throw new NotFound(t("agreement.unknown_party", { party: text }));
    return text ? nameIn(period, partyNamed(text)) : "";
  });
  const pairs = await agreementIn(period);
  const parties = leftToRight(distinct(pairs.map((pair) => pair.party)), (id) => overlaps(period, id));
  const choices = [["", [["", t("agreement.choose")], ...parties.map((party) => [party, party])]]];
  const filters = el(
    "div.filters",
    periodSelect(period, (key) => revisit({ period: key })),
    select(t("agreement.party"), a, choices, (party) => revisit({ a: party })),
    select(t("agreement.compared_with"), b, choices, (party) => revisit({ b: party })),
  );
  const hasPair = a && b && a !== b;
  const detail = hasPair ? await disagreements(period, a, b, pairs) : closestAndFurthest(period, pairs);
  const content = [
    pageHead(t("agreement.headline"), t("agreement.standfirst")),
    filters,
    pairs.length
      ? el(
          "div.with-aside",
          agreementFigure(period, parties, pairs, [a, b]),
          el(`aside.reading${hasPair ? ".answer" : ""}`, detail),
        )
      : notice(t("agreement.no_votes", { period: period.phrase })),
  ];
  return { title: t("frame.menu.agreement"), content };
}

function closestAndFurthest(period, pairs) {
  const once = pairs.filter((pair) => pair.party < pair.other_party && pair.count_votes >= MIN_VOTES);
  if (!once.length) return notice(t("agreement.too_few", { count: MIN_VOTES, period: period.phrase }));
  const ranked = sortedBy(once, (pair) => -pair.count_alike / pair.count_votes);
  const item = ({ party, other_party, count_alike, count_votes }) =>
    el(
      "li",
      el("a", { href: pairAddress(period, party, other_party) }, inWords([party, other_party])),
      el("span", shareOf(count_alike, count_votes)),
    );
  // Among few pairs, none may stand in both lists.
  const count = Math.min(PAIRS_RANKED, Math.ceil(ranked.length / 2));
  const ranking = (heading, some) =>
    some.length > 0 &&
    el(
      "section",
      el("h2", heading),
      el("p.meta", t("agreement.shown", { shown: some.length, count: ranked.length })),
      el("ol.ranking", some.map(item)),
    );
  return [
    ranking(t("agreement.most_alike"), ranked.slice(0, count)),
    ranking(t("agreement.least_alike"), ranked.slice(count).slice(-count).reverse()),
  ];
}

async function disagreements(period, a, b, pairs) {
  const selection = (...content) =>
    el("section", { "data-selection": true, tabindex: -1 }, el("h2", inWords([a, b])), content);
  const pair = pairs.find((row) => row.party === a && row.other_party === b);
  if (!pair) return selection(notice(t("agreement.never_together", { period: period.phrase })));
  const [first, second] = [a, b].map((party) => ofParty(party, chamber.parties).map((row) => row.number));
  const holdsAny = (side, numbers) => numbers.some((number) => side.includes(number));
  const opposes = (motion, one, other) => holdsAny(motion.parties_for, one) && holdsAny(motion.parties_against, other);
  const motions = (await motionsIn(period))
    .filter((motion) => opposes(motion, first, second) || opposes(motion, second, first))
    .reverse();
  const options = (motion) => ({
    remark: t("agreement.sides", opposes(motion, first, second) ? { pro: a, contra: b } : { pro: b, contra: a }),
  });
  const alike = phrase("agreement.alike", {
    a: partyLink(a),
    b: partyLink(b),
    alike: pair.count_alike,
    count: pair.count_votes,
    period: period.phrase,
    share: percent(pair.count_alike / pair.count_votes),
  });
  if (!motions.length) return selection(el("p", alike, " ", t("agreement.never_parted")));
  return selection(
    el("p", alike, " ", t("agreement.parted", { count: motions.length })),
    motionList(motions, { first: 5, options }),
    csvButton(t("agreement.disagreements", { a, b, period: period.phrase }), () => motions.map(motionRecord)),
  );
}
