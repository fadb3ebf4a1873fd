// @ts-check
// The agreement of each two parties as a grid.
"use strict";

const HEATMAP_STOPS = [0, 0.3, 0.5, 0.75, 1]; // for the colours of --agreement
const HEATMAP_EDGE = 4; // the last column's label is a little wider than its cell

/** `chosen` are the two parties whose cell is outlined. */
function agreementFigure(period, parties, pairs, chosen) {
  const shown = pairs.filter((pair) => pair.count_votes >= MIN_VOTES);
  const [fewest, most] = extent(shown.map((pair) => pair.count_votes));
  const range = fewest === most ? "agreement.basis.same" : "agreement.basis.range";
  return figure({
    name: "agreement",
    parameters: { period: period.key },
    title: t("agreement.title", { period: period.phrase }),
    fullTitle: t("agreement.full_title", { period: period.phrase, chamber: CHAMBER }),
    basis: t(shown.length ? range : "agreement.basis.none", { dates: periodDates(period), fewest, most }),
    note: [
      t("agreement.key"),
      shown.length < parties.length * (parties.length - 1) && t("agreement.blank", { count: MIN_VOTES }),
      chosen.every((party) => parties.includes(party)) && t("agreement.outlined", { pair: inWords(chosen) }),
    ]
      .filter(Boolean)
      .join(" "),
    hint: t("agreement.hint"),
    draw: (width) => drawHeatmap(width, period, parties, shown, chosen),
    rows: () => pairs.map((pair) => ({ ...pair, agreement: pair.count_alike / pair.count_votes })),
    href: (row) => pairAddress(period, row.party, row.other_party),
  });
}

function drawHeatmap(width, period, parties, pairs, chosen) {
  const size = width < NARROW || parties.length > 24 ? 10 : 12;
  const labels = parties.map((party) => shortened(party, width < NARROW ? 11 : 20));
  const room = Math.ceil(extent(labels.map((label) => textWidth(label, size)))[1]) + 12;
  const cell = Math.min(52, (width - room - HEATMAP_EDGE) / parties.length);
  const side = cell * parties.length;
  const ticks = {
    tickvals: parties.map((_, index) => index),
    ticktext: labels.map(plain),
    showgrid: false,
    ticklabelstandoff: 4,
    ticklabeloverflow: "allow",
    tickfont: { size: Math.min(size, cell), color: INK },
  };
  const [row, column] = chosen.map((party) => parties.indexOf(party));
  const corners = { x0: column - 0.5, x1: column + 0.5, y0: row - 0.5, y1: row + 0.5 };
  const layout = baseLayout({
    width,
    height: room + side + 44,
    margin: { l: room, t: room, r: width - room - side, b: 44, autoexpand: false },
    xaxis: axis({ ...ticks, side: "top", tickangle: -90 }),
    yaxis: axis({ ...ticks, autorange: "reversed" }),
    shapes: row >= 0 && column >= 0 ? [{ type: "rect", ...corners, line: { color: INK, width: 2.5 } }] : [],
  });
  return { data: [heatmapTrace(period, parties, pairs, cell)], layout };
}

function heatmapTrace(period, parties, pairs, cell) {
  const byNames = new Map(pairs.map((pair) => [`${pair.party}\n${pair.other_party}`, pair]));
  const grid = (value, blank = null) =>
    parties.map((party) =>
      parties.map((other) => {
        const pair = byNames.get(`${party}\n${other}`);
        return pair ? value(pair, pair.count_alike / pair.count_votes) : blank;
      }),
    );
  const colours = styleValue("agreement").split(/\s+/);
  return {
    type: "heatmap",
    z: grid((_, share) => share),
    zmin: 0,
    zmax: 1,
    xgap: 1,
    ygap: 1,
    colorscale: HEATMAP_STOPS.map((stop, index) => [stop, colours[index]]),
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
    text: grid((_, share) => String(Math.floor(100 * share + (share < 0.99 ? 0.5 : 0))), ""),
    texttemplate: cell >= 13 ? "%{text}" : "",
    textfont: { size: clamp(Math.round(cell * 0.36), 8, 13), color: INK },
    hoverongaps: false,
    hoverinfo: "text",
    hovertext: grid(({ party, other_party, count_alike, count_votes }) =>
      tooltip(inWords([party, other_party]), t("agreement.cell", { share: shareOf(count_alike, count_votes) })),
    ),
    customdata: grid((pair) => pairAddress(period, pair.party, pair.other_party)),
  };
}
