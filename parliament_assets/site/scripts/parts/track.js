// A party's track: its places quarter by quarter, under its earlier and later names too.
"use strict";

/** The party, with those that it continues and those that continue it, through renames and mergers. */
function lineOf(party) {
  const links = chamber.lineage.filter((row) => row.kind !== "split");
  const reached = (from, to) => {
    const names = new Set([party]);
    for (const name of names) links.filter((row) => row[from] === name).forEach((row) => names.add(row[to]));
    return [...names];
  };
  return distinct([...reached("successor", "predecessor"), ...reached("predecessor", "successor")]);
}

function trackOf(party) {
  const names = lineOf(party);
  const positions = chamber.positions.filter((position) => names.includes(position.party));
  const shown = positions.filter((position) => shownIn(position.window_id).includes(position));
  const moves = shown.flatMap(movesTo).filter((move) => move.link !== "split" && names.includes(move.from_party));
  const isMoved = (position) => moves.some((move) => move.is_real && movesTo(position).includes(move));
  return { party, names, moves, positions: positions.map((position) => ({ ...position, isMoved: isMoved(position) })) };
}

function trackRows({ positions }) {
  return positions.map((position) => ({
    quarter: position.window_id,
    ...positionRow(position),
    real_move: position.isMoved,
  }));
}

function trackFigure(track) {
  const { party, positions, moves } = track;
  const draw = (width) => {
    const last = positions.findLast((row) => shownIn(row.window_id).some((shown) => shown.party === row.party));
    const plane = compassPlane(positions, width, { leastSpan: 0.3, heights: [Math.min(width, 490), 490], padding: 44 });
    const isEnd = (position) => position === last || position === positions.find((row) => row.party === position.party);
    const label = (position) => {
      const name = isEnd(position) && track.names.length > 1 ? `${position.party}, ` : "";
      return (
        (isEnd(position) || position.isMoved || positions.length <= width / 28) &&
        name + quarterName(position.window_id)
      );
    };
    const marks = sortedBy(positions, (position) =>
      position === last ? 0 : isEnd(position) || position.isMoved ? 1 : 2,
    ).map((position) => ({
      ...position,
      label: label(position),
      labelColour: isEnd(position) || position.isMoved ? INK : SOFT,
      radius: position === last ? 8 : 4,
      fill: position.isMoved || position === last ? colourOf(position.party) : PAPER,
      edge: { colour: lineColour(colourOf(position.party)), width: 1.5 },
      remark: `${quarterName(position.window_id)}${position.isMoved ? ", after a step beyond chance" : ""}`,
      href: compassAddress(position.window_id),
    }));
    const ends = (move) => [originOf(move), positionOf(move.window_id, move.party)];
    const arrow = (move) => {
      const [from, to] = ends(move);
      const style = {
        arrowcolor: lineColour(colourOf(move.party)),
        arrowwidth: 2,
        arrowhead: 2,
        standoff: 5,
        startstandoff: 4,
      };
      return { text: "", x: to.x, y: to.y, ax: from.x, ay: from.y, axref: "x", ayref: "y", ...style };
    };
    const data = [
      ...regionTraces([last]),
      strokes(moves.filter((move) => !move.is_real).map(ends), { color: faded(SOFT, 0.6), width: 1, dash: "2px,3px" }),
      discTrace([...marks].reverse()),
      ...labelTraces(plane, placeLabels(plane, marks, { size: 11, mayOmit: true })),
    ];
    const annotations = moves.filter((move) => move.is_real).map(arrow);
    return { data, layout: compassLayout(plane, { isLeftRight: !IS_FICTIONAL, annotations }) };
  };
  return figure({
    title: `The track of ${party} on the compass`,
    note:
      "A close-up. Arrows are steps beyond chance; dotted ones are undecided. " +
      "The pale area is the latest uncertainty (90%).",
    draw,
    rows: () => trackRows(track),
    href: (row) => compassAddress(row.quarter),
  });
}

/** How far a position's region reaches along an axis. */
function reach({ region_major: major, region_minor: minor, region_angle: angle }, name) {
  const turn = name === "x" ? angle : angle - Math.PI / 2;
  return Math.hypot(major * Math.cos(turn), minor * Math.sin(turn));
}

function axisFigure(track, name) {
  const byParty = (positions) => [...groupedBy(positions, (position) => position.party)];
  const draw = (width) => {
    const others = byParty(chamber.positions.filter((position) => !track.names.includes(position.party)));
    const backdrop = others.map(([other, positions]) => ({
      ...quarterlyLine(
        positions,
        (row) => row[name],
        (row) => `${other}: ${decimal(row[name])}`,
      ),
      mode: "lines",
      line: { color: faded(SOFT, 0.22), width: 1 },
    }));
    const own = byParty(track.positions).map(([party, positions]) => {
      const colour = lineColour(colourOf(party));
      const describe = (row) => [
        `${party}: ${decimal(row[name])} ± ${decimal(reach(row, name))}`,
        row.isMoved && "After a step beyond chance",
      ];
      const line = quarterlyLine(positions, (row) => row[name], describe, { colour });
      const each = (value) => quarterlyLine(positions, value, describe).y;
      return {
        ...line,
        error_y: {
          array: each((row) => reach(row, name)),
          color: faded(colour, 0.35),
          width: 0,
          thickness: chamber.span.length > 40 ? 2 : 4,
        },
        marker: {
          size: clamp(width / chamber.span.length - 1, 4, 7),
          color: each((row) => (row.isMoved ? colour : PAPER)),
          line: { color: colour, width: 1.5 },
        },
      };
    });
    return { data: [...backdrop, ...own], layout: timeLayout(width, { height: 205 }) };
  };
  return figure({
    title: `${track.party} on the ${name === "x" ? "first axis (higher is further right)" : "second axis"}`,
    note:
      name === "x"
        ? "Bars show the uncertainty (90%), and a filled dot follows a step beyond chance. Grey lines are other parties."
        : TIME_KEY,
    draw,
    rows: () => trackRows(track),
  });
}

function realMoves({ moves, party }) {
  const real = moves.filter((move) => move.is_real).reverse();
  const undecided = `Steps from quarter to quarter that are undecided: ${moves.length - real.length} of ${moves.length}.`;
  if (!real.length) return moves.length > 0 && notice(`${undecided} ${ON_UNDECIDED}`);
  const list = el("div.moves");
  const item = (move) => {
    const who =
      move.from_party !== move.party
        ? `${move.from_party} into ${move.party}, `
        : move.party !== party
          ? `${move.party}, `
          : "";
    const summary = [
      el("strong", `${quarterName(move.from_window_id)} to ${quarterName(move.window_id)}: `),
      `${who}${decimal(move.distance)} ${moveDirection(move)}, where chance explains up to ${decimal(move.threshold)}`,
    ];
    return disclosure(`${move.window_id} ${move.from_party}`, summary, () =>
      numberedList(move.motions.map((n) => ({ n }))),
    );
  };
  return [
    el("h3", `Steps beyond chance: ${real.length} of ${whole(moves.length)}`),
    el("p.meta", "The other steps are undecided. A quarter’s place also shifts when the agenda changes."),
    list,
    showMore(list, real, (some) => some.map(item), 5, 20),
  ];
}
