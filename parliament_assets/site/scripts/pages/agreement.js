// The heatmap of agreement, and the votes on which a chosen pair parted.
"use strict";

const AGREEMENT_SCALE = [
  [0, "#cf7a45"],
  [0.3, "#edbf9d"],
  [0.5, "#f7f5f1"],
  [0.75, "#b2cde0"],
  [1, "#4a8cba"],
];

async function agreementPage(parameters) {
  const period = periodOf(parameters.period ?? chamber.span.at(-1).window_id);
  const pairs = await agreementIn(period);
  const parties = leftToRight(distinct(pairs.map((pair) => pair.party)), (id) => overlaps(period, id));
  const [a, b] = [parameters.a, parameters.b].map((party) => nameIn(period, party ?? ""));
  const choices = [["", [["", "Choose"], ...parties.map((party) => [party, party])]]];
  const filters = el(
    "div.filters",
    periodSelect(period, (key) => revisit({ period: key })),
    select("Party", a, choices, (party) => revisit({ a: party })),
    select("Compared with", b, choices, (party) => revisit({ b: party })),
  );
  const detail = a && b && a !== b ? await disagreements(period, a, b, pairs) : closestAndFurthest(period, pairs);
  const content = [
    pageHead(
      "Who votes with whom",
      "The share of votes in which two parties took the same side. Choose a pair to see where they parted.",
    ),
    filters,
    pairs.length
      ? el("div.with-aside", agreementFigure(period, parties, pairs, [a, b]), el("aside.reading", detail))
      : notice(`No two parties voted ${period.phrase}.`),
  ];
  return { title: "Agreement", content };
}

function agreementFigure(period, parties, pairs, chosen) {
  const byParty = groupedBy(pairs, (pair) => pair.party);
  const grid = (value) =>
    parties.map((party) =>
      parties.map((other) => {
        const pair = byParty.get(party).find((row) => row.other_party === other);
        return pair?.count_votes >= MIN_VOTES ? value(pair, pair.count_alike / pair.count_votes) : null;
      }),
    );
  const draw = (width) => {
    const size = width < NARROW || parties.length > 24 ? 10 : 12;
    const labels = parties.map((party) => shortened(party, width < NARROW ? 11 : 20));
    const room = Math.ceil(extent(labels.map((label) => textWidth(label, size)))[1]) + 12;
    const cell = Math.min(52, (width - room) / parties.length);
    const places = parties.map((_, index) => index);
    const ticks = {
      tickvals: places,
      ticktext: labels.map(plain),
      showgrid: false,
      ticklabelstandoff: 4,
      tickfont: { size: Math.min(size, cell), color: INK },
    };
    const heatmap = {
      type: "heatmap",
      z: grid((_, share) => share),
      zmin: 0,
      zmax: 1,
      xgap: 1,
      ygap: 1,
      colorscale: AGREEMENT_SCALE,
      colorbar: {
        orientation: "h",
        y: 0,
        yanchor: "top",
        x: 1,
        xanchor: "right",
        xpad: 16,
        len: 220,
        lenmode: "pixels",
        thickness: 8,
        outlinewidth: 0,
        tickformat: ".0%",
        tickvals: [0, 0.5, 1],
        tickfont: { size: 11, color: SOFT },
      },
      text: grid((_, share) => String(Math.floor(100 * share + (share < 0.99 ? 0.5 : 0)))).map((row) =>
        row.map((text) => text ?? ""),
      ),
      texttemplate: cell >= 13 ? "%{text}" : "",
      textfont: { size: clamp(Math.round(cell * 0.36), 8, 13), color: INK },
      hoverongaps: false,
      hoverinfo: "text",
      hovertext: grid((pair) =>
        tooltip(
          `${pair.party} and ${pair.other_party}`,
          `Alike in ${shareOf(pair.count_alike, pair.count_votes)} votes`,
        ),
      ),
      customdata: grid((pair) => pairAddress(period, pair.party, pair.other_party)),
    };
    const [row, column] = chosen.map((party) => parties.indexOf(party));
    const outline = {
      type: "rect",
      x0: column - 0.5,
      x1: column + 0.5,
      y0: row - 0.5,
      y1: row + 0.5,
      line: { color: INK, width: 2.5 },
    };
    const side = cell * parties.length;
    const layout = baseLayout({
      width,
      height: room + side + 44,
      margin: { l: room, t: room, r: width - room - side, b: 44, autoexpand: false },
      xaxis: axis({ ...ticks, side: "top", tickangle: -90 }),
      yaxis: axis({ ...ticks, autorange: "reversed" }),
      shapes: row >= 0 && column >= 0 ? [outline] : [],
    });
    return { data: [heatmap], layout };
  };
  return figure({
    title: `Votes cast alike ${period.phrase}, in per cent`,
    note:
      "Parties run from left to right on the compass. Only votes in which both took part count, " +
      `unanimous ones too. A pair with fewer than ${MIN_VOTES} is left blank.`,
    draw,
    rows: () => pairs.map((pair) => ({ ...pair, agreement: pair.count_alike / pair.count_votes })),
    href: (row) => pairAddress(period, row.party, row.other_party),
  });
}

function closestAndFurthest(period, pairs) {
  const once = pairs.filter((pair) => pair.party < pair.other_party && pair.count_votes >= MIN_VOTES);
  if (!once.length) return notice(`No two parties shared ${MIN_VOTES} votes ${period.phrase}.`);
  const ranked = sortedBy(once, (pair) => -pair.count_alike / pair.count_votes);
  const item = (pair) =>
    el(
      "li",
      el("a", { href: pairAddress(period, pair.party, pair.other_party) }, `${pair.party} and ${pair.other_party}`),
      el("span", shareOf(pair.count_alike, pair.count_votes)),
    );
  return [
    el("section", el("h2", "Most often alike"), el("ol.ranking", ranked.slice(0, 6).map(item))),
    el("section", el("h2", "Least often alike"), el("ol.ranking", ranked.slice(-6).reverse().map(item))),
  ];
}

async function disagreements(period, a, b, pairs) {
  const selection = (...content) =>
    el("section", { "data-selection": true, tabindex: -1 }, el("h2", `${a} and ${b}`), content);
  const pair = pairs.find((row) => row.party === a && row.other_party === b);
  if (!pair) return selection(notice(`They took part in no vote together ${period.phrase}.`));
  const [first, second] = [a, b].map((party) => ofParty(party, chamber.parties).map((row) => row.number));
  const holdsAny = (side, numbers) => numbers.some((number) => side.includes(number));
  const opposes = (motion, one, other) => holdsAny(motion.parties_for, one) && holdsAny(motion.parties_against, other);
  const motions = (await motionsIn(period))
    .filter((motion) => opposes(motion, first, second) || opposes(motion, second, first))
    .reverse();
  const options = (motion) => ({
    remark: opposes(motion, first, second) ? `${a} for, ${b} against` : `${b} for, ${a} against`,
  });
  const alike =
    `voted alike in ${whole(pair.count_alike)} of ${counted(pair.count_votes, "vote")} ` +
    `${period.phrase} (${percent(pair.count_alike / pair.count_votes)}).`;
  return selection(
    el(
      "p",
      partyLink(a),
      " and ",
      partyLink(b),
      ` ${alike} `,
      motions.length ? `They parted on ${whole(motions.length)}, the latest first:` : "They never parted.",
    ),
    motions.length > 0 && [
      motionList(motions, { first: 5, options }),
      csvButton(`Where ${a} and ${b} disagreed ${period.phrase}`, () => motions.map(motionRecord)),
    ],
  );
}
