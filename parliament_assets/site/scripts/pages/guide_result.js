// @ts-check
// The voting guide's result: agreement with each party, a place on the compass, and how each party voted.
"use strict";

const GUIDE_BALLOTS = ["voor", "tegen", "afwezig", "verdeeld", "vergissing", "unseated"];

function guideResult(guide, motions) {
  const answered = motions.filter((motion) => takesSide(motion.answer));
  const [seen, unseen] = [motions.filter((motion) => motion.answer), motions.filter((motion) => !motion.answer)];
  const isEnough = answered.length >= guide.fewest_answers;
  const agreement = isEnough ? agreementWith(guide.parties, answered) : [];
  const counts = { answered: answered.length, count: motions.length, needed: guide.fewest_answers };
  const [headline, standfirst] = isEnough
    ? guideVerdict(agreement, answered)
    : [t("guide.result.no_verdict"), t("guide.result.too_few_answers", counts)];
  const skipped = motions.find((motion) => motion.answer === "skipped");
  const onward = unseen.length
    ? [
        seen.length > 0 && el("span", t("guide.result.open_questions", { count: unseen.length })),
        guideButton(unseen[0].step, t(seen.length ? "guide.resume" : "guide.start")),
      ]
    : !isEnough && guideButton(skipped.step, t("guide.result.answer_skipped"));
  const content = [
    pageHead(headline, standfirst, t("guide.title")),
    onward && el("p.guide-actions", onward),
    isEnough && columns(guideRanking(agreement, answered), guidePlace(guide, answered)),
    seen.length > 0 && guideVotes(guide, seen),
    guidePrivacy(),
  ];
  // The title goes into the browser's history, so it names no party.
  return { title: `${t("guide.result.title")} | ${t("guide.title")}`, content };
}

/** The headline, and the sentences below it. */
function guideVerdict(agreement, answered) {
  const first = agreement.filter((row) => row.rank === 1);
  if (!first.length) return [t("guide.result.no_verdict"), t("guide.result.nobody_compared")];
  const [{ party, same, compared, share }] = first;
  const names = (rows) => inWords(rows.map((row) => row.party));
  // One more agreement would have put them level.
  const close = agreement.filter((row) => row.rank > 1 && (row.same + 1) / row.compared >= share);
  const sentences = [
    first.length > 1
      ? t("guide.result.tied_share", { share: percent(share) })
      : t("guide.result.first_share", { same, compared }),
    close.length > 0 && t("guide.result.close", { parties: names(close) }),
    answered.every(({ answer }) => answer === answered[0].answer) && t("guide.result.all_same"),
  ];
  return [
    first.length > 1 ? t("guide.result.tied", { parties: names(first) }) : t("guide.result.first", { party }),
    sentences.filter(Boolean).join(" "),
  ];
}

function guideRanking(agreement, answered) {
  const [ranked, unranked] = [agreement.filter((row) => row.rank), agreement.filter((row) => !row.rank)];
  return section(
    t("guide.ranking.heading"),
    null,
    el("p.meta", t("guide.ranking.introduction", { count: answered.length })),
    el("ul.guide-ranking", ranked.map(guideMatch)),
    unranked.length > 0 && [
      el("h3", t("guide.ranking.unranked")),
      el("p.meta", t("guide.ranking.unranked_note")),
      el("ul.guide-ranking.unranked", unranked.map(guideMatch)),
    ],
  );
}

function guideMatch({ party, rank, share, same, compared, differences }) {
  const difference = ({ statement, answer }) =>
    el(
      "li",
      dutch(statement),
      el("p.meta", t(answer === "voor" ? "guide.ranking.party_tegen" : "guide.ranking.party_voor", { party })),
    );
  const bar = el("span", { style: `width:${100 * share}%;background:${colourOf(party)}` });
  return el(
    "li",
    el(
      "details",
      el(
        "summary",
        el("span.rank", rank && whole(rank)),
        el("strong.name", party),
        el("span.bar", rank && bar),
        el("strong.share", rank && percent(share)),
        el("span.count", t("guide.ranking.count", { same, compared })),
      ),
      differences.length > 0 && el("ul", differences.map(difference)),
      compared > 0 && same === compared && el("p", t("guide.ranking.no_difference")),
      el("p", el("a", { href: partyAddress(party) }, t("guide.ranking.party_page"))),
    ),
  );
}

function guidePlace(guide, answered) {
  if (!answered[0].weights) return section(t("guide.place.heading"), null, notice(t("guide.place.none")));
  const positions = guide.parties.filter(({ x }) => x != null);
  const missing = guide.parties.filter(({ x }) => x == null).map(({ party }) => party);
  const [you, place] = [t("guide.place.you"), placeFrom(answered)];
  const round = (value) => Number(value.toFixed(4));
  const draw = (width) => {
    const plane = compassPlane([...positions, place], width);
    const linked = positions.map((position) => ({ ...position, href: partyAddress(position.party) }));
    const marks = partyMarks(plane, linked, [{ ...place, label: you, radius: 11, isOpen: true }]);
    const diamond = {
      mode: "markers",
      x: [place.x],
      y: [place.y],
      marker: { symbol: "diamond", size: 16, color: INK, line: { color: PAPER, width: 2 } },
      hoverinfo: "text",
      hovertext: [tooltip(you, placeInWords(place))],
    };
    const data = [discTrace(marks.filter((mark) => mark.party)), diamond, ...labelTraces(plane, marks)];
    return { data, layout: compassLayout(plane, { isLeftRight: !IS_FICTIONAL }) };
  };
  // It has no name, since an embedded copy would lack the reader's answers.
  const chart = figure({
    title: t("guide.place.title"),
    basis: t("guide.place.basis", { count: answered.length, quarter: quarterInSentence(guide.window_id) }),
    note: [t("guide.place.key"), missing.length && t("guide.place.missing", { parties: inWords(missing) })]
      .filter(Boolean)
      .join(" "),
    draw,
    rows: () => [{ party: you, seats: null, x: round(place.x), y: round(place.y) }, ...positions],
  });
  return section(t("guide.place.heading"), null, chart, el("p.meta", t("guide.place.caution")));
}

/** Only of the motions that the reader has seen, so that the others can still be answered blind. */
function guideVotes({ parties }, seen) {
  const record = ({ case_number, date, statement, answer, votes }) => ({
    case_number,
    date,
    statement,
    your_answer: takesSide(answer) ? t(`guide.ballot.${answer}`) : null,
    ...Object.fromEntries(parties.map(({ party }, at) => [party, t(`guide.ballot.${votes[at]}`)])),
  });
  return section(
    t("guide.votes.heading"),
    null,
    el(
      "ol.guide-votes",
      seen.map((motion) => guideVote(parties, motion)),
    ),
    csvButton(t("guide.votes.file"), () => seen.map(record)),
  );
}

function guideVote(parties, motion) {
  const { step, answer, votes, voted_as } = motion;
  const named = ({ party }) =>
    Object.hasOwn(voted_as, party) ? t("guide.votes.voted_as", { party, names: inWords(voted_as[party]) }) : party;
  const side = (ballot) => {
    const names = parties.filter((_, at) => votes[at] === ballot).map(named);
    const terms = [el("dt", t(`guide.ballot.${ballot}`)), el("dd", names.join(", "))];
    return names.length > 0 && el(`div.${ballot}${ballot === answer ? ".yours" : ""}`, terms);
  };
  const link = (href, text, label) => el("a", { href, "aria-label": label }, text);
  return el(
    "li",
    el("p.meta", [t("guide.votes.step", { step }), longDay(motion.date), outcomeName(motion)].join(" · ")),
    el("h3", { lang: "nl" }, motion.statement),
    el("dl", GUIDE_BALLOTS.map(side)),
    el(
      "p.guide-links",
      el("strong", t(`guide.votes.you_${answer}`)),
      link(guideAddress(step), t("guide.votes.change"), t("guide.votes.change_label", { step })),
      link(motionAddress(motion), t("guide.votes.details"), t("guide.votes.details_label", { step })),
    ),
  );
}
