// @ts-check
// Places labels beside their points, clear of each other, of the points and of the edges.
"use strict";

const LABEL_GAPS = [2, 9, 18, 30, 46, 66, 90];
const LABEL_DIRECTIONS = 16;
const LEADER_GAP = 6; // a label that is further from its point gets a line to it
const COLLISION = 1e4;
const CLICK_TARGETS = "click targets"; // the `meta` of a trace that is not seen

/**
 * Marks are { x, y, radius, label }, the most important first. Returns them with `offset`, from the point to the
 * middle of the label in pixels. A label that fits goes on its disc, unless the mark `isOpen`. With `mayOmit`, a
 * label that finds no free place nearby is dropped.
 */
function placeLabels(plane, marks, { size = 12, mayOmit = false } = {}) {
  const discs = marks.map((mark) => ({ ...plane.toPixels(mark), radius: mark.radius, isOpen: mark.isOpen }));
  const options = marks.map((mark, index) => {
    if (!mark.label) return [];
    const boxes = candidateBoxes(discs[index], textWidth(mark.label, size, 700) + 4, size + 4);
    const near = boxes.filter((box) => !mayOmit || box.gap <= LABEL_GAPS[2]);
    return sortedBy(
      near.map((box) => ({ ...box, cost: ownCost(box, index, discs, plane) })),
      (box) => box.cost,
    );
  });
  const chosen = marks.map(() => null);
  // Later rounds let a label that went first make room for those after it.
  for (let round = 0; round < (mayOmit ? 1 : 3); round++) {
    options.forEach((boxes, index) => {
      const others = chosen.filter((box, other) => box && other !== index);
      const costed = boxes.map((box) => ({ box, cost: box.cost + sum(others, (other) => clash(box, other)) }));
      const best = costed.reduce((a, b) => (b.cost < a.cost ? b : a), costed[0]);
      chosen[index] = best && !(mayOmit && best.cost >= COLLISION) ? best.box : null;
    });
  }
  return marks.map((mark, index) => {
    const box = chosen[index];
    if (!box) return { ...mark, label: null };
    const offset = { x: box.x - discs[index].x, y: box.y - discs[index].y };
    return { ...mark, offset, labelSize: size, isInside: box.isInside, halfBox: box.gap > LEADER_GAP && box.half };
  });
}

function candidateBoxes(disc, width, height) {
  const half = { x: width / 2, y: height / 2 };
  const fitsInside = disc.radius === 0 || (!disc.isOpen && Math.hypot(half.x, half.y - 4) <= disc.radius);
  const boxes = [];
  if (fitsInside) boxes.push({ x: disc.x, y: disc.y, half, gap: 0, slant: -1, isInside: disc.radius > 0 });
  for (const gap of LABEL_GAPS) {
    for (let step = 0; step < LABEL_DIRECTIONS; step++) {
      const angle = (2 * Math.PI * step) / LABEL_DIRECTIONS;
      const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
      const touch = { x: disc.x + (disc.radius + gap) * cos, y: disc.y + (disc.radius + gap) * sin };
      const [x, y] = [touch.x + half.x * clamp(2 * cos, -1, 1), touch.y + half.y * clamp(2 * sin, -1, 1)];
      const back = (part) => ({ x: touch.x - part * gap * cos, y: touch.y - part * gap * sin });
      const leader = gap > LEADER_GAP ? [0.25, 0.5, 0.75].map(back) : null;
      boxes.push({ x, y, half, gap, leader, slant: Math.abs(Math.sin(2 * angle)) + (1 - cos) / 4 });
    }
  }
  return boxes;
}

function distanceToBox(point, box) {
  const beyond = (name) => Math.max(0, Math.abs(point[name] - box[name]) - box.half[name]);
  return Math.hypot(beyond("x"), beyond("y"));
}

/** What a place costs whatever the other labels do. */
function ownCost(box, own, discs, plane) {
  const isOutside =
    box.x < box.half.x ||
    box.x + box.half.x > plane.innerWidth ||
    box.y < box.half.y ||
    box.y + box.half.y > plane.innerHeight;
  const crowding = sum(
    discs.filter((disc, index) => index !== own && disc.radius),
    (disc) => {
      const room = distanceToBox(disc, box) - disc.radius;
      const isCrossed = box.leader?.some(({ x, y }) => Math.hypot(x - disc.x, y - disc.y) < disc.radius);
      // Without a leader, a label that nearly touches another point could be read as that point's.
      const doubt = room < 6 && !box.leader && !box.isInside ? 14 : 0;
      return (room < 0 ? 300 - 10 * room : doubt) + (isCrossed ? 25 : 0);
    },
  );
  return box.gap + 3 * box.slant + crowding + (isOutside ? 10 * COLLISION : 0);
}

function clash(a, b) {
  const overlap = (name) => a.half[name] + b.half[name] - Math.abs(a[name] - b[name]);
  if (overlap("x") > 0 && overlap("y") > 0) return COLLISION + overlap("x") * overlap("y");
  const crosses = (from, to) => from.leader?.some((point) => distanceToBox(point, to) === 0);
  return crosses(a, b) || crosses(b, a) ? 40 : 0;
}

/** Unseen points along each label that has an `href`, so that a disc can be reached even under another. */
function labelTargets(plane, marks) {
  const spacing = 10;
  const points = marks
    .filter((mark) => mark.href && !mark.isInside)
    .flatMap((mark) => {
      const length = Math.max(1, Math.round(textWidth(mark.label, mark.labelSize, 700) / spacing));
      const along = (step) => mark.offset.x + spacing * (step - (length - 1) / 2);
      return Array.from({ length }, (_, step) => ({ mark, ...plane.shifted(mark, along(step), mark.offset.y) }));
    });
  return {
    meta: CLICK_TARGETS,
    mode: "markers",
    x: points.map(({ x }) => x),
    y: points.map(({ y }) => y),
    marker: { size: 1.4 * spacing, opacity: 0 },
    hoverinfo: "text",
    hovertext: points.map(({ mark }) => mark.tooltip ?? tooltip(mark.label)),
    customdata: points.map(({ mark }) => mark.href),
  };
}

/** The traces of placed labels: their leaders, the labels beside points, those on them, and their click targets. */
function labelTraces(plane, placed) {
  const marks = placed.filter((mark) => mark.label);
  const leaders = marks
    .filter((mark) => mark.halfBox)
    .map((mark) => {
      const end = ["x", "y"].map(
        (name) => mark.offset[name] - clamp(mark.offset[name], -mark.halfBox[name], mark.halfBox[name]),
      );
      const start = end.map((pixels) => (pixels * mark.radius) / (Math.hypot(...end) || 1));
      return [plane.shifted(mark, ...start), plane.shifted(mark, ...end)];
    });
  const texts = (some, shadow) => {
    const places = some.map((mark) => plane.shifted(mark, mark.offset.x, mark.offset.y));
    const colour = (mark) => faded(mark.isInside ? textOn(mark.fill) : (mark.labelColour ?? INK), mark.opacity ?? 1);
    return {
      mode: "text",
      x: places.map((place) => place.x),
      y: places.map((place) => place.y),
      text: some.map((mark) => plain(mark.label)),
      textfont: { size: some.map((mark) => mark.labelSize), weight: 700, color: some.map(colour), shadow },
      hoverinfo: "skip",
    };
  };
  const halo = ["1px 1px", "-1px 1px", "1px -1px", "-1px -1px"].map((shift) => `${shift} 1px ${PAPER}`).join(", ");
  return [
    strokes(leaders, { color: SOFT, width: 0.8 }),
    texts(
      marks.filter((mark) => !mark.isInside),
      halo,
    ),
    texts(
      marks.filter((mark) => mark.isInside),
      "none",
    ),
    labelTargets(plane, marks),
  ];
}
