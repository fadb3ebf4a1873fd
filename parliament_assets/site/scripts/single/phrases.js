// @ts-check
// Words the labels and remarks of a selection, which come from Python as `structure_of` gives them.
"use strict";

function worded(part) {
  if (part.day) return longDay(part.day);
  if (!part.key) return part;
  if (part.key === "period") return periodInWords(part.values.period);
  const values = Object.entries(part.values).map(([name, value]) => [name, worded(value)]);
  return t(`selection.${part.key}`, Object.fromEntries(values));
}

/** Of a label of `parse_period`: a year, quarter, month, week, day or cabinet, or a range between two. */
function periodInWords(label) {
  if (label.includes("..")) {
    const [first, last] = label.split("..").map((end) => end && periodInWords(end));
    return t(!last ? "single.from" : first ? "common.day_range" : "single.until", { first, last });
  }
  if (/^\d{4}$/.test(label)) return label;
  if (/^\d{4}-Q\d$/.test(label)) return quarterName(label);
  if (/^\d{4}-W\d\d$/.test(label)) return t("single.week", { year: label.slice(0, 4), week: Number(label.slice(6)) });
  if (/^\d{4}-\d\d$/.test(label)) return longDay(`${label}-01`).replace("1 ", "");
  return /^\d{4}-\d\d-\d\d$/.test(label) ? longDay(label) : t("single.cabinet", { cabinet: label });
}
