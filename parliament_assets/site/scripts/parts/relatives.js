// A motion's ten nearest relatives over all years, on a time line, with the parties that changed sides.
"use strict";

async function relativesSection(motion, details) {
  const heading = "Its relatives";
  if (!details.relatives.length)
    return section(heading, null, notice("There is too little to compare this vote with others."));
  const motions = await motionsNumbered(details.relatives.map(([, n]) => n));
  const relatives = details.relatives.map(([rank, , text, vote], index) => {
    const other = motions[index];
    const isEarlier = other.date < motion.date;
    const sides = isEarlier ? compareSides(other, motion) : compareSides(motion, other);
    return { motion: other, rank, text, vote, isEarlier, ...sides };
  });
  const inOrder = sortedBy([{ motion }, ...relatives], (relative) => relative.motion.date);
  return section(
    heading,
    `The ${counted(relatives.length, "vote")} most like this one in wording and in who backed them; 1 is ` +
      `the nearest. ` +
      "A relative may ask for the opposite, so read both before saying that a party changed its mind.",
    relativesFigure(motion, inOrder),
    el("ol.motions.relatives", inOrder.map(relativeItem)),
  );
}

function relativeItem({ motion, rank, text, vote, isEarlier, changes, countCompared }) {
  if (!rank) return el("li.motion.own", el("p.meta", el("strong", "This vote"), ` · ${longDay(motion.date)}`));
  const mention = ({ before, after }) => [
    partyLink(after.party),
    before.party !== after.party && ` (earlier ${before.party})`,
  ];
  const sides = [...groupedBy(changes, ({ after }) => after.vote).values()].map((group) => {
    const [from, to] = [capital(group[0].before.vote), group[0].after.vote];
    const lead = isEarlier ? `${from} then, ${to} in this vote: ` : `${from} in this vote, ${to} in that one: `;
    return el("span.line", el("strong", lead), listed(group.map(mention)));
  });
  const countChanged = distinct(changes.map(({ after }) => after.party)).length;
  const scores = [text != null && `of the text ${decimal(text)}`, vote != null && `of the votes ${decimal(vote)}`];
  const summary =
    `${countChanged || "None"} of ${counted(countCompared, "party", "parties")} changed sides. ` +
    `Similarity ${scores.filter(Boolean).join(", ")}.`;
  const item = motionItem(motion, { remark: [el("span.line", summary), sides] });
  item.dataset.rank = rank;
  return item;
}

function relativesFigure(own, inOrder) {
  const draw = (width) => {
    const [from, to] = extent(inOrder.map(({ motion }) => timeOf(motion.date)));
    const spare = Math.max((to - from) * 0.07, 20 * 86_400_000);
    const margin = { l: 44, r: 4, t: 4, b: 26 };
    const plane = new Plane({ width, height: 240, margin, xRange: [from - spare, to + spare], yRange: [-0.08, 1.12] });
    const marks = sortedBy(inOrder, ({ rank }) => rank ?? 0)
      .map(({ motion, rank }) => ({
        motion,
        rank,
        x: timeOf(motion.date),
        y: hasTally(motion) ? motion.count_for / (motion.count_for + motion.count_against) : 0.5,
        radius: rank ? 6 : 9,
        label: rank ? String(rank) : "This vote",
        isOpen: true,
      }))
      .filter(({ motion }) => hasTally(motion));
    const each = (value) => marks.map(value).reverse();
    const colour = ({ motion }) => (motion.is_adopted ? FOR : motion.is_adopted === false ? AGAINST : SOFT);
    const points = {
      mode: "markers",
      x: each((mark) => mark.x),
      y: each((mark) => mark.y),
      marker: {
        size: each((mark) => (mark.rank ? 11 : 14)),
        symbol: each((mark) => (mark.rank ? "circle" : "diamond")),
        opacity: 1,
        color: each((mark) => (mark.motion.is_adopted ? FOR : PAPER)),
        line: { color: each(colour), width: 2 },
      },
      hoverinfo: "text",
      hovertext: each(({ motion }) =>
        tooltip(
          `${longDay(motion.date)}: ${outcomeOf(motion).toLowerCase()} ${tallyOf(motion)}`,
          shortened(titleOf(motion), 200),
        ),
      ),
      customdata: each(({ motion }) => motionAddress(motion)),
    };
    const majority = strokes([plane.xRange.map((x) => ({ x, y: 0.5 }))], { color: SOFT, width: 1 });
    const layout = plane.layout({
      xaxis: {
        type: "date",
        showgrid: false,
        ticks: "outside",
        tickcolor: RULE,
        tickangle: 0,
        nticks: Math.floor(width / 110) + 1,
        tickformat: to - from > 1.5e10 ? "%b %Y" : "%-d %b %Y",
      },
      yaxis: { tickvals: [0, 0.5, 1], tickformat: ".0%", ticklabelstandoff: 4 },
    });
    return { data: [majority, points, ...labelTraces(plane, placeLabels(plane, marks))], layout };
  };
  const row = ({ motion, rank, text, vote, changes, countCompared }) => ({
    rank: rank ?? 0,
    ...motionRecord(motion),
    text_similarity: text,
    vote_similarity: vote,
    changed_sides: changes
      ?.map(({ before, after }) => `${before.party} ${before.vote} > ${after.party} ${after.vote}`)
      .join("; "),
    parties_compared: countCompared,
  });
  return figure({
    title: "Share of the seats that voted for, over time",
    fullTitle: downloadTitle(own, "Seats for its relatives"),
    note: "Filled marks were adopted, open ones were not.",
    draw,
    rows: () => inOrder.map(row),
  });
}
