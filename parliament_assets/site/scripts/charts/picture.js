// @ts-check
// A chart as a picture that stands alone: its title, dates, denominators, key and source around it, for print.
"use strict";

const PICTURE_WIDTH = 900;
const PICTURE_BORDER = 28;

const fullTitleOf = (chart) => chart.fullTitle ?? chart.title;
const sourceLine = () => (IS_FICTIONAL ? t("figure.fictional_source", { chamber: CHAMBER }) : t("figure.source"));

function wrappedLines(text, font, width) {
  RULER.font = font;
  const lines = [];
  for (const word of text.split(/\s+/).filter(Boolean)) {
    const longer = `${lines.at(-1)} ${word}`;
    if (lines.length && RULER.measureText(longer).width <= width) lines[lines.length - 1] = longer;
    else lines.push(word);
  }
  return lines;
}

function svgElement(tag, attributes, ...children) {
  const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  return fill(node, children);
}

// A picture is a column of blocks, each { node, height }.

function textBlocks(text, { size, weight = 400, family = SANS, colour = SOFT }) {
  const type = { y: size, "font-family": family, "font-size": size, "font-weight": weight, fill: colour };
  const lines = wrappedLines(text ?? "", `${weight} ${size}px ${family}`, PICTURE_WIDTH);
  return lines.map((line) => ({ node: svgElement("text", type, line), height: Math.round(1.4 * size) }));
}

function legendBlocks(entries) {
  const blocks = [];
  let left = Infinity;
  for (const { label, colour } of entries) {
    const width = textWidth(label, 13) + 34;
    if (left + width > PICTURE_WIDTH) {
      blocks.push({ node: svgElement("g", { "font-family": SANS, "font-size": 13, fill: INK }), height: 20 });
      left = 0;
    }
    const swatch = svgElement("circle", { cx: left + 5, cy: 13, r: 5, fill: colour });
    blocks.at(-1).node.append(swatch, svgElement("text", { x: left + 15, y: 17 }, label));
    left += width;
  }
  return blocks;
}

async function plotBlock({ data, layout }) {
  const { height } = layout;
  const shown = data.filter((trace) => trace.meta !== CLICK_TARGETS);
  const address = await Plotly.toImage({ data: shown, layout }, { format: "svg", width: PICTURE_WIDTH, height });
  // Plotly leaves this word in place of the quotes around the name of a font.
  const markup = decodeURIComponent(address.slice(address.indexOf(",") + 1)).replaceAll("TOBESTRIPPED", "'");
  const node = new DOMParser().parseFromString(inXml(markup), "image/svg+xml").documentElement;
  // Plotly draws the cells of a heatmap as a bitmap, whose edges would blur in print.
  node.querySelector(".hm image")?.setAttribute("style", "image-rendering:pixelated");
  return { node, height };
}

/** XML allows no control characters but white space, and a title may hold one. */
const inXml = (text) => text.replace(/[^\P{Cc}\t\n\r]/gu, " ");

/** As an SVG file. It is the same on every screen and in either theme. */
async function pictureOf(chart) {
  const gap = { node: null, height: 10 };
  const { above, drawn, below, paper } = inLightTheme(() => ({
    above: [
      ...textBlocks(fullTitleOf(chart), { size: 24, weight: 700, family: SERIF, colour: INK }),
      ...textBlocks(chart.basis, { size: 14, colour: INK }),
      ...textBlocks(chart.note, { size: 14 }),
      ...legendBlocks(chart.legend?.() ?? []),
    ],
    drawn: chart.draw(PICTURE_WIDTH),
    below: textBlocks(sourceLine(), { size: 12, ...(IS_FICTIONAL && { weight: 700, colour: AGAINST }) }),
    paper: PAPER,
  }));
  const blocks = [...above, gap, await plotBlock(drawn), gap, ...below];
  const topOf = (index) => PICTURE_BORDER + sum(blocks.slice(0, index), (block) => block.height);
  const [width, height] = [PICTURE_WIDTH + 2 * PICTURE_BORDER, topOf(blocks.length) + PICTURE_BORDER];
  const picture = svgElement(
    "svg",
    { width, height, viewBox: `0 0 ${width} ${height}`, lang: LANGUAGE },
    svgElement("title", {}, fullTitleOf(chart)),
    svgElement("rect", { width, height, fill: paper }),
    blocks.map(({ node }, index) =>
      svgElement("g", { transform: `translate(${PICTURE_BORDER} ${topOf(index)})` }, node),
    ),
  );
  return new Blob([inXml(new XMLSerializer().serializeToString(picture))], { type: "image/svg+xml" });
}
