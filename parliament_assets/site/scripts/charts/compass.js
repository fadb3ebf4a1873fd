// @ts-check
// The compass: parties as discs on two axes, each in its region of uncertainty.
"use strict";

const COMPASS_MARGIN = { l: 50, r: 1, t: 1, b: 40 };
const NARROW_COMPASS_MARGIN = { l: 18, r: 1, t: 1, b: 22 };

/** The sentences that explain the discs. `day` is that of the period's last vote. */
function seatsKey(positions, day) {
  const hasGone = positions.some((position) => position.is_gone);
  return [t("compass.key.seats", { day: longDay(day) }), ...(hasGone ? [t("compass.key.gone")] : [])];
}

/** A party that was renamed in a period has one place under both names. The new name is the one to show. */
function withoutOldNames(positions, lineage) {
  const isPresent = (party) => positions.some((position) => position.party === party);
  const renamed = lineage.filter(({ kind, successor }) => kind === "rename" && isPresent(successor));
  return positions.filter(({ party }) => !renamed.some(({ predecessor }) => predecessor === party));
}

function compassPlane(positions, width, options) {
  const isNarrow = width < NARROW;
  return Plane.around(
    positions.length
      ? positions
      : [
          { x: -1, y: -0.5 },
          { x: 1, y: 0.5 },
        ],
    {
      width,
      margin: isNarrow ? NARROW_COMPASS_MARGIN : COMPASS_MARGIN,
      padding: isNarrow ? 18 : 28,
      heights: [isNarrow ? 340 : 400, 590],
      ...options,
    },
  );
}

/** Positions as marks with placed labels, the largest first so that small discs lie on top, and then `others`. */
function partyMarks(plane, positions, others = []) {
  const unit = clamp(plane.width / 170, 2.4, 4.3);
  const marks = sortedBy(positions, (position) => -(position.seats ?? 0)).map((position) => ({
    fill: colourOf(position.party),
    ...position,
    ...(position.is_gone && {
      fill: PAPER,
      edge: { colour: lineColour(colourOf(position.party)), width: 1.5 },
      labelColour: SOFT,
    }),
    label: shortened(position.party, 22),
    tooltip: discTooltip(position),
    radius: Math.max(4, unit * Math.sqrt(position.seats ?? 1)),
  }));
  return placeLabels(plane, [...marks, ...others], { size: plane.width < NARROW ? 11 : 13 });
}

function regionOutline({ x, y, region_major: major, region_minor: minor, region_angle: angle }) {
  return Array.from({ length: 41 }, (_, step) => {
    const [along, across] = [major * Math.cos((step * Math.PI) / 20), minor * Math.sin((step * Math.PI) / 20)];
    return {
      x: x + along * Math.cos(angle) - across * Math.sin(angle),
      y: y + along * Math.sin(angle) + across * Math.cos(angle),
    };
  });
}

function regionTraces(marks) {
  return marks
    .filter((mark) => mark.region_major)
    .map((mark) => {
      // A wide region is paler, so that the least certain party does not catch the eye most.
      const paleness = clamp(0.09 / Math.sqrt(mark.region_major * mark.region_minor), 0.4, 1);
      const [colour, opacity] = [colourOf(mark.party), paleness * (mark.opacity ?? 1)];
      const edge = { color: faded(lineColour(colour), 0.3 * opacity), width: 0.6, simplify: false };
      return strokes([regionOutline(mark)], edge, { fill: "toself", fillcolor: faded(colour, 0.13 * opacity) });
    });
}

const placeInWords = ({ x, y }) => t("compass.place", { x: decimal(x), y: decimal(y) });

function discTooltip(mark) {
  const held = mark.seats == null ? t("compass.seats_unknown") : t("common.seats", { count: mark.seats });
  const seats = mark.is_gone ? t("compass.gone", { count: mark.last_seats }) : held;
  return tooltip(mark.party, seats, mark.remark, placeInWords(mark));
}

/** A mark may also have `edge` { colour, width }, `opacity`, `remark` for its tooltip, and `href`. */
function discTrace(marks) {
  const each = (value) => marks.map(value);
  return {
    mode: "markers",
    x: each((mark) => mark.x),
    y: each((mark) => mark.y),
    marker: {
      size: each((mark) => 2 * mark.radius),
      color: each((mark) => mark.fill),
      opacity: each((mark) => mark.opacity ?? 1),
      line: {
        color: each((mark) => mark.edge?.colour ?? (brightness(mark.fill) > 0.6 ? lineColour(mark.fill) : PAPER)),
        width: each((mark) => mark.edge?.width ?? 1),
      },
    },
    hoverinfo: "text",
    hovertext: each(discTooltip),
    customdata: each((mark) => mark.href),
  };
}

/** Only the Kamer's main compass was tested against left and right, so only there is `isLeftRight` true. */
function compassLayout(plane, { isLeftRight = false, annotations = [], ...options } = {}) {
  const dtick = [0.05, 0.1, 0.2, 0.5, 1].find((step) => step * plane.xScale > 55);
  const ticks = { dtick, ticklabelstandoff: 3, showticklabels: plane.width >= NARROW };
  const lines = { ...ticks, zeroline: true, zerolinecolor: RULE };
  const paper = { xref: "paper", yref: "paper" };
  const below = { ...paper, y: 0, yanchor: "bottom", yshift: -plane.margin.b };
  const bold = { size: 12, color: INK, weight: 700 };
  const ends = [
    caption(`← ${t("compass.left")}`, { ...below, x: 0, xanchor: "left", font: bold }),
    caption(`${t("compass.right")} →`, { ...below, x: 1, xanchor: "right", font: bold }),
  ];
  return plane.layout({
    xaxis: lines,
    yaxis: lines,
    annotations: [
      caption(columnName("x"), { ...below, x: 0.5 }),
      caption(columnName("y"), { ...paper, x: 0, y: 0.5, xanchor: "left", xshift: -plane.margin.l, textangle: -90 }),
      ...(isLeftRight ? ends : []),
      ...annotations,
    ],
    ...options,
  });
}

function positionRow(position) {
  const { party, x, y, seats, region_major, region_minor, region_angle, is_gone } = position;
  return { party, x, y, seats, region_major, region_minor, region_angle, is_gone };
}

/** The parties at the low and at the high end of an axis: up to three each, and never one from the other half. */
function axisEnds(positions, name) {
  const ordered = sortedBy(positions, (position) => position[name]);
  const middle = (ordered[0][name] + ordered.at(-1)[name]) / 2;
  const low = ordered.filter((position) => position[name] < middle);
  const high = ordered.filter((position) => position[name] >= middle).reverse();
  return [low, high].map((side) => side.slice(0, 3).map((position) => position.party));
}

/** What an axis separates, as children. `mention` may turn a party's name into a link. */
function axisSentence(positions, name, mention = (party) => party) {
  const [low, high] = axisEnds(positions, name).map((parties) => listed(parties.map(mention)));
  return phrase(`compass.separates.${low.length ? name : "none"}`, { low, high });
}
