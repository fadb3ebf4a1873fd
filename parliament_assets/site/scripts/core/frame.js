// @ts-check
// What surrounds every page: the switches for language and theme, the note on fictional data, and the footer.
"use strict";

const CHAMBER = document.documentElement.dataset.chamber;
const IS_FICTIONAL = document.documentElement.dataset.fictional === "true";
const SOURCE_ADDRESS = "https://opendata.tweedekamer.nl/";

/** Takes the language and the theme for this address, and words the frame in them. */
function useFrame() {
  const { lang = new URLSearchParams(location.search).get("lang"), theme } = addressParameters();
  useLanguage(lang);
  useTheme(wantedTheme(theme));
  const banner = document.querySelector(".fictional");
  banner?.setAttribute("aria-label", t("frame.fictional"));
  if (banner) fill(banner, el("strong", t("frame.fictional")), " ", t("frame.all_invented"));
  const source = el("a", { href: SOURCE_ADDRESS, lang: "nl" }, "Tweede Kamer der Staten-Generaal");
  fill(
    document.querySelector("body > footer"),
    el("p", IS_FICTIONAL ? t("frame.fictional_source", { chamber: CHAMBER }) : phrase("frame.source", { source })),
    el("p", t("frame.made_with")),
  );
}

/** Each names what it leads to. `show` draws the page again. */
function switches(show) {
  const other = Object.keys(CATALOGUES).find((language) => language !== LANGUAGE);
  const switchLanguage = () => {
    remember({ lang: other });
    show(other);
  };
  const switchTheme = () => {
    const theme = THEME === "dark" ? "light" : "dark";
    if (!storeTheme(theme) || addressParameters().theme) remember({ theme });
    show();
  };
  return el(
    "div.switches",
    el("button", { id: "switch-language", lang: other, onclick: switchLanguage }, CATALOGUES[other]["frame.language"]),
    el("button", { id: "switch-theme", onclick: switchTheme }, t(THEME === "dark" ? "frame.light" : "frame.dark")),
  );
}

/** Calls `show` when the system changes its theme. Paper is white, so the charts are drawn light to be printed. */
function followTheme(show) {
  const repaint = (theme) => {
    if (theme === THEME) return;
    useTheme(theme);
    for (const chart of document.querySelectorAll("chart-figure")) /** @type {ChartFigure} */ (chart).redraw();
  };
  SYSTEM_IS_DARK.addEventListener("change", () => wantedTheme(addressParameters().theme) !== THEME && show());
  addEventListener("beforeprint", () => repaint("light"));
  addEventListener("afterprint", () => repaint(wantedTheme(addressParameters().theme)));
}
