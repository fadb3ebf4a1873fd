// @ts-check
// Saves a chart as SVG or PNG and its rows as CSV, all made in the browser.
"use strict";

const PNG_SCALE = 2;

function save(blob, title, extension) {
  const words = `${IS_FICTIONAL ? t("figure.fictional") : ""} ${title}`.toLowerCase().match(/[\p{L}\p{N}]+/gu);
  const link = el("a", { href: URL.createObjectURL(blob), download: `${words.join("-").slice(0, 80)}.${extension}` });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/** A text that a spreadsheet would run as a formula gets an apostrophe in front, as in cells.py. */
function csvCell(value) {
  if (typeof value === "number") return Number.isFinite(value) ? withDecimalMark(value) : "";
  if (typeof value === "boolean" && LANGUAGE !== "en") return t(value ? "common.yes" : "common.no");
  const text = String(value ?? "").replace(/^(?=[\t\r]|\s*[=+\-@＝＋－＠])/, "'");
  return /[",;\t\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

/** In English for programs, with the rows' keys as its header. In Dutch as Excel in Dutch reads it. */
async function saveCsv(title, getRows) {
  const rows = await getRows();
  const marked = IS_FICTIONAL ? rows.map((row) => ({ ...row, is_fictional: true })) : rows;
  const names = Object.keys(marked[0] ?? {});
  const header = LANGUAGE === "en" ? names : names.map(columnName);
  const lines = [header, ...marked.map((row) => names.map((name) => row[name]))];
  const separator = t("common.csv_separator");
  // The byte order mark tells Excel that the file is UTF-8.
  const text = `\ufeff${lines.map((cells) => `${cells.map(csvCell).join(separator)}\n`).join("")}`;
  save(new Blob([text], { type: "text/csv" }), title, "csv");
}

async function saveSvg(chart) {
  save(await pictureOf(chart), fullTitleOf(chart), "svg");
}

async function savePng(chart) {
  const picture = Object.assign(new Image(), { src: URL.createObjectURL(await pictureOf(chart)) });
  await picture.decode();
  const canvas = el("canvas", { width: PNG_SCALE * picture.width, height: PNG_SCALE * picture.height });
  canvas.getContext("2d").drawImage(picture, 0, 0, canvas.width, canvas.height);
  URL.revokeObjectURL(picture.src);
  canvas.toBlob((blob) => save(blob, fullTitleOf(chart), "png"));
}
