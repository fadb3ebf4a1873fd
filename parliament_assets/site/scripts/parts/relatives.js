// A motion's close relatives over all years, on a time line, with the parties that voted differently.
"use strict";

async function relativesSection(motion, details) {
  const heading = "Its relatives";
  if (!details.relatives.length)
    return section(heading, null, notice("No other vote stands out as close to this one in wording."));
  const motions = await motionsNumbered(details.relatives.map(([, n]) => n));
  const relatives = details.relatives.map(([rank, n, text, vote, isRecurrence], index) => ({
    motion: motions[index],
    rank,
    text: fromPercent(text),
    vote: fromPercent(vote),
    isRecurrence,
    isEarlier: n < motion.n,
    ...unpackSides(details.relative_sides[index]),
  }));
  const inOrder = sortedBy([{ motion }, ...relatives], (relative) => relative.motion.date);
  return section(
    heading,
    `The ${counted(relatives.length, "vote")} most like this one in wording and in who backed them; 1 is ` +
      `the nearest. ` +
      "One that is not marked as asking the same may ask something else, or even the opposite, " +
      "so to vote differently on it need be no change of mind.",
    relativesFigure(motion, inOrder),
    el("ol.motions.relatives", inOrder.map(relativeItem)),
  );
}

function fromPercent(value) {
  return value == null ? null : value / 100;
}

/** As site/relatives.py packs them. Each change is { before, after }, both { party, vote }. */
function unpackSides([countCompared, ...numbers]) {
  const changes = [];
  for (let at = 0; at < numbers.length; at += 3) {
    const [party, earlierParty] = partiesNumbered(numbers.slice(at, at + 2));
    const [from, to] = numbers[at + 2] ? ["against", "for"] : ["for", "against"];
    changes.push({ before: { party: earlierParty, vote: from }, after: { party, vote: to } });
  }
  return { changes, countCompared };
}

function relativeItem({ motion, rank, text, vote, isRecurrence, isEarlier, changes, countCompared }) {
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
    (isRecurrence ? "Asks the same. " : "") +
    `${countChanged || "None"} of ${counted(countCompared, "party", "parties")} ` +
    (isRecurrence ? "changed sides. " : "voted differently. ") +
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
  const written = (changes) =>
    changes?.map(({ before, after }) => `${before.party} ${before.vote} > ${after.party} ${after.vote}`).join("; ");
  const row = ({ motion, rank, text, vote, isRecurrence, changes, countCompared }) => ({
    rank: rank ?? 0,
    ...motionRecord(motion),
    closeness: text,
    vote_similarity: vote,
    is_recurrence: rank && Boolean(isRecurrence),
    changed_sides: isRecurrence ? written(changes) : "",
    voted_differently: isRecurrence ? "" : written(changes),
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
