// Saves a chart as PNG and its rows as CSV, both made in the browser.
"use strict";

const SOURCE_LINE = IS_FICTIONAL
  ? `FICTIONAL DATA: every party and vote of the ${CHAMBER} is invented. Chart: Parliament Assets.`
  : "Source: open data of the Tweede Kamer, which does not endorse this chart. Calculations: Parliament Assets.";

function save(blob, title, extension) {
  const words = `${IS_FICTIONAL ? "fictional " : ""}${title}`.toLowerCase().match(/[\p{L}\p{N}]+/gu);
  const link = el("a", { href: URL.createObjectURL(blob), download: `${words.join("-").slice(0, 80)}.${extension}` });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/** A text that a spreadsheet would run as a formula gets an apostrophe in front. */
function csvCell(value) {
  if (typeof value === "number") return Number.isFinite(value) ? withDecimalMark(value) : "";
  if (typeof value === "boolean" && LANGUAGE !== "en") return t(value ? "common.yes" : "common.no");
  if (typeof value !== "string") return String(value ?? "");
  const text = /^[\t\r]|^\s*[=+\-@＝＋－＠]/.test(value) ? `'${value}` : value;
  return /[",;\t\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

/** In English for programs, with the rows' keys as its header. In Dutch as Excel in Dutch reads it. */
async function saveCsv(title, getRows) {
  const rows = await getRows();
  const marked = IS_FICTIONAL ? rows.map((row) => ({ ...row, is_fictional: true })) : rows;
  const header = Object.keys(marked[0] ?? {}).map((name) => (LANGUAGE === "en" ? name : columnName(name)));
  const lines = [header, ...marked.map(Object.values)];
  // The byte order mark tells Excel that the file is UTF-8.
  const text = `\ufeff${lines.map((cells) => `${cells.map(csvCell).join(t("common.csv_separator"))}\n`).join("")}`;
  save(new Blob([text], { type: "text/csv" }), title, "csv");
}

function wrappedLines(text, font, width) {
  RULER.font = font;
  return text.split(" ").reduce((lines, word) => {
    const longer = `${lines.at(-1)} ${word}`;
    const fits = lines.length && RULER.measureText(longer).width <= width;
    return fits ? [...lines.slice(0, -1), longer] : [...lines, word];
  }, []);
}

/** The same picture on every screen, with the title, the key and the source that it needs to stand alone. */
async function savePng(chart) {
  const [width, border, scale] = [900, 28, 2];
  const { data, layout } = chart.draw(width);
  const picture = new Image();
  picture.src = await Plotly.toImage({ data, layout }, { format: "png", width, height: layout.height, scale });
  await picture.decode();

  const lines = (text, font, colour, height) =>
    wrappedLines(text, font, width).map((line) => ({ line, font, colour, height }));
  const blocks = [
    ...lines(chart.fullTitle ?? chart.title, `700 24px ${SERIF}`, INK, 32),
    ...lines(chart.note, `14px ${SANS}`, SOFT, 20),
    { height: 10 },
    { picture, height: layout.height },
    { height: 10 },
    ...lines(SOURCE_LINE, `${IS_FICTIONAL ? 700 : 400} 12px ${SANS}`, IS_FICTIONAL ? AGAINST : SOFT, 16),
  ];
  const height = sum(blocks, (block) => block.height);
  const canvas = el("canvas", { width: scale * (width + 2 * border), height: scale * (height + 2 * border) });
  const pen = Object.assign(canvas.getContext("2d"), { fillStyle: PAPER, textBaseline: "top" });
  pen.fillRect(0, 0, canvas.width, canvas.height);
  pen.scale(scale, scale);
  pen.translate(border, border);
  for (const block of blocks) {
    if (block.picture) pen.drawImage(picture, 0, 0, width, block.height);
    if (block.line) Object.assign(pen, { font: block.font, fillStyle: block.colour }).fillText(block.line, 0, 0);
    pen.translate(0, block.height);
  }
  canvas.toBlob((blob) => save(blob, chart.fullTitle ?? chart.title, "png"));
}
