// @ts-check
// Where the backers of a member's motions stand, beside those of the motions of the rest of their party.
"use strict";

const ERRORS_IN_INTERVAL = 1.96;

function ownPositionSection(member) {
  const heading = t("member.position.heading");
  if (!member.positions.length) return section(heading, t("member.position.none", { name: member.name }));
  return section(
    heading,
    t("member.position.introduction", { name: member.name }),
    columns(ownPositionFigure(member, "x"), ownPositionFigure(member, "y")),
  );
}

const isTerm = (period) => period.startsWith("term-");
const ownPeriodName = (period) => (isTerm(period) ? t("member.position.term", { year: period.slice(5) }) : period);

/** A line per year, and below those one per term. */
function ownPositionFigure({ name, positions }, dimension) {
  const rows = positions.map((position) => ({
    own_period: ownPeriodName(position.period),
    party: position.party,
    motions_filed: position.count_motions,
    own_position: position[dimension],
    standard_error: position[`${dimension}_se`],
    colleagues_position: position[`colleagues_${dimension}`],
  }));
  const places = positions.map(({ period }, at) => at + (isTerm(period) ? 0.4 : 0));
  const reach = (row) => ERRORS_IN_INTERVAL * row.standard_error;
  const farthest = (row) => Math.max(Math.abs(row.own_position) + reach(row), Math.abs(row.colleagues_position));
  const limit = 1.12 * Math.max(0.1, ...rows.map(farthest));
  const draw = (width) => {
    const colours = rows.map((row) => lineColour(colourOf(row.party ?? "")));
    const points = (key, who, marker) => ({
      mode: "markers",
      x: rows.map((row) => row[key]),
      y: places,
      marker,
      hoverinfo: "text",
      hovertext: rows.map((row) => tooltip(who, `${row.own_period}: ${decimal(row[key])}`)),
    });
    const interval = (row, at) => [-1, 1].map((side) => ({ x: row.own_position + side * reach(row), y: places[at] }));
    const data = [
      strokes(rows.map(interval), { color: SOFT, width: 1.5 }),
      points("colleagues_position", t("member.position.colleagues"), { symbol: "diamond-open", size: 13, color: INK }),
      points("own_position", name, { size: 11, color: colours }),
    ];
    const lines = rows.map((row) => [
      row.own_period,
      t("member.position.basis_of_row", { party: shortened(row.party ?? MISSING, 16), count: row.motions_filed }),
    ]);
    const ends = dimension === "x" ? [t("member.position.left"), t("member.position.right")] : [];
    const layout = baseLayout({
      width,
      height: 38 * (places.at(-1) + 1) + 44,
      margin: { l: Math.max(...lines.flat().map((line) => textWidth(line, 11))) + 14, r: 8, t: 20, b: 24 },
      xaxis: axis({ range: [-limit, limit], zeroline: true, zerolinecolor: RULE, nticks: 7 }),
      yaxis: axis({
        range: [places.at(-1) + 0.5, -0.5],
        tickvals: places,
        ticktext: lines.map(([period, basis]) => `<b>${plain(period)}</b><br>${plain(basis)}`),
        ticklabelstandoff: 6,
      }),
      annotations: ends.map((end, x) => caption(end, { xref: "paper", yref: "paper", x, y: 1, yanchor: "bottom" })),
    });
    return { data, layout };
  };
  return figure({
    name: `own-${dimension}`,
    title: t(`member.position.title.${dimension}`),
    fullTitle: t(`member.position.full_title.${dimension}`, { name }),
    basis: t("member.position.basis", { days: periodDates(ALL_YEARS) }),
    note: t("member.position.key", { name }),
    draw,
    rows: () => rows,
  });
}
