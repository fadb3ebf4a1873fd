// Numbers, dates and quarters as a reader sees them.
"use strict";

const DAY = new Intl.DateTimeFormat("en-GB", { day: "numeric", month: "long", year: "numeric", timeZone: "UTC" });
const WHOLE = new Intl.NumberFormat("en-GB");
const QUARTER_MONTHS = ["January to March", "April to June", "July to September", "October to December"];
const QUARTER_DAYS = [
  ["01-01", "03-31"],
  ["04-01", "06-30"],
  ["07-01", "09-30"],
  ["10-01", "12-31"],
];
const MISSING = "–";

const whole = (number) => (number == null ? MISSING : WHOLE.format(number));
const decimal = (number, places = 2) =>
  number == null ? MISSING : Number(number.toFixed(places)).toFixed(places).replace("-", "−");
const counted = (count, noun, plural = `${noun}s`) => `${whole(count)} ${count === 1 ? noun : plural}`;
const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);
const inWords = (names) => listed(names).join("");
const longDay = (day) => DAY.format(new Date(day));

/** Never rounds to all or none when it is neither. */
function percent(share) {
  if (!Number.isFinite(share)) return MISSING;
  if (share > 0.99 && share < 1) return `${Math.floor(share * 1000) / 10}%`;
  return share > 0 && share < 0.01 ? `${Math.ceil(share * 1000) / 10}%` : `${Math.round(share * 100)}%`;
}

const shareOf = (count, total) => (total ? `${percent(count / total)} of ${whole(total)}` : MISSING);

const quarterName = (id) => id.replace("-", " ");
const quarterMonths = (id) => `${QUARTER_MONTHS[id.at(-1) - 1]} ${id.slice(0, 4)}`;

function quarterDays(id) {
  const [first, last] = QUARTER_DAYS[id.at(-1) - 1].map((day) => `${id.slice(0, 4)}-${day}`);
  return { first, last };
}

/** The same as `fold` in folding.py. */
const folded = (text) =>
  text
    .normalize("NFKD")
    .replace(/[\u0300-\u036f]/g, "")
    .toLowerCase();
