// @ts-check
// Numbers, dates, quarters and the Kamer's terms as a reader sees them, in the reader's language.
"use strict";

const FORMATS = Object.fromEntries(
  Object.entries(CATALOGUES).map(([language, { "common.locale": locale }]) => [
    language,
    {
      day: new Intl.DateTimeFormat(locale, { day: "numeric", month: "long", year: "numeric", timeZone: "UTC" }),
      whole: new Intl.NumberFormat(locale),
    },
  ]),
);
const QUARTER_DAYS = [
  ["01-01", "03-31"],
  ["04-01", "06-30"],
  ["07-01", "09-30"],
  ["10-01", "12-31"],
];
const MISSING = "–";

const withDecimalMark = (digits) => String(digits).replace(".", t("common.decimal_mark"));
const whole = (number) => (number == null ? MISSING : FORMATS[LANGUAGE].whole.format(number));
const decimal = (number, places = 2) =>
  number == null ? MISSING : withDecimalMark(Number(number.toFixed(places)).toFixed(places)).replace("-", "−");
const counted = (count, noun, plural = `${noun}s`) => `${whole(count)} ${count === 1 ? noun : plural}`;
const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);
const inWords = (names) => listed(names).join("");
const longDay = (day) => FORMATS[LANGUAGE].day.format(new Date(day));

const dayWithoutYear = (day) => longDay(day).replace(` ${day.slice(0, 4)}`, "");

/** "2 July 2024 to 3 June 2025", "1 April to 30 June 2025", or the one day. */
function dayRange(first, last) {
  if (first === last) return longDay(first);
  const from = last.startsWith(first.slice(0, 4)) ? dayWithoutYear(first) : longDay(first);
  return t("common.day_range", { first: from, last: longDay(last) });
}

/** Never rounds to all or none when it is neither. */
function percent(share) {
  if (!Number.isFinite(share)) return MISSING;
  if (share > 0.99 && share < 1) return `${withDecimalMark(Math.floor(share * 1000) / 10)}%`;
  if (share > 0 && share < 0.01) return `${withDecimalMark(Math.ceil(share * 1000) / 10)}%`;
  return `${Math.round(share * 100)}%`;
}

const shareOf = (count, total) => (total ? t("common.share_of", { share: percent(count / total), total }) : MISSING);

function quarterWords(key, id) {
  const number = id.at(-1);
  const [ordinal, months] = [t(`common.ordinal.${number}`), t(`common.months.${number}`)];
  return t(key, { year: id.slice(0, 4), number, ordinal, months });
}

/** "2025 Q2", "tweede kwartaal 2025". */
const quarterName = (id) => quarterWords("common.quarter.name", id);
/** "2025 Q2", "het tweede kwartaal van 2025". */
const quarterInSentence = (id) => quarterWords("common.quarter.in_sentence", id);
/** "2025 Q2", "2025 K2": for a chart or a narrow column. */
const quarterLabel = (id) => quarterWords("common.quarter.label", id);
/** "April to June 2025", "april tot en met juni 2025". */
const quarterMonths = (id) => quarterWords("common.quarter.months", id);

function quarterDays(id) {
  const [first, last] = QUARTER_DAYS[id.at(-1) - 1].map((day) => `${id.slice(0, 4)}-${day}`);
  return { first, last };
}

/** "Motion", "Motie". The source may leave the kind out. */
const kindName = (kind) => t(`common.kind.${kind ?? "unknown"}`);
/** "for", "voor": of a vote as the warehouse has it, which is voor, tegen, afwezig or verdeeld. */
const voteName = (vote) => t(`common.vote.${vote}`);

/** adopted, rejected, tied or undecided. */
function outcomeKey({ is_adopted, outcome }) {
  const undecided = outcome === "gestaakt" ? "tied" : "undecided";
  return is_adopted == null ? undecided : is_adopted ? "adopted" : "rejected";
}

/** "Adopted", "Aangenomen". */
const outcomeName = (motion) => t(`common.outcome.${outcomeKey(motion)}`);

/** The cabinet's advice, given in the source's words. One that the catalogue lacks stays in those. */
function adviceName(advice) {
  const key = `common.advice.${folded(advice).match(/\w+/g)?.join("_")}`;
  return hasText(key) ? t(key) : advice;
}

/** The same as `fold` in folding.py. */
const folded = (text) =>
  text
    .normalize("NFKD")
    .replace(/[\u0300-\u036f]/g, "")
    .toLowerCase();
