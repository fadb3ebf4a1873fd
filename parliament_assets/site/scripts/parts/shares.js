// A bar chart of shares, each with its denominator.
"use strict";

/** Bars are { label, count, total, colour, href }. `names` are the CSV's for label, count and total. */
function sharesFigure({ title, note, bars, names }) {
  const draw = (width) => {
    const values = bars.map((bar) => shareOf(bar.count, bar.total));
    const labels = bars.map((bar) => shortened(bar.label, width < NARROW ? 20 : 34));
    const room = (texts) => Math.ceil(extent(texts.map((text) => textWidth(text, 12)))[1]) + 12;
    const places = bars.map((_, index) => index);
    const common = { type: "bar", orientation: "h", y: places, width: 0.6 };
    const data = [
      { ...common, x: bars.map(() => 1), marker: { color: WASH }, hoverinfo: "none" },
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
    bars.map(({ label, count, total }) => ({ [names[0]]: label, [names[1]]: count, [names[2]]: total, share: count / total }));
  return figure({ title, note, draw, rows, href: (row) => bars.find((bar) => bar.label === row[names[0]]).href });
}

const partyBar = (party, count, total) => ({ label: party, count, total, colour: colourOf(party), href: partyAddress(party) });
const largestFirst = (bars) => sortedBy(bars.filter((bar) => bar.total), (bar) => -bar.count / bar.total);
