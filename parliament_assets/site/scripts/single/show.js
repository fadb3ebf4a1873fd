// The page of `parliament compass --html`: one compass, from the data in the page itself.
"use strict";

(function drawSingleCompass() {
  useLanguage(new URLSearchParams(location.hash.match(/\?.*/)?.[0]).get("lang"));
  const shown = JSON.parse(document.getElementById("compass").textContent);
  const { basis, all, colours, lineage } = shown;
  const [label, ...remarks] = [shown.label, ...shown.remarks].map(worded);
  const positions = withoutOldNames(all, lineage);
  const main = document.querySelector("main");
  colours.forEach(([party, colour]) => PARTY_COLOURS.set(party, colour));
  const headline = el("h1", "Where the parties stand, by how they vote");
  if (!positions.length) return fill(main, headline, notice(`No party has a position in ${label}.`));

  const [firstDay, lastDay, countContested] = basis;
  const votes = `From ${counted(countContested, "contested vote")}, ${longDay(firstDay)} to ${longDay(lastDay)}.`;
  const note = `${votes} ${seatsKey(positions)} ${REGIONS_KEY}`;
  const draw = (width) => {
    const plane = compassPlane(positions, width);
    const marks = partyMarks(plane, positions);
    const data = [...regionTraces(marks), discTrace(marks), ...labelTraces(plane, marks)];
    return { data, layout: compassLayout(plane) };
  };
  fill(
    main,
    headline,
    figure({ title: `${CHAMBER}, ${label}`, note, draw, rows: () => positions.map(positionRow) }),
    el("p", el("strong", "The first axis. "), axisSentence(positions, "x")),
    el("p", el("strong", "The second axis. "), axisSentence(positions, "y")),
    remarks.map((remark) => notice(remark)),
  );
})();
