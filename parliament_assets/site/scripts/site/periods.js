// A period is { key, label, first, last }: all years, one year, a quarter or a cabinet. Its key goes in the address.
"use strict";

const ALL_YEARS = { key: "all", label: "All years", phrase: "over all years", first: "0000", last: "9999" };

const holds = (period, day) => period.first <= day && day <= period.last;
const overlaps = (period, id) => quarterDays(id).first <= period.last && quarterDays(id).last >= period.first;
const covers = (period, id) => Object.values(quarterDays(id)).every((day) => holds(period, day));
const during = (period, rows) => rows.filter((row) => covers(period, row.window_id));

function quarterPeriod(id) {
  return { key: id, label: quarterName(id), phrase: `in ${quarterName(id)}`, ...quarterDays(id) };
}

function yearPeriod(year) {
  return { key: year, label: year, phrase: `in ${year}`, first: `${year}-01-01`, last: `${year}-12-31` };
}

/** The cabinets that governed at some time between the first vote and the last. */
function cabinetPeriods() {
  const periods = [...groupedBy(chamber.cabinets, (row) => row.cabinet)].map(([cabinet, rows]) => ({
    key: cabinet,
    label: cabinet,
    phrase: `under the ${cabinet} cabinet`,
    first: rows[0].first_day,
    last: rows
      .map((row) => row.last_day ?? ALL_YEARS.last)
      .sort()
      .at(-1),
  }));
  return periods.filter((period) => period.first <= chamber.lastDay && period.last >= chamber.firstDay);
}

function periodOf(key, { hasCabinets = true } = {}) {
  if (!key || key === ALL_YEARS.key) return ALL_YEARS;
  if (/^\d{4}-Q[1-4]$/.test(key)) return quarterPeriod(key);
  if (/^\d{4}$/.test(key)) return yearPeriod(key);
  const cabinet = hasCabinets && cabinetPeriods().find((period) => period.key === key);
  if (!cabinet) throw new NotFound(`This page knows no period called “${key}”.`);
  return cabinet;
}

function periodSelect(period, onChange, { hasCabinets = true } = {}) {
  const ids = chamber.span.map((window) => window.window_id).reverse();
  const options = (periods) => periods.map(({ key, label }) => [key, label]);
  const groups = [
    ["", options([ALL_YEARS])],
    ["Years", options(distinct(ids.map((id) => id.slice(0, 4))).map(yearPeriod))],
    ["Cabinets", hasCabinets ? options(cabinetPeriods().reverse()) : []],
    ["Quarters", options(ids.map(quarterPeriod))],
  ];
  return select("Period", period.key, groups, onChange);
}
