// @ts-check
// Charts with a share on each row, each with its denominator.
"use strict";

const MOST_ROWS = 28;
const ROWS_AT_AN_END = MOST_ROWS / 2 - 2;
const MIN_VOTES = Number(document.querySelector("main").dataset.minVotes);

/** As many of the comma-separated words as fit. */
function leadingWords(label, length) {
  const cut = label.length > length ? label.lastIndexOf(", ", length) : -1;
  return cut > 0 ? label.slice(0, cut) : shortened(label, length);
}

/** Of a long list a chart shows `ends`, around a row that counts the rest. `cut` is the sentence that says so. */
function rowsToDraw(all, ends = [all.slice(0, ROWS_AT_AN_END), all.slice(-ROWS_AT_AN_END)]) {
  if (all.length <= MOST_ROWS) return { shown: all, cut: null };
  const count = ends.flat().length;
  const gap = { label: "⋮", value: t("shares.others", { count: all.length - count }), isGap: true };
  return { shown: [...ends[0], gap, ...ends[1]], cut: t("shares.cut", { count, total: all.length }) };
}

/** Rows from top to bottom at y = 0, 1, 2, each with its `label` on the left and its `value` on the right. */
function rowsLayout(width, rows, { xaxis, top = 4, bottom = 4, annotations = [] }) {
  const labels = rows.map((row) => leadingWords(row.label, width < NARROW ? 17 : 30));
  const room = (texts) => Math.ceil(extent(texts.map((text) => textWidth(text, 12)))[1]) + 12;
  const beside = { xref: "paper", x: 1, xanchor: "left", xshift: 6, font: { size: 12, color: SOFT } };
  return baseLayout({
    width,
    height: 23 * rows.length + top + bottom,
    margin: { l: room(labels), r: room(rows.map((row) => row.value)), t: top, b: bottom },
    barmode: "overlay",
    xaxis: axis(xaxis),
    yaxis: axis({
      range: [rows.length - 0.5, -0.5],
      tickvals: rows.map((_, index) => index),
      ticktext: labels.map(plain),
      tickfont: { size: 12, color: INK },
      ticklabelstandoff: 6,
      showgrid: false,
    }),
    annotations: [...rows.map((row, y) => caption(row.value, { ...beside, y })), ...annotations],
  });
}

/**
 * Bars are { label, count, total, party, href }, and are drawn the largest first, in the party's colour. `names` are
 * the CSV's for label, count and total. A share of fewer than MIN_VOTES comes last, and gets no bar.
 */
function sharesFigure({ bars, names, note, ...texts }) {
  const isRanked = (bar) => bar.total >= MIN_VOTES;
  const ranked = sortedBy(bars.filter(isRanked), (bar) => -bar.count / bar.total);
  const few = sortedBy(
    bars.filter((bar) => !isRanked(bar)),
    (bar) => -bar.total,
  );
  const valued = (bar) => ({ ...bar, value: (isRanked(bar) ? shareOf : countOf)(bar.count, bar.total) });
  const all = [...ranked, ...few].map(valued);
  const most = Math.max(ranked.length, 2 * ROWS_AT_AN_END);
  const { shown, cut } = rowsToDraw(all, [all.slice(0, ROWS_AT_AN_END), all.slice(most - ROWS_AT_AN_END, most)]);
  const draw = (width) => {
    const common = { type: "bar", orientation: "h", y: shown.map((_, index) => index), width: 0.46, hoverinfo: "none" };
    const data = [
      { x: shown.map((bar) => Number(isRanked(bar))), marker: { color: WASH } },
      {
        x: shown.map((bar) => (isRanked(bar) ? bar.count / bar.total : 0)),
        marker: { color: shown.map((bar) => (bar.party ? colourOf(bar.party) : FOR)) },
      },
    ].map((trace) => ({ ...common, ...trace, customdata: shown.map((bar) => bar.href) }));
    return { data, layout: rowsLayout(width, shown, { xaxis: { range: [0, 1], visible: false } }) };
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
    note: [note, few.length && t("shares.few", { count: MIN_VOTES }), cut].filter(Boolean).join(" "),
    draw,
    rows,
    href: (row) => all.find((bar) => bar.label === row[names[0]]).href,
  });
}

const countOf = (count, total) => t("shares.count_of", { count, total });
const partyBar = (party, count, total) => ({ label: party, count, total, party, href: partyAddress(party) });
