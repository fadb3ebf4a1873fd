// @ts-check
// A period is { key, label, phrase, first, last }: all years, one year, a quarter or a cabinet. Its key goes in the
// address, its label in a list, and its phrase in a sentence: "in 2024", "onder het kabinet-Schoof".
"use strict";

const ALL_YEARS = {
  key: "all",
  get label() {
    return t("periods.all.label");
  },
  get phrase() {
    return t("periods.all.phrase");
  },
  first: "0000",
  last: "9999",
};

const holds = (period, day) => period.first <= day && day <= period.last;
const overlaps = (period, id) => quarterDays(id).first <= period.last && quarterDays(id).last >= period.first;
const covers = (period, id) => Object.values(quarterDays(id)).every((day) => holds(period, day));

/** The rows of the quarters that lie wholly in the period. A cabinet's first and last quarter mostly do not. */
const during = (period, rows) => rows.filter((row) => covers(period, row.window_id));

function quarterPeriod(id) {
  const phrase = t("periods.in", { period: quarterInSentence(id) });
  return { key: id, label: capital(quarterName(id)), phrase, ...quarterDays(id) };
}

function yearPeriod(year) {
  const phrase = t("periods.in", { period: year });
  return { key: year, label: year, phrase, first: `${year}-01-01`, last: `${year}-12-31` };
}

/** The cabinets that governed at some time between the first vote and the last. */
function cabinetPeriods() {
  const periods = [...groupedBy(chamber.cabinets, (row) => row.cabinet)].map(([cabinet, rows]) => ({
    key: cabinet,
    label: cabinet,
    phrase: t("periods.under", { cabinet }),
    isCabinet: true,
    first: rows[0].first_day,
    last: rows
      .map((row) => row.last_day ?? ALL_YEARS.last)
      .sort()
      .at(-1),
  }));
  return periods.filter((period) => period.first <= chamber.lastDay && period.last >= chamber.firstDay);
}

/** The days of a period, as far as the votes on record reach: "2 July 2024 to 3 June 2025". For a chart's `basis`. */
function periodDates({ first, last }) {
  const [from, to] = [[first, chamber.firstDay].sort()[1], [last, chamber.lastDay].sort()[0]];
  return from <= to ? dayRange(from, to) : dayRange(first, last);
}

/** A heading names the period only if the reader chose one. */
const headingIn = (period, heading) =>
  period === ALL_YEARS ? heading : t("periods.heading", { heading, period: period.phrase });

/** The id of the quarter that an address names in any letter case, else undefined. */
function quarterNamed(text) {
  const [, year, number] = text.trim().match(/^(\d{4})[- ]?[QK]([1-4])$/i) ?? [];
  return year && `${year}-Q${number}`;
}

/** The period that an address names, in any letter case. */
function periodOf(key) {
  if (!key || isSameName(key, ALL_YEARS.key)) return ALL_YEARS;
  if (quarterNamed(key)) return quarterPeriod(quarterNamed(key));
  if (/^\d{4}$/.test(key)) return yearPeriod(key);
  const cabinet = cabinetPeriods().find((period) => isSameName(period.key, key));
  if (!cabinet) throw new NotFound(t("periods.unknown", { period: key }));
  return cabinet;
}

/** The list of periods. A chosen cabinet has its dates beside it. */
function periodSelect(period, onChange) {
  const ids = chamber.span.map((window) => window.window_id).reverse();
  const options = (periods) => periods.map(({ key, label }) => [key, label]);
  const groups = [
    ["", options([ALL_YEARS])],
    [t("periods.years"), options(distinct(ids.map((id) => id.slice(0, 4))).map(yearPeriod))],
    [t("periods.cabinets"), options(cabinetPeriods().reverse())],
    [t("periods.quarters"), options(ids.map(quarterPeriod))],
  ];
  const dates = el("span.dates");
  const showDates = ({ isCabinet = false, first, last }) =>
    fill(
      dates,
      isCabinet && (last === ALL_YEARS.last ? t("periods.since", { day: longDay(first) }) : dayRange(first, last)),
    );
  const field = select(t("periods.label"), period.key, groups, (key) => {
    showDates(periodOf(key));
    onChange(key);
  });
  showDates(period);
  field.append(dates);
  return field;
}
