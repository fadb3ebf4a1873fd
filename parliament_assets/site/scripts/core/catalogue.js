// @ts-check
// The reader's language, and its texts from catalogues/. The language can change, so ask for a text when it is shown.
"use strict";

const CATALOGUES = JSON.parse(document.getElementById("catalogues").textContent);
let LANGUAGE = "en";

/** The language that was asked for, else the first of the browser's that there is a catalogue of, else English. */
function useLanguage(asked) {
  const wanted = [asked ?? "", ...navigator.languages].map((tag) => tag.toLowerCase().split("-")[0]);
  LANGUAGE = wanted.find((language) => Object.hasOwn(CATALOGUES, language)) ?? "en";
  document.documentElement.lang = LANGUAGE;
}

const hasText = (key) => Object.hasOwn(CATALOGUES[LANGUAGE], key);

/** A text as children for `el`. A value may be an element or a list; a number is shown as a whole number. */
function phrase(key, values = {}) {
  if (!hasText(key)) throw new Error(`The catalogue has no text ${key}.`);
  const entry = CATALOGUES[LANGUAGE][key];
  const text = typeof entry === "string" ? entry : entry[values.count === 1 ? "one" : "other"];
  const filled = (name) => {
    if (!(name in values)) throw new Error(`The text ${key} needs a value for ${name}.`);
    return typeof values[name] === "number" ? whole(values[name]) : (values[name] ?? MISSING);
  };
  return text
    .split(/\{(\w+)\}/)
    .map((part, index) => (index % 2 ? filled(part) : part))
    .flat(Infinity);
}

/** A text as a string: t("common.votes", { count: 3 }). */
const t = (key, values = {}) => phrase(key, values).join("");

/** The heading of a column of rows, from the [columns] of any catalogue file. */
const columnName = (name) => (hasText(`columns.${name}`) ? t(`columns.${name}`) : capital(name.replaceAll("_", " ")));
