// @ts-check
// Charts over the quarters, with the cabinets and elections behind them.
"use strict";

const DAY_MILLISECONDS = 86_400_000;

const timeOf = (day) => Date.parse(day);
const middleOf = (id) => (timeOf(quarterDays(id).first) + timeOf(quarterDays(id).last)) / 2;

/** The key to what `timeLayout` draws. */
const timeKey = () => t("over_time.key");

/** The days with votes from the first to the last of those rows' quarters, in words. */
function datesOfQuarters(rows) {
  const ids = rows.map((row) => row.window_id).sort();
  return periodDates({ first: quarterDays(ids[0]).first, last: quarterDays(ids.at(-1)).last });
}

function timeRange() {
  const days = [quarterDays(chamber.span[0].window_id).first, quarterDays(chamber.span.at(-1).window_id).last];
  return days.map(timeOf);
}

/** A tick at the start of each year, or of fewer years if they would touch. */
function yearTicks(range, width) {
  const [from, to] = range;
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

/** The rows of `cabinets` in which a party governed, under any name, between the first vote and the last. */
const cabinetTermsOf = (party) =>
  ofParty(party, chamber.cabinets).filter(
    (term) => term.first_day <= chamber.lastDay && (term.last_day ?? chamber.lastDay) >= chamber.firstDay,
  );

/** A party's terms as lines at height `y`, for `strokes`. One term runs on into the next. */
function termLines(party, y) {
  const [start, end] = timeRange();
  return cabinetTermsOf(party).map(({ first_day, last_day }) =>
    [timeOf(first_day), last_day ? timeOf(last_day) + DAY_MILLISECONDS : end].map((time) => ({
      x: clamp(time, start, end),
      y,
    })),
  );
}

function timeLayout(width, { height = 260, left = 44, yaxis = {}, annotations = [], ...options } = {}) {
  const range = timeRange();
  const margin = { l: left, r: 14, t: 20, b: 26 };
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
  const name = ({ label, from, to }) => caption(label, { x: (from + to) / 2, yref: "paper", y: 1, yanchor: "bottom" });
  const named = cabinets.filter((cabinet) => textWidth(cabinet.label, 11) < pixels(cabinet));
  const ticks = yearTicks(range, width - margin.l);
  return baseLayout({
    width,
    height,
    margin,
    xaxis: axis({
      type: "linear",
      range,
      anchor: "free",
      position: 0,
      showgrid: false,
      ticks: "outside",
      tickcolor: RULE,
      tickvals: ticks.map((tick) => tick.time),
      ticktext: ticks.map((tick) => String(tick.year)),
    }),
    yaxis: valueAxis(yaxis),
    shapes: [...cabinets.map(band), ...elections.map(election)],
    annotations: [...named.map(name), ...annotations],
    ...options,
  });
}

const valueAxis = (options) => axis({ nticks: 6, gridcolor: faded(SOFT, 0.15), ticklabelstandoff: 4, ...options });

/** A line through `value(row)` of rows with a window_id. It breaks at a quarter that has none. */
function quarterlyLine(rows, value, describe, { colour = FOR, dash = undefined, symbol = undefined } = {}) {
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
    hovertext: each((row) => tooltip(capital(quarterName(row.window_id)), ...[describe(row)].flat())),
    customdata: ids.map(compassAddress),
  };
}
