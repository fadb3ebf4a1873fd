// @ts-check
// A bar chart of shares, each with its denominator.
"use strict";

const MOST_BARS = 28;
const MIN_VOTES = Number(document.querySelector("main").dataset.minVotes);

/** As many of the comma-separated words as fit. */
function leadingWords(label, length) {
  const cut = label.length > length ? label.lastIndexOf(", ", length) : -1;
  return cut > 0 ? label.slice(0, cut) : shortened(label, length);
}

/**
 * Bars are { label, count, total, colour, href }, and are drawn the largest first. `names` are the CSV's for label,
 * count and total. Of a long list the chart shows both ends, and the table all. A share of fewer than MIN_VOTES comes
 * last, and gets no bar.
 */
function sharesFigure({ bars: given, names, note, ...texts }) {
  const isRanked = (bar) => bar.total >= MIN_VOTES;
  const ranked = sortedBy(given.filter(isRanked), (bar) => -bar.count / bar.total);
  const few = sortedBy(
    given.filter((bar) => !isRanked(bar)),
    (bar) => -bar.total,
  );
  const all = [...ranked, ...few];
  const atEachEnd = MOST_BARS / 2 - 2;
  const gap = { label: "⋮", count: 0, total: 0 };
  const shortList =
    ranked.length > 2 * atEachEnd
      ? [...ranked.slice(0, atEachEnd), gap, ...ranked.slice(-atEachEnd)]
      : [...all.slice(0, 2 * atEachEnd), gap];
  const bars = all.length > MOST_BARS ? shortList : all;
  const shownValue = (bar) => (isRanked(bar) ? shareOf(bar.count, bar.total) : `${bar.count} of ${bar.total}`);
  const draw = (width) => {
    const values = bars.map((bar) => (bar === gap ? `${all.length - 2 * atEachEnd} others` : shownValue(bar)));
    const labels = bars.map((bar) => leadingWords(bar.label, width < NARROW ? 19 : 30));
    const room = (texts) => Math.ceil(extent(texts.map((text) => textWidth(text, 12)))[1]) + 12;
    const places = bars.map((_, index) => index);
    const common = { type: "bar", orientation: "h", y: places, width: 0.46 };
    const data = [
      { ...common, x: bars.map((bar) => Number(isRanked(bar))), marker: { color: WASH }, hoverinfo: "none" },
      {
        ...common,
        x: bars.map((bar) => (isRanked(bar) ? bar.count / bar.total : 0)),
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
  return figure({
    ...texts,
    note: few.length ? `${note} A share of fewer than ${MIN_VOTES} is not ranked.` : note,
    draw,
    rows,
    href: (row) => all.find((bar) => bar.label === row[names[0]]).href,
  });
}

const partyBar = (party, count, total) => ({
  label: party,
  count,
  total,
  colour: colourOf(party),
  href: partyAddress(party),
});
