// @ts-check
// A chart on a page, with its title, its key, its rows as a table, and its downloads.
"use strict";

/**
 * A chart is an object with:
 * - `name`: the same in every language and unique on its page, such as "track". The page's address with `chart=track`
 *   shows it alone, so it must be in the content that the page returns for that address. Without one it has no Embed.
 * - `parameters`, optional: those that the page took by default and that an embedded chart must keep, as { quarter }.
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
  /** What the site adds, and the single chart lacks: { embedPanel(chart), follow(address) }. */
  static site = null;

  chart = null;
  isAlone = false; // embedded, without the page around it
  width = 0;
  heading = el("h3.title");
  basis = el("p");
  note = el("p.key");
  legend = el("p.legend");
  caption = el("figcaption", this.heading, this.basis, this.note, this.legend);
  plot = el("div.plot", { role: "img" });
  rows = el("div", { hidden: true });
  embed = el("div", { hidden: true });
  rowsButton = el("button", { onclick: () => this.toggleRows() }, t("figure.table"));
  embedButton = el("button", { onclick: () => this.showEmbed(this.embed.hidden) }, t("figure.embed"));
  tools = el(
    "div.tools",
    this.rowsButton,
    el("button", { onclick: () => savePng(this.chart) }, t("figure.save_png")),
    el("button", { onclick: () => saveSvg(this.chart) }, t("figure.save_svg")),
    el("button", { onclick: () => saveCsv(fullTitleOf(this.chart), this.chart.rows) }, t("figure.save_csv")),
    this.embedButton,
  );
  resizing = new ResizeObserver(() => this.clientWidth !== this.width && this.redraw());

  connectedCallback() {
    fill(this, el("figure", this.caption, this.plot, this.tools, this.embed, this.rows));
    this.heading.setAttribute("aria-level", this.isAlone ? 1 : this.closest("section") ? 3 : 2);
    this.redraw();
    this.plot.on("plotly_click", ({ points: [point] }) => {
      if (point.customdata) ChartFigure.site.follow(point.customdata);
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
    const hasRows = this.chart ? !this.rows.hidden : Boolean(keptInEntry(`table of ${chart.name}`));
    const title = this.isAlone ? fullTitleOf(chart) : chart.title;
    this.chart = chart;
    fill(this.heading, title, IS_FICTIONAL && [" ", el("span.tag", t("figure.fictional"))]);
    this.basis.textContent = chart.basis;
    this.note.textContent = [chart.note, chart.hint].filter(Boolean).join(" ");
    this.plot.setAttribute("aria-label", t("figure.description", { title }));
    this.embedButton.hidden = !(ChartFigure.site && chart.name) || this.isAlone;
    this.showRows(hasRows);
    this.showEmbed(!this.embed.hidden);
    return this;
  }

  redraw() {
    const entry = ({ label, colour }) => el("span", el("span.swatch", { style: `background:${colour}` }), label);
    fill(this.legend, this.chart.legend?.().map(entry));
    this.width = this.clientWidth;
    this.paint(this.chart.draw(Math.max(this.width, 240)));
  }

  paint({ data, layout }) {
    Plotly.react(this.plot, data, layout, PLOT_CONFIG);
  }

  showEmbed(isShown) {
    this.embed.hidden = !isShown;
    this.embedButton.setAttribute("aria-expanded", isShown);
    fill(this.embed, isShown && ChartFigure.site.embedPanel(this.chart));
  }

  toggleRows() {
    keepInEntry(`table of ${this.chart.name}`, this.rows.hidden);
    this.showRows(this.rows.hidden);
  }

  async showRows(isShown) {
    this.rows.hidden = !isShown;
    this.rowsButton.setAttribute("aria-expanded", isShown);
    if (!isShown) return;
    const { rows: getRows, href, title } = this.chart;
    const rows = await getRows();
    const columns = Object.keys(rows[0] ?? {}).map((name, index) => ({
      label: columnName(name),
      isNumber: rows.some((row) => typeof row[name] === "number"),
      cell: (row) =>
        index === 0 && href?.(row) ? el("a", { href: href(row) }, cellText(row[name])) : cellText(row[name]),
    }));
    fill(this.rows, table(columns, rows, { limit: 30, label: title }));
  }
}

/** A value of a chart's rows, for a reader. */
function cellText(value) {
  if (typeof value === "number") return Number.isInteger(value) ? whole(value) : decimal(value, 3);
  if (typeof value === "boolean") return t(value ? "common.yes" : "common.no");
  if (/^\d{4}-\d\d-\d\d$/.test(value)) return longDay(value);
  return /^\d{4}-Q[1-4]$/.test(value) ? quarterLabel(value) : String(value ?? MISSING);
}

customElements.define("chart-figure", ChartFigure);

const figure = (chart) => new ChartFigure().describe(chart);
