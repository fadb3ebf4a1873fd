// A chart on a page, with its title, its key, its rows as a table, and its downloads.
"use strict";

/**
 * A chart is { title, note, draw(width), rows(), href(row), fullTitle }. `draw` returns Plotly's { data, layout },
 * in which a point's `customdata` is the address that a click on it opens. `rows` returns what the CSV holds, and
 * `href` gives the keyboard the same addresses. `fullTitle` is for downloads, which lack the page around them.
 * `onClick` and `onHover`, if given, get Plotly's point.
 */
class ChartFigure extends HTMLElement {
  heading = el("h3");
  note = el("p");
  plot = el("div.plot", { role: "img" });
  rows = el("div", { hidden: true });
  toggle = el("button", { "aria-expanded": "false", onclick: () => this.showRows(this.rows.hidden) }, "Table");
  caption = el("figcaption", this.heading, this.note);
  tools = el(
    "div.tools",
    this.toggle,
    el("button", { onclick: () => savePng(this.chart) }, "Save PNG"),
    el("button", { onclick: () => saveCsv(this.chart.fullTitle ?? this.chart.title, this.chart.rows) }, "Save CSV"),
  );
  resizing = new ResizeObserver(() => this.clientWidth !== this.width && this.redraw());

  connectedCallback() {
    fill(this, el("figure", this.caption, this.plot, this.tools, this.rows));
    this.redraw();
    this.plot.on("plotly_click", ({ points: [point] }) => {
      if (point.customdata) location.hash = point.customdata;
      this.chart.onClick?.(point);
    });
    this.plot.on("plotly_hover", ({ points: [point] }) => {
      this.plot.classList.toggle("clickable", Boolean(point.customdata ?? this.chart.onClick));
      this.chart.onHover?.(point);
    });
    this.plot.on("plotly_unhover", () => this.plot.classList.remove("clickable"));
    this.resizing.observe(this);
  }

  disconnectedCallback() {
    this.resizing.disconnect();
    Plotly.purge(this.plot);
  }

  /** Takes another chart, which the next `redraw` shows. */
  describe(chart) {
    this.chart = chart;
    fill(this.heading, chart.title, IS_FICTIONAL && [" ", el("span.tag", "Fictional")]);
    this.note.textContent = chart.note;
    this.plot.setAttribute("aria-label", `Chart: ${chart.title}. The Table button below gives its values.`);
    this.showRows(!this.rows.hidden);
    return this;
  }

  redraw() {
    this.width = this.clientWidth;
    this.paint(this.chart.draw(Math.max(this.width, 240)));
  }

  paint({ data, layout }) {
    Plotly.react(this.plot, data, layout, PLOT_CONFIG);
  }

  async showRows(isShown) {
    this.rows.hidden = !isShown;
    this.toggle.setAttribute("aria-expanded", isShown);
    if (!isShown) return;
    const rows = await this.chart.rows();
    const columns = Object.keys(rows[0] ?? {}).map((name, index) => ({
      label: capital(name.replaceAll("_", " ")),
      isNumber: rows.some((row) => typeof row[name] === "number"),
      cell: (row) => {
        const value = row[name] ?? MISSING;
        const text = typeof value === "number" && !Number.isInteger(value) ? decimal(value, 3) : String(value);
        return index === 0 && this.chart.href ? el("a", { href: this.chart.href(row) }, text) : text;
      },
    }));
    fill(this.rows, table(columns, rows, { limit: 30, label: this.chart.title }));
  }
}

customElements.define("chart-figure", ChartFigure);

const figure = (chart) => new ChartFigure().describe(chart);
