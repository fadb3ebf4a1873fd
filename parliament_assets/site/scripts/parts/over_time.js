// Charts over the quarters, with the cabinets and elections behind them.
"use strict";

const TIME_KEY = "Shaded bands are cabinets; dotted lines are elections.";

const timeOf = (day) => Date.parse(day);
const middleOf = (id) => (timeOf(quarterDays(id).first) + timeOf(quarterDays(id).last)) / 2;

function timeRange() {
  const days = [quarterDays(chamber.span[0].window_id).first, quarterDays(chamber.span.at(-1).window_id).last];
  return days.map(timeOf);
}

/** A tick at the start of each year, or of fewer years if they would touch. */
function yearTicks([from, to], width) {
  const [first, last] = [from, to].map((time) => new Date(time).getUTCFullYear());
  const step = Math.ceil(((last - first + 1) * 48) / width);
  const years = Array.from({ length: last - first + 1 }, (_, index) => first + index).filter(
    (year) => year % step === 0,
  );
  return years
    .map((year) => ({ year, time: Math.max(from, Date.UTC(year, 0)) }))
    .filter(({ year, time }) => ((Date.UTC(year + step, 0) - time) / (to - from)) * width > 40);
}

/** The cabinets as { label, from, to } and the elections as { date, time }, within the time that has votes. */
function politicalCalendar() {
  const [start, end] = timeRange();
  const within = (day) => clamp(timeOf(day), start, end);
  const elections = chamber.elections.map(({ date }) => ({ date, time: timeOf(date) }));
  return {
    cabinets: cabinetPeriods().map(({ label, first, last }) => ({ label, from: within(first), to: within(last) })),
    elections: elections.filter(({ time }) => start <= time && time <= end),
  };
}

function timeLayout(width, { height = 260, yaxis, ...options } = {}) {
  const range = timeRange();
  const margin = { l: 44, r: 14, t: 20, b: 26 };
  const { cabinets, elections } = politicalCalendar();
  const pixels = ({ from, to }) => ((to - from) / (range[1] - range[0])) * (width - margin.l - margin.r);
  const upright = { yref: "paper", y0: 0, y1: 1, layer: "below" };
  const band = ({ from, to }, index) => ({
    ...upright,
    type: "rect",
    x0: from,
    x1: to,
    line: { width: 0 },
    fillcolor: faded(SOFT, index % 2 ? 0.1 : 0.04),
  });
  const election = ({ time }) => ({
    ...upright,
    type: "line",
    x0: time,
    x1: time,
    line: { color: SOFT, width: 1, dash: "2px,3px" },
  });
  const named = cabinets.filter((cabinet) => textWidth(cabinet.label, 11) < pixels(cabinet));
  const ticks = yearTicks(range, width - margin.l);
  return baseLayout({
    width,
    height,
    margin,
    xaxis: axis({
      type: "linear",
      range,
      showgrid: false,
      ticks: "outside",
      tickcolor: RULE,
      tickvals: ticks.map((tick) => tick.time),
      ticktext: ticks.map((tick) => String(tick.year)),
    }),
    yaxis: axis({ nticks: 6, gridcolor: faded(SOFT, 0.15), ticklabelstandoff: 4, ...yaxis }),
    shapes: [...cabinets.map(band), ...elections.map(election)],
    annotations: named.map(({ label, from, to }) =>
      caption(label, { x: (from + to) / 2, yref: "paper", y: 1, yanchor: "bottom" }),
    ),
    ...options,
  });
}

/** A line through `value(row)` of rows with a window_id. It breaks at a quarter that has none. */
function quarterlyLine(rows, value, describe, { colour = FOR, dash, symbol } = {}) {
  const byWindow = new Map(rows.map((row) => [row.window_id, row]));
  const ids = chamber.span.map((window) => window.window_id);
  const each = (result) => ids.map((id) => (byWindow.has(id) ? result(byWindow.get(id)) : null));
  return {
    mode: "lines+markers",
    x: ids.map(middleOf),
    y: each(value),
    line: { color: colour, width: 2, dash },
    marker: { size: ids.length > 40 ? 4 : 6, symbol },
    hoverinfo: "text",
    hovertext: each((row) => tooltip(quarterName(row.window_id), ...[describe(row)].flat())),
    customdata: ids.map(compassAddress),
  };
}
