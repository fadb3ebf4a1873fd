// @ts-check
// One chart alone, for an iframe: a page's address with `chart=NAME`. And the code that a reader copies for it.
"use strict";

const EMBED_WIDTHS = [340, 720]; // a phone, and the column of an article

const isEmbedded = () => Boolean(addressParameters().chart);
const fullAddress = (hash) => new URL(hash, location.href).href;

/** Of a page's content, only the chart of that name, with its source and the way to the whole page. */
function chartAlone(content, name) {
  const charts = [...el("div", content).querySelectorAll("chart-figure")];
  const node = charts.find(({ chart }) => chart.name && isSameName(chart.name, name));
  if (!node) throw new NotFound(t("embed.unknown", { name }));
  node.isAlone = true;
  node.describe(node.chart);
  const wholePage = () => changed({ chart: "", theme: "" });
  // The chart's own controls change the address, so the link takes it when it is used.
  const renew = () => link.setAttribute("href", wholePage());
  const link = el("a", { href: wholePage(), onfocus: renew, onpointerdown: renew }, t("embed.whole_page"));
  return { title: fullTitleOf(node.chart), content: [node, el("p.credit", sourceLine(), " ", link)] };
}

/** What the chart needs at the width where it is tallest, so that the frame does not scroll. */
function embedHeight(chart) {
  const heightAt = (width) => {
    const lines = (text, font) => wrappedLines(text ?? "", font, width).length;
    const legend = chart.legend?.().map(({ label }) => `—— ${label}`) ?? [];
    const small = [chart.basis, chart.note, chart.hint, legend.join(" "), `${sourceLine()} ${t("embed.whole_page")}`];
    const texts =
      24 * lines(fullTitleOf(chart), `700 20px ${SERIF}`) + 18 * sum(small, (text) => lines(text, `13px ${SANS}`));
    return chart.draw(width).layout.height + texts + (IS_FICTIONAL ? 170 : 130);
  };
  return Math.ceil(Math.max(...EMBED_WIDTHS.map((width) => heightAt(width - 24))));
}

/** The code asks for the light theme, as most articles are on white whatever the editor's own screen is. */
function embedPanel(chart) {
  const src = fullAddress(changed({ chart: chart.name, lang: LANGUAGE, theme: "light", ...chart.parameters }));
  const style = `width:100%;max-width:${EMBED_WIDTHS.at(-1)}px;height:${embedHeight(chart)}px;border:0`;
  const code = el("iframe", { src, title: fullTitleOf(chart), style, loading: "lazy" }).outerHTML;
  const field = el("textarea", { readonly: true, rows: 3, onfocus: () => field.select() }, code);
  const result = el("span", { "aria-live": "polite" });
  const copy = async () => {
    field.select();
    try {
      await navigator.clipboard.writeText(code);
      fill(result, t("embed.copied"));
    } catch {
      fill(result, t("embed.copy_by_hand")); // only a page on https or on disk may copy
    }
  };
  return el(
    "div.embed",
    el("label", t("embed.explanation"), field),
    location.protocol === "file:" && el("p.meta", t("embed.on_disk")),
    el("p", el("button.more", { onclick: copy }, t("embed.copy")), el("a", { href: src }, t("embed.show")), result),
  );
}

/** From an embedded chart the site opens in a tab of its own, since the frame is sized for the chart. */
function follow(hash) {
  if (isEmbedded()) open(fullAddress(hash), "_blank", "noopener");
  else location.hash = hash;
}

ChartFigure.site = { embedPanel, follow };
addEventListener("click", ({ target }) => {
  if (isEmbedded() && target instanceof Element) target.closest("a")?.setAttribute("target", "_blank");
});
