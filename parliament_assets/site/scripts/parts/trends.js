// @ts-check
// The findings that run over the quarters: turning points and polarization.
"use strict";

const ARROW_PIXELS = 20;

/** A row for each party that turned, with an arrow on each turning point. */
function turningPointsFigure(points) {
  const latest = (point) => namesOf(point.party).at(-1);
  const parties = leftToRight(distinct(points.map(latest)));
  const draw = (width) => {
    const labels = parties.map((party) => shortened(party, 18));
    const terms = parties.map((party, y) =>
      strokes(termLines(party, y), { color: faded(lineColour(colourOf(party)), 0.3), width: 9 }),
    );
    const place = (point) => ({ x: timeOf(point.date), y: parties.indexOf(latest(point)) });
    const colour = (point) => lineColour(colourOf(point.party));
    const arrow = (point) => {
      const [right, up] = [point.dx, point.dy].map((size) => (ARROW_PIXELS * size) / Math.hypot(point.dx, point.dy));
      const style = { arrowcolor: colour(point), arrowwidth: 1.8, arrowhead: 2 };
      return { ...place(point), text: "", xshift: right, yshift: up, ax: -right, ay: up, ...style };
    };
    const dots = {
      mode: "markers",
      x: points.map((point) => place(point).x),
      y: points.map((point) => place(point).y),
      marker: { size: 8, color: points.map(colour) },
      hoverinfo: "text",
      hovertext: points.map((point) => tooltip(turnInWords(point).join(""))),
      customdata: points.map((point) => partyAddress(point.party)),
    };
    const layout = timeLayout(width, {
      height: 44 * parties.length + 56,
      annotations: points.map(arrow),
      left: Math.ceil(extent(labels.map((label) => textWidth(label, 12)))[1]) + 12,
      yaxis: {
        range: [parties.length - 0.4, -0.6],
        tickvals: parties.map((_, index) => index),
        ticktext: labels.map(plain),
        tickfont: { size: 12, color: INK },
      },
    });
    return { data: [...terms, dots], layout };
  };
  return figure({
    name: "turning-points",
    title: t("trends.turns.title"),
    basis: t("trends.turns.basis", { count: chamber.countMotions, dates: periodDates(ALL_YEARS) }),
    note: `${t("trends.turns.note")} ${timeKey()}`,
    hint: t("trends.turns.hint"),
    draw,
    rows: () => points.map(turningPointRow),
    href: (row) => partyAddress(row.party),
  });
}

function turningPointsSection(changes) {
  const heading = t("trends.turns.heading");
  const points = chamber.turning_points.toReversed();
  if (!points.length) return section(heading, null, notice(t("trends.turns.none")));
  const list = el("ol.chronology");
  const item = (point) =>
    turningPointItem(point, { party: partyLink(point.party), event: nearbyEvent(point, changes) });
  return section(
    heading,
    t("trends.turns.introduction", { count: points.length }),
    columns(turningPointsFigure(points), [list, showMore(list, points, (some) => some.map(item), 4, 20)]),
  );
}

function polarizationSection(rows) {
  const chart = (name, count) => {
    const known = rows.filter((row) => row[name] != null);
    if (!known.length) return notice(t(`trends.${name}.none`));
    const describe = (row) => t("trends.value", { value: decimal(row[name]), count: row[count] });
    const range = [0, 1.15 * extent(known.map((row) => row[name]))[1] || 1];
    return figure({
      name: name.replace("_", "-"),
      title: t(`trends.${name}.title`),
      basis: t("trends.basis", { count: sum(known, (row) => row[count]), dates: datesOfQuarters(known) }),
      note: `${t(`trends.${name}.note`)} ${timeKey()}`,
      draw: (width) => ({
        data: [quarterlyLine(known, (row) => row[name], describe)],
        layout: timeLayout(width, { yaxis: { range } }),
      }),
      rows: () => known.map((row) => ({ quarter: row.window_id, [name]: row[name], votes: row[count] })),
      href: (row) => compassAddress(row.quarter),
    });
  };
  const ranked = sortedBy(
    rows.filter((row) => row.polarization != null),
    (row) => row.polarization,
  );
  const mention = (row) => [
    el("a", { href: compassAddress(row.window_id) }, quarterInSentence(row.window_id)),
    ` (${t("trends.value", { value: decimal(row.polarization), count: row.count_votes })})`,
  ];
  return section(
    t("trends.heading"),
    ranked.length > 1 && phrase("trends.extremes", { highest: mention(ranked.at(-1)), lowest: mention(ranked[0]) }),
    columns(chart("polarization", "count_votes"), chart("coalition_distance", "count_coalition_votes")),
  );
}
