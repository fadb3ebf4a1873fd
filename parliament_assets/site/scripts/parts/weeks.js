// @ts-check
// ISO weeks, such as 2025-W24: each runs from Monday, and belongs to the year of its Thursday.
"use strict";

const MS_PER_DAY = 86_400_000;
const daysAfter = (day, count) => new Date(Date.parse(day) + count * MS_PER_DAY).toISOString().slice(0, 10);
const mondayBefore = (day) => daysAfter(day, -((new Date(day).getUTCDay() + 6) % 7));

function weekOfDay(day) {
  const thursday = daysAfter(mondayBefore(day), 3);
  const year = thursday.slice(0, 4);
  const number = 1 + Math.floor((Date.parse(thursday) - Date.parse(`${year}-01-01`)) / (7 * MS_PER_DAY));
  return `${year}-W${String(number).padStart(2, "0")}`;
}

const weekParts = (week) => ({ year: week.slice(0, 4), number: Number(week.slice(6)) });

function weekDays(week) {
  const { year, number } = weekParts(week);
  const first = daysAfter(mondayBefore(`${year}-01-04`), 7 * (number - 1));
  return { first, last: daysAfter(first, 6) };
}

/** By the Kamer's clock, wherever the reader is. Swedish writes a day as ISO does. */
const runningWeek = () => weekOfDay(new Date().toLocaleDateString("sv", { timeZone: "Europe/Amsterdam" }));

/** The week that an address names, by its number or by one of its days. */
function weekNamed(text) {
  const isDay = /^[12]\d{3}-\d\d-\d\d$/.test(text) && !Number.isNaN(Date.parse(text)) && daysAfter(text, 0) === text;
  if (isDay) return weekOfDay(text);
  const [, year, number] = text.trim().match(/^([12]\d{3})[- ]?w(?:eek)?[- ]?(\d\d?)$/i) ?? [];
  if (!year) throw new NotFound(t("week.not_a_week", { text }));
  const week = `${year}-W${number.padStart(2, "0")}`;
  if (weekOfDay(weekDays(week).first) !== week) throw new NotFound(t("week.no_such_week", weekParts(week)));
  return week;
}

const weekName = (week) => t("week.name", weekParts(week));

/** "Tuesday 10 June and Thursday 12 June 2025". */
function votingDays(days) {
  const named = (day, at) => {
    const format = new Intl.DateTimeFormat(t("common.locale"), { weekday: "long", timeZone: "UTC" });
    const date = days[at + 1]?.startsWith(day.slice(0, 4)) ? dayWithoutYear(day) : longDay(day);
    return `${format.format(new Date(day))} ${date}`;
  };
  return inWords(days.map(named));
}
