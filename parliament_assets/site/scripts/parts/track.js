// @ts-check
// A party's track: its places quarter by quarter, under its earlier and later names too.
"use strict";

const LINK_SYMBOLS = { merger: "square", rename: "diamond" };

/** The party, with those that it continues and those that continue it, through renames and mergers. */
function lineOf(party) {
  const links = chamber.lineage.filter((row) => row.kind !== "split");
  const reached = (from, to) => {
    const names = new Set([party]);
    for (const name of names) for (const row of links) if (row[from] === name) names.add(row[to]);
    return [...names];
  };
  return distinct([...reached("successor", "predecessor"), ...reached("predecessor", "successor")]);
}

/**
 * `points` are its positions, oldest first; each has `isMoved` after a step beyond chance, and `link` if a merger or
 * a new name starts there. `joins` are the { from, to } by which an old name's last point leads to such a one.
 */
function trackOf(party) {
  const names = lineOf(party);
  const shown = chamber.positions.filter((row) => names.includes(row.party) && shownIn(row.window_id).includes(row));
  const moves = shown.flatMap(movesTo).filter((move) => move.link !== "split" && names.includes(move.from_party));
  const points = shown.map((row) => ({
    ...row,
    isMoved: movesTo(row).some((move) => move.is_real && moves.includes(move)),
  }));
  const joins = chamber.lineage
    .filter(({ kind }) => kind !== "split")
    .map(({ kind, date, predecessor, successor }) => ({
      kind,
      from: points.findLast((row) => row.party === predecessor && quarterDays(row.window_id).first < date),
      to: points.find((row) => row.party === successor && quarterDays(row.window_id).last >= date),
    }))
    .filter(({ from, to }) => from && to);
  for (const { kind, to } of joins) to.link = kind;
  return { party, names, points, moves, joins };
}

/** What both charts of a track have in common. */
function trackTexts({ points, joins }) {
  const quarters = distinct(points.map((point) => point.window_id));
  // A thin quarter borrows votes from those before it, so a sum would count some twice.
  const [fewest, most] = extent(quarters.map((id) => windowOf(id).count_contested));
  const row = (point) => ({
    quarter: point.window_id,
    ...positionRow(point),
    count_votes: point.count_votes,
    real_move: point.isMoved,
  });
  return {
    basis: t("track.basis", { count: quarters.length, dates: datesOfQuarters(points), fewest, most }),
    hint: t("track.hint"),
    linkKeys: distinct(joins.map(({ kind }) => t(`track.key.${kind}`))),
    legend: () => trackLegend(points),
    rows: () => points.map(row),
    href: ({ quarter }) => compassAddress(quarter),
  };
}

/** A party may keep its colour under a new name. One colour needs no legend. */
function trackLegend(points) {
  const colours = [...groupedBy(distinct(points.map(({ party }) => party)), (party) => lineColour(colourOf(party)))];
  return colours.length > 1 ? colours.map(([colour, names]) => ({ colour, label: inWords(names) })) : [];
}

/** Points along a line, a few pixels apart, for labels to keep clear of. */
function obstaclesAlong(plane, ends, radius) {
  const [from, to] = ends;
  const [start, end] = ends.map((point) => plane.toPixels(point));
  const count = Math.ceil(Math.hypot(end.x - start.x, end.y - start.y) / 9);
  return Array.from({ length: count }, (_, step) => {
    const share = (step + 0.5) / count;
    return { x: from.x + share * (to.x - from.x), y: from.y + share * (to.y - from.y), radius };
  });
}

/** The ends, mergers, new names and steps beyond chance have a label; any other point only if it stands free. */
function trackMarks(plane, { points }, last) {
  const isStart = (point) => point === points.find((other) => other.party === point.party);
  const isFree = (point) =>
    points.every((other) => other === point || Math.hypot(other.x - point.x, other.y - point.y) * plane.xScale > 20);
  const label = (point) => {
    const values = { party: shortened(point.party, 22), quarter: quarterLabel(point.window_id) };
    if (point.link) return t(`track.label.${point.link}`, values);
    const isNamed = isStart(point) && points.some((other) => other.party !== point.party);
    return isNamed ? t("track.label.start", values) : values.quarter;
  };
  const marks = points.map((point) => {
    const isMain = point === last || isStart(point) || point.isMoved || Boolean(point.link);
    return {
      ...point,
      isMain,
      isOpen: true,
      label: (isMain || isFree(point)) && label(point),
      labelColour: isMain ? INK : SOFT,
      radius: point === last ? 8 : point.link ? 6 : 4,
      fill: point.isMoved || point === last ? colourOf(point.party) : PAPER,
      edge: { colour: lineColour(colourOf(point.party)), width: 1.5 },
      remark: capital(quarterName(point.window_id)),
      href: compassAddress(point.window_id),
    };
  });
  return sortedBy(marks, (mark) => (mark.isMain ? -mark.radius : 0));
}

/** A lesser label that would need a line to its point, or would lie on the track, is left out. */
function placeTrackLabels(plane, marks, obstacles) {
  const all = [...marks, ...obstacles];
  const isClear = (mark) => {
    const middle = plane.toPixels(plane.shifted(mark, mark.offset.x, mark.offset.y));
    const box = { ...middle, half: { x: textWidth(mark.label, mark.labelSize, 700) / 2, y: mark.labelSize / 2 } };
    return !mark.halfBox && all.every((other) => distanceToBox(plane.toPixels(other), box) >= other.radius);
  };
  return placeLabels(plane, all, { size: 11 }).filter((mark) => mark.label && (mark.isMain || isClear(mark)));
}

function trackFigure(track) {
  const { party, points, moves, joins } = track;
  const { linkKeys, ...texts } = trackTexts(track);
  const last = points.findLast((point) => !joins.some(({ from }) => from === point)) ?? points.at(-1);
  const ends = (move) => [originOf(move), positionOf(move.window_id, move.party)];
  const real = moves.filter((move) => move.is_real && originOf(move));
  const undecided = moves.filter((move) => !move.is_real && move.link === "same").map(ends);
  const joined = joins.map(({ from, to }) => [from, to]);
  const draw = (width) => {
    const plane = compassPlane(points, width, { leastSpan: 0.3, heights: [Math.min(width, 490), 490], padding: 44 });
    const marks = trackMarks(plane, track, last);
    const arrow = (move) => {
      const [from, to] = ends(move);
      const style = { arrowcolor: lineColour(colourOf(move.party)), arrowwidth: 2, arrowhead: 2, startstandoff: 4 };
      const standoff = move.window_id === last.window_id ? 9 : 5;
      return { text: "", x: to.x, y: to.y, ax: from.x, ay: from.y, axref: "x", ayref: "y", standoff, ...style };
    };
    const obstacles = [
      ...real.flatMap((move) => obstaclesAlong(plane, ends(move), 5)),
      ...[...undecided, ...joined].flatMap((line) => obstaclesAlong(plane, line, 1)),
    ];
    const dotted = { width: 1, dash: "2px,3px" };
    const drawn = [...marks].reverse();
    const discs = discTrace(drawn);
    const data = [
      ...regionTraces([last]),
      strokes(undecided, { ...dotted, color: faded(SOFT, 0.6) }),
      ...joined.map((line) => strokes([line], { ...dotted, color: lineColour(colourOf(line[0].party)) })),
      { ...discs, marker: { ...discs.marker, symbol: drawn.map((mark) => LINK_SYMBOLS[mark.link] ?? "circle") } },
      ...labelTraces(plane, placeTrackLabels(plane, marks, obstacles)),
    ];
    return { data, layout: compassLayout(plane, { isLeftRight: !IS_FICTIONAL, annotations: real.map(arrow) }) };
  };
  return figure({
    ...texts,
    name: "track",
    title: t("track.title", { party }),
    note: [t("track.key.compass"), real.length && t("track.key.arrow"), ...linkKeys].filter(Boolean).join(" "),
    draw,
  });
}

/** How far a position's region reaches along an axis. */
function reach({ region_major: major, region_minor: minor, region_angle: angle }, name) {
  const turn = name === "x" ? angle : angle - Math.PI / 2;
  return Math.hypot(major * Math.cos(turn), minor * Math.sin(turn));
}

/** The middle of the days of its quarter on which the party voted under that name, so that a merger follows its parts. */
function timeOfPoint({ party, window_id }) {
  const { first, last } = quarterDays(window_id);
  const { first_day = first, last_day = last } = chamber.partyByName.get(party) ?? {};
  const isCut = (day) => first < day && day < last && chamber.firstDay < day && day < chamber.lastDay;
  return (timeOf(isCut(first_day) ? first_day : first) + timeOf(isCut(last_day) ? last_day : last)) / 2;
}

/** The traces of one axis over time: the other parties, the joins, and a line for each name. */
function axisTraces({ names, points, joins }, name, size) {
  const byParty = (rows) => [...groupedBy(rows, (row) => row.party)];
  const value = (row) => row[name];
  const others = byParty(chamber.positions.filter((row) => !names.includes(row.party))).map(([party, rows]) => ({
    ...quarterlyLine(rows, value, (row) => `${party}: ${decimal(row[name])}`),
    mode: "lines",
    line: { color: faded(SOFT, 0.22), width: 1 },
  }));
  const joined = joins.map(({ from, to }) =>
    strokes([[from, to].map((row) => ({ x: timeOfPoint(row), y: row[name] }))], {
      color: lineColour(colourOf(from.party)),
      width: 2,
    }),
  );
  const own = byParty(points).map(([party, rows]) => {
    const colour = lineColour(colourOf(party));
    const describe = (row) => `${party}: ${decimal(row[name])} ± ${decimal(reach(row, name))}`;
    const each = (of) => quarterlyLine(rows, of, describe).y;
    return {
      ...quarterlyLine(rows, value, describe, { colour }),
      x: each(timeOfPoint),
      error_y: { array: each((row) => reach(row, name)), color: faded(colour, 0.35), width: 0, thickness: size / 2 },
      marker: {
        size: each((row) => (row.link ? 10 : size)).map(Number),
        symbol: each((row) => LINK_SYMBOLS[row.link]).map((symbol) => symbol ?? "circle"),
        opacity: 1,
        color: each((row) => (row.isMoved ? colour : PAPER)),
        line: { color: colour, width: 1.5 },
      },
    };
  });
  return [...others, ...joined, ...own];
}

/** Room for every party's place on an axis. The uncertainty of a thin quarter may run off it. */
function chamberRange(name) {
  const [low, high] = extent(chamber.positions.map((position) => position[name]));
  const spare = 0.15 * (high - low || 1);
  return [low - spare, high + spare];
}

/** Both axes over time, above a strip with its turning points and its time in the cabinet. */
function axesFigure(track, turns, changes) {
  const { party, points } = track;
  const { linkKeys, ...texts } = trackTexts(track);
  const draw = (width) => {
    const size = clamp(width / chamber.span.length - 1, 4, 7);
    const on = (yaxis, traces) => traces.map((trace) => ({ ...trace, yaxis }));
    const marked = {
      mode: "markers",
      x: turns.map((turn) => timeOf(turn.date)),
      y: turns.map(() => 0.72),
      marker: { symbol: "triangle-up", size: 11, color: INK },
      hoverinfo: "text",
      hovertext: turns.map((turn) => tooltip(turnInWords(turn).join(""))),
    };
    const governing = strokes(termLines(party, 0.22), { color: lineColour(colourOf(party)), width: 7 });
    const heading = (text, y) =>
      caption(text, { xref: "paper", yref: "paper", x: 0, y, xanchor: "left", font: { size: 11, weight: 700 } });
    const newName = (point) => {
      const isLate = timeOfPoint(point) > (timeRange()[0] + timeRange()[1]) / 2;
      const place = { x: timeOfPoint(point), y: point.x, xanchor: isLate ? "right" : "left", xshift: isLate ? 6 : -6 };
      const font = { size: 11, weight: 700, color: INK };
      return caption(shortened(point.party, 22), { ...place, yshift: point.link === "merger" ? 17 : -17, font });
    };
    const layout = timeLayout(width, {
      height: 490,
      yaxis: { domain: [0.56, 0.95], range: chamberRange("x") },
      annotations: [
        { ...heading(t("track.first_axis"), 0.95), yanchor: "bottom" },
        { ...heading(t("track.second_axis"), 0.48), yanchor: "bottom" },
        ...points.filter((point) => point.link).map(newName),
      ],
    });
    layout.yaxis2 = valueAxis({ domain: [0.09, 0.48], range: chamberRange("y") });
    layout.yaxis3 = axis({ domain: [0, 0.07], range: [0, 1], visible: false });
    const upright = { type: "line", yref: "paper", y0: 0.05, y1: 0.95, layer: "below" };
    layout.shapes.push(...marked.x.map((x) => ({ ...upright, x0: x, x1: x, line: { color: INK, width: 0.8 } })));
    const [first, second] = ["x", "y"].map((name) => axisTraces(track, name, size));
    return { data: [...first, ...on("y2", second), ...on("y3", [governing, marked])], layout };
  };
  const days = inWords(turns.map((turn) => longDay(turn.date)));
  const keys = [
    t("track.key.axes"),
    points.some((point) => point.isMoved) && t("track.key.filled"),
    ...linkKeys,
    turns.length && t("track.key.turns", { count: turns.length, days }),
    cabinetTermsOf(party).length && t("track.key.governing"),
    ...changes.map(cabinetChange),
    timeKey(),
  ];
  const note = keys.filter(Boolean).join(" ");
  return figure({ ...texts, name: "axes", title: t("track.axes_title", { party }), note, draw });
}
