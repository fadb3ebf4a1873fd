// @ts-check
// What all charts share: their look, safe labels, and the link between data and pixels.
"use strict";

const PLOT_CONFIG = { displayModeBar: false, doubleClick: false, showTips: false, scrollZoom: false };
const NARROW = 520;

/** Plotly reads labels as a kind of HTML, so every text from the data passes through here. */
const plain = (text) => String(text).replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");
const shortened = (text, length) => (text.length > length ? `${text.slice(0, length - 1).trimEnd()}…` : text);

/** The text of a tooltip: a heading in bold, then lines, each wrapped to fit a phone. */
function tooltip(heading, ...lines) {
  const wrapped = (text) => (text.match(/\S.{0,41}(?=\s|$)|\S{1,42}/g) ?? []).map(plain).join("<br>");
  return [`<b>${wrapped(heading)}</b>`, ...lines.filter(Boolean).map(wrapped)].join("<br>");
}

const RULER = document.createElement("canvas").getContext("2d");

function textWidth(text, size, weight = 400) {
  RULER.font = `${weight} ${size}px ${SANS}`;
  return RULER.measureText(text).width;
}

function axis(options) {
  return {
    fixedrange: true,
    automargin: false,
    zeroline: false,
    ticks: "",
    gridcolor: WASH,
    tickfont: { size: 11, color: SOFT },
    ...options,
  };
}

function baseLayout(options) {
  return {
    font: { family: SANS, size: 12, color: INK },
    paper_bgcolor: PAPER,
    plot_bgcolor: PAPER,
    separators: t("common.decimal_mark") + t("common.thousands_separator"),
    showlegend: false,
    dragmode: false,
    hovermode: "closest",
    hoverlabel: { bgcolor: PAPER, bordercolor: SOFT, align: "left", font: { family: SANS, size: 13, color: INK } },
    ...options,
  };
}

function caption(text, options) {
  return { text: plain(text), showarrow: false, font: { size: 11, color: SOFT }, ...options };
}

/** A trace of separate lines, each a list of { x, y }. */
function strokes(lines, line, options) {
  const along = (name) => lines.flatMap((points) => [...points.map((point) => point[name]), null]);
  return { mode: "lines", x: along("x"), y: along("y"), line, hoverinfo: "skip", ...options };
}

/** A plotting area with fixed ranges, so that it is known where a point falls before Plotly draws it. */
class Plane {
  constructor({ width, height, margin, xRange, yRange }) {
    this.width = width;
    this.height = height;
    this.margin = margin;
    this.xRange = xRange;
    this.yRange = yRange;
    this.innerWidth = width - margin.l - margin.r;
    this.innerHeight = height - margin.t - margin.b;
    this.xScale = this.innerWidth / (xRange[1] - xRange[0]);
    this.yScale = this.innerHeight / (yRange[1] - yRange[0]);
  }

  /** The plane that holds the points with `padding` pixels to spare, at one scale for both axes. */
  static around(points, { width, margin, padding, heights: [lowest, highest], leastSpan = 0.1 }) {
    const extents = ["x", "y"].map((name) => extent(points.map((point) => point[name])));
    const [xSpan, ySpan] = extents.map(([low, high]) => Math.max(high - low, leastSpan));
    const [across, down] = [width - margin.l - margin.r, margin.t + margin.b];
    const scale = Math.min((across - 2 * padding) / xSpan, (highest - down - 2 * padding) / ySpan);
    const height = Math.round(Math.max(lowest, ySpan * scale + 2 * padding + down));
    const range = ([low, high], pixels) => [-1, 1].map((side) => (low + high + (side * pixels) / scale) / 2);
    const [xRange, yRange] = [range(extents[0], across), range(extents[1], height - down)];
    return new Plane({ width, height, margin, xRange, yRange });
  }

  toPixels({ x, y }) {
    return { x: (x - this.xRange[0]) * this.xScale, y: (this.yRange[1] - y) * this.yScale };
  }

  /** The point that lies so many pixels to the right of and below another. */
  shifted({ x, y }, right, down) {
    return { x: x + right / this.xScale, y: y - down / this.yScale };
  }

  /** @param {Record<string, any>} options */
  layout({ xaxis, yaxis, ...options } = {}) {
    return baseLayout({
      width: this.width,
      height: this.height,
      margin: this.margin,
      xaxis: axis({ range: [...this.xRange], ...xaxis }),
      yaxis: axis({ range: [...this.yRange], ...yaxis }),
      ...options,
    });
  }
}
