// @ts-check
// The votes that a motion is tied to: those on its case, the history of its request, and its looser relatives.
"use strict";

/** Rows of the details as { motion, rank, text, vote, isRecurrence, isFirm, isEarlier, changes, countCompared }. */
async function relativesOf(motion, details) {
  const motions = await motionsNumbered(details.relatives.map(([n]) => n));
  const fromPercent = (value) => (value == null ? null : value / 100);
  return details.relatives.map(([n, rank, text, vote, isFirm], index) => ({
    motion: motions[index],
    rank,
    text: fromPercent(text),
    vote: fromPercent(vote),
    isRecurrence: isFirm != null,
    isFirm: Boolean(isFirm),
    isEarlier: n < motion.n,
    ...unpackSides(details.relative_sides[index]),
  }));
}

/** As site/relatives.py packs them. Each change is { before, after }, both { party, vote }. */
function unpackSides(packed) {
  const [countCompared, ...numbers] = packed;
  const changes = [];
  for (let at = 0; at < numbers.length; at += 3) {
    const [party, earlierParty] = partiesNumbered(numbers.slice(at, at + 2));
    const vote = numbers[at + 2] ? "voor" : "tegen";
    changes.push({ before: { party: earlierParty, vote: OTHER_SIDE[vote] }, after: { party, vote } });
  }
  return { changes, countCompared };
}

/** The other votes on its case, such as the one that settled a tie, and those on its other versions. */
async function versionsList(own, { versions }) {
  if (!versions.length) return null;
  const motions = await motionsNumbered(versions.map(([n]) => n));
  const item = (motion, index) => {
    const kind = versions[index][1] ? "case" : "version";
    return motionItem(motion, { remark: t(`relatives.${kind}.${motion.n < own.n ? "earlier" : "later"}`) });
  };
  return el("section.versions", el("h2", t("relatives.same_case")), el("ol.motions", motions.map(item)));
}

const withOwn = (motion, relatives) => sortedBy([{ motion, isOwn: true }, ...relatives], (row) => row.motion.n);

function historySection(motion, recurrences) {
  if (!recurrences.length) return null;
  const votes = withOwn(motion, recurrences).map((row, index) => ({ ...row, number: index + 1 }));
  const dates = dayRange(votes[0].motion.date, votes.at(-1).motion.date);
  const adopted = votes.filter((row) => row.motion.is_adopted).length;
  const fullTitle = downloadTitle(motion, t("relatives.history.title"));
  return section(
    t("relatives.history.heading"),
    spaced(
      t("relatives.history.introduction", { count: votes.length, dates }),
      adopted ? t("relatives.history.adopted", { count: adopted }) : t("relatives.history.never_adopted"),
    ),
    el("p.caveat", t("relatives.history.caveat")),
    // Two votes make no chart.
    votes.length > 2 && relativesFigure("history", votes, fullTitle),
    el("ol.motions.relatives.history", votes.map(relativeItem)),
    votes.length === 2 && csvButton(fullTitle, () => votes.map(relativeRow)),
  );
}

function relativesSection(motion, relatives, hasHistory) {
  const heading = t("relatives.loose.heading");
  if (!relatives.length) return !hasHistory && section(heading, null, notice(t("relatives.loose.none")));
  const ranked = sortedBy(relatives, ({ rank }) => rank).map((row, index) => ({ ...row, number: index + 1 }));
  return section(
    heading,
    t("relatives.loose.introduction", { count: relatives.length }),
    relativesFigure("loose", withOwn(motion, ranked), downloadTitle(motion, t("relatives.loose.title"))),
    el("ol.motions.relatives.loose", ranked.map(relativeItem)),
  );
}

function relativeItem({ motion, number, isOwn, text, vote, isRecurrence, isFirm, isEarlier, changes, countCompared }) {
  const numbered = (item) => {
    item.dataset.rank = number;
    return item;
  };
  if (isOwn) {
    const item = motionItem(motion, { remark: el("strong", t("relatives.this_vote")) });
    item.classList.add("this-vote");
    return numbered(item);
  }
  const mention = ({ before, after }) =>
    before.party === after.party
      ? partyLink(after.party)
      : phrase("relatives.earlier_name", { party: partyLink(after.party), earlier: before.party });
  const sides = [...groupedBy(changes, ({ after }) => after.vote)].map(([later, group]) => {
    const lead = t(`relatives.sides.${isEarlier ? "earlier" : "later"}.${later}`);
    return el("span.line", el("strong", lead), " ", listed(group.map(mention)));
  });
  const count = distinct(changes.map(({ after }) => after.party)).length;
  const summary = spaced(
    isRecurrence && t(isFirm ? "relatives.asks_the_same" : "relatives.asks_nearly_the_same"),
    countCompared && !count && t("relatives.all_alike", { count: countCompared }),
    count && t(isFirm ? "relatives.changed_sides" : "relatives.voted_differently", { count, total: countCompared }),
    !isRecurrence && text != null && t("relatives.text_similarity", { value: decimal(text) }),
    !isRecurrence && vote != null && t("relatives.vote_similarity", { value: decimal(vote) }),
  );
  return numbered(motionItem(motion, { remark: [el("span.line", summary), sides] }));
}

function relativeRow({ motion, number, isOwn, text, vote, isFirm, changes, countCompared }) {
  const written = changes
    ?.map(({ before, after }) => `${before.party} ${voteName(before.vote)} > ${after.party} ${voteName(after.vote)}`)
    .join("; ");
  return {
    ...motionRecord(motion),
    number_in_chart: number,
    is_this_vote: Boolean(isOwn),
    closeness: text,
    vote_similarity: vote,
    asks_the_same: isFirm,
    changed_sides: isFirm ? written : "",
    voted_differently: isFirm ? "" : written,
    parties_compared: countCompared,
  };
}

/** Ticks for the first and the last of some days, and for each new year between them that has room. */
function dayTicks(plane, days) {
  const [first, last] = [days[0], days.at(-1)];
  const tick = (day, text) => ({ x: timeOf(day), text, half: (textWidth(text, 11) / 2 + 8) / plane.xScale });
  const years = Array.from({ length: last.slice(0, 4) - first.slice(0, 4) }, (_, step) => last.slice(0, 4) - step);
  const wanted = [tick(first, longDay(first)), tick(last, longDay(last))];
  const kept = [];
  for (const one of [...wanted, ...years.map((year) => tick(`${year}-01-01`, String(year)))])
    if (kept.every((other) => Math.abs(other.x - one.x) > other.half + one.half)) kept.push(one);
  return kept;
}

/** The share of the seats that voted for each, over time. `kind` is history or loose. */
function relativesFigure(kind, votes, fullTitle) {
  const counted = votes.filter(({ motion }) => hasTally(motion));
  const days = votes.map(({ motion }) => motion.date);
  const draw = (width) => {
    const [from, to] = extent(days.map(timeOf));
    const spare = Math.max((to - from) * (60 / (width - 168)), 20 * DAY_MILLISECONDS);
    const margin = { l: 44, r: 4, t: 4, b: 26 };
    const xRange = [from - spare, to + spare];
    const plane = new Plane({ width, height: 240, margin, xRange, yRange: [-0.08, 1.12] });
    const points = counted.map(({ motion, number, isOwn }) => ({
      motion,
      isOwn,
      x: timeOf(motion.date),
      y: motion.count_for / (motion.count_for + motion.count_against),
      radius: isOwn ? 9 : 6,
      label: isOwn ? t("relatives.this_vote") : String(number),
      isOpen: true,
    }));
    const marks = sortedBy(points, ({ isOwn }) => (isOwn ? 0 : 1));
    const each = (value) => marks.map(value).reverse();
    const colour = ({ motion }) => (motion.is_adopted ? FOR : motion.is_adopted === false ? AGAINST : SOFT);
    const describe = ({ motion }) =>
      tooltip(`${longDay(motion.date)}: ${outcomeName(motion)} ${tallyOf(motion)}`, shortened(titleOf(motion), 200));
    const dots = {
      mode: "markers",
      x: each((mark) => mark.x),
      y: each((mark) => mark.y),
      marker: {
        size: each((mark) => (mark.isOwn ? 14 : 11)),
        symbol: each((mark) => (mark.isOwn ? "diamond" : "circle")),
        opacity: 1,
        color: each((mark) => (mark.motion.is_adopted ? FOR : PAPER)),
        line: { color: each(colour), width: 2 },
      },
      hoverinfo: "text",
      hovertext: each(describe),
      customdata: each(({ motion }) => motionAddress(motion)),
    };
    const majority = strokes([xRange.map((x) => ({ x, y: 0.5 }))], { color: SOFT, width: 1 });
    const course = strokes(kind === "history" ? [points] : [], { color: faded(SOFT, 0.6), width: 1, dash: "2px,3px" });
    const ticks = dayTicks(plane, days);
    const layout = plane.layout({
      xaxis: {
        showgrid: false,
        ticks: "outside",
        tickcolor: RULE,
        tickangle: 0,
        tickvals: ticks.map((tick) => tick.x),
        ticktext: ticks.map((tick) => tick.text),
      },
      yaxis: { tickvals: [0, 0.5, 1], tickformat: ".0%", ticklabelstandoff: 4 },
    });
    return { data: [majority, course, dots, ...labelTraces(plane, placeLabels(plane, marks))], layout };
  };
  const caseOf = ({ motion, number }) => `${number} = ${numbersOf(motion)[0] ?? longDay(motion.date)}`;
  const others = sortedBy(
    counted.filter(({ isOwn }) => !isOwn),
    ({ number }) => number,
  );
  return figure({
    name: kind === "history" ? "history" : "relatives",
    title: t(`relatives.${kind}.title`),
    fullTitle,
    basis: t("relatives.basis", { count: counted.length, dates: dayRange(days[0], days.at(-1)) }),
    note: `${t(`relatives.${kind}.key`)} ${t("relatives.note", { cases: others.map(caseOf).join("; ") })}`,
    draw,
    rows: () => votes.map(relativeRow),
    href: (row) => address(["motion", row.motion_id]),
  });
}
