// A bar chart of shares, each with its denominator.
"use strict";

const MOST_BARS = 28;
const FEW_VOTES = 10;

/** As many of the comma-separated words as fit. */
function leadingWords(label, length) {
  const cut = label.length > length ? label.lastIndexOf(", ", length) : -1;
  return cut > 0 ? label.slice(0, cut) : shortened(label, length);
}

/**
 * Bars are { label, count, total, colour, href }, and are drawn the largest first. `names` are the CSV's for label,
 * count and total. Of a long list the chart shows both ends, and the table all.
 */
function sharesFigure({ bars: given, names, ...texts }) {
  const all = sortedBy(given, (bar) => -bar.count / bar.total);
  const atEachEnd = MOST_BARS / 2 - 2;
  const gap = { label: "⋮", count: 0, total: 0 };
  // Shares of a few votes would take both ends by chance.
  const solid = all.filter((bar) => bar.total >= FEW_VOTES);
  const ranked = solid.length >= 2 * atEachEnd ? solid : all;
  const bars = all.length > MOST_BARS ? [...ranked.slice(0, atEachEnd), gap, ...ranked.slice(-atEachEnd)] : all;
  const draw = (width) => {
    const values = bars.map((bar) =>
      bar === gap ? `${all.length - 2 * atEachEnd} others` : shareOf(bar.count, bar.total),
    );
    const labels = bars.map((bar) => leadingWords(bar.label, width < NARROW ? 19 : 30));
    const room = (texts) => Math.ceil(extent(texts.map((text) => textWidth(text, 12)))[1]) + 12;
    const places = bars.map((_, index) => index);
    const common = { type: "bar", orientation: "h", y: places, width: 0.46 };
    const data = [
      { ...common, x: bars.map((bar) => (bar === gap ? 0 : 1)), marker: { color: WASH }, hoverinfo: "none" },
      {
        ...common,
        x: bars.map((bar) => bar.count / bar.total),
        marker: { color: bars.map((bar) => bar.colour ?? FOR) },
        hoverinfo: "none",
      },
    ].map((trace) => ({ ...trace, customdata: bars.map((bar) => bar.href) }));
    const ticks = { range: [bars.length - 0.5, -0.5], tickvals: places, showgrid: false, ticklabelstandoff: 6 };
    const beside = { xref: "paper", x: 1, xanchor: "left", xshift: 6, font: { size: 12, color: SOFT } };
    const layout = baseLayout({
      width,
      height: 23 * bars.length + 8,
      margin: { l: room(labels), r: room(values), t: 4, b: 4 },
      barmode: "overlay",
      xaxis: axis({ range: [0, 1], visible: false }),
      yaxis: axis({ ...ticks, ticktext: labels.map(plain), tickfont: { size: 12, color: INK } }),
      annotations: values.map((value, y) => caption(value, { ...beside, y })),
    });
    return { data, layout };
  };
  const rows = () =>
    all.map(({ label, count, total }) => ({
      [names[0]]: label,
      [names[1]]: count,
      [names[2]]: total,
      share: count / total,
    }));
  return figure({ ...texts, draw, rows, href: (row) => all.find((bar) => bar.label === row[names[0]]).href });
}

const partyBar = (party, count, total) => ({
  label: party,
  count,
  total,
  colour: colourOf(party),
  href: partyAddress(party),
});
