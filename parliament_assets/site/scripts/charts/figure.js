// A chart on a page, with its title, its key, its rows as a table, and its downloads.
"use strict";

/**
 * A chart is an object with:
 * - `name`: the same in every language and unique on its page, such as "track". The page's address with `chart=track`
 *   shows it alone, so it must be in the content that the page returns for that address.
 * - `title`, and `fullTitle` if that does not say enough without the page around it: which party, which motion.
 * - `note`: its whole key, in sentences. `legend()` may add swatches, as [{ label, colour }].
 * - `basis`: its dates and denominators, in a sentence. See `periodDates` and `dayRange`.
 * - `hint`, optional: what a reader can do with it, such as "Choose a bar". No saved picture carries it.
 * - `draw(width)`: Plotly's { data, layout }. A point's `customdata` is the address that a click on it opens. Take
 *   colours (INK, colourOf and the like) inside `draw` and `legend`: a saved picture is drawn again, in the light theme.
 * - `rows()`: what the table and the CSV hold. Keys are English snake_case, each with a heading under [columns] in a
 *   catalogue file. Leave numbers, booleans and ISO dates as they are, and put words in the reader's language.
 * - `href(row)`, optional: gives the keyboard the addresses that a click opens.
 * - `onClick(point)` and `onHover(point)`, optional: get Plotly's point.
 */
class ChartFigure extends HTMLElement {
  heading = el("h3");
  note = el("p");
  plot = el("div.plot", { role: "img" });
  rows = el("div", { hidden: true });
  toggle = el(
    "button",
    { "aria-expanded": "false", onclick: () => this.showRows(this.rows.hidden) },
    t("figure.table"),
  );
  caption = el("figcaption", this.heading, this.note);
  tools = el(
    "div.tools",
    this.toggle,
    el("button", { onclick: () => savePng(this.chart) }, t("figure.save_png")),
    el(
      "button",
      { onclick: () => saveCsv(this.chart.fullTitle ?? this.chart.title, this.chart.rows) },
      t("figure.save_csv"),
    ),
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
    fill(this.heading, chart.title, IS_FICTIONAL && [" ", el("span.tag", t("figure.fictional"))]);
    this.note.textContent = [chart.basis, chart.note, chart.hint].filter(Boolean).join(" ");
    this.plot.setAttribute("aria-label", t("figure.description", { title: chart.title }));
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
      label: columnName(name),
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
