// @ts-check
// The page of `parliament compass --html`: one compass, from the data in the page itself.
"use strict";

function singleCompass({ label, basis: [firstDay, lastDay, count], remarks, all, lineage }) {
  const positions = withoutOldNames(all, lineage);
  if (!positions.length) return notice(t("single.no_positions"));
  const chart = figure({
    title: `${CHAMBER}, ${worded(label)}`,
    fullTitle: t("compass.full_title", { chamber: CHAMBER, period: worded(label) }),
    basis: t("compass.basis", { count, dates: dayRange(firstDay, lastDay) }),
    note: [...seatsKey(positions, lastDay), t("compass.key.regions"), ...remarks.map(worded)].join(" "),
    draw(width) {
      const plane = compassPlane(positions, width);
      const marks = partyMarks(plane, positions);
      const data = [...regionTraces(marks), discTrace(marks), ...labelTraces(plane, marks)];
      return { data, layout: compassLayout(plane) };
    },
    rows: () => positions.map(positionRow),
  });
  const reading = (name) => el("p", el("strong", `${t(`compass.axis.${name}`)}. `), axisSentence(positions, name));
  return [chart, reading("x"), reading("y")];
}

function showSingleCompass() {
  const shown = JSON.parse(document.getElementById("compass").textContent);
  const focused = document.activeElement.id;
  for (const [party, colour] of shown.colours) PARTY_COLOURS.set(party, colour);
  useFrame();
  document.title = `${CHAMBER}, ${worded(shown.label)}`;
  const main = document.querySelector("main");
  fill(main, switches(showSingleCompass), el("h1", t("compass.headline")), singleCompass(shown));
  document.getElementById(focused)?.focus();
}

addEventListener("hashchange", showSingleCompass);
followTheme(showSingleCompass);
showSingleCompass();
