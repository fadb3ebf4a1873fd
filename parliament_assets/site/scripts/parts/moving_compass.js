// @ts-check
// The compass of one quarter on axes that are the same for all, and the glide from one quarter to the next.
"use strict";

const TRAIL_QUARTERS = 4;
const GLIDE_MILLISECONDS = 700;

const chamberPlane = (width, options) => compassPlane(chamber.positions, width, options);

function quarterMarks(plane, { id, members }) {
  const governing = coalitionOn(windowOf(id)?.last_day).map((row) => row.party);
  const dressed = shownIn(id).map((position) => ({
    ...position,
    href: partyAddress(position.party),
    isOpen: members.length > 0,
    ...(governing.includes(position.party) && { edge: { colour: INK, width: 2.5 }, remark: t("compass.in_cabinet") }),
  }));
  const named = dissentersAmong(members.filter((member) => member.mp_name)).slice(0, plane.width < NARROW ? 2 : 6);
  const memberMark = (member) => ({
    x: member.x,
    y: member.y,
    radius: 6,
    label: shortened(member.mp_name, 28),
    labelColour: SOFT,
    href: memberHref(member),
    tooltip: memberTooltip(member),
  });
  return partyMarks(plane, dressed, named.map(memberMark));
}

const dissentersAmong = (members) =>
  sortedBy(
    members.filter((member) => member.count_dissents),
    (member) => -member.count_dissents,
  );

const memberLabel = (member) => member.mp_name ?? t("compass.members.nameless");
const memberHref = (member) => memberAddress(member.mp_id);

function memberTooltip(member) {
  const counts = { dissents: member.count_dissents, count: member.count_recorded };
  const record = member.count_recorded ? t("compass.members.record", counts) : t("compass.members.no_record");
  return tooltip(memberLabel(member), member.party, record);
}

const isParty = (mark) => "party" in mark;

/** The lines by which a party came to its place; more than one after a merger. */
function trailsTo(position, quarters) {
  const moves = quarters ? movesTo(position).filter((move) => move.link !== "split" && originOf(move)) : [];
  if (!moves.length) return [[position]];
  return moves.flatMap((move) => trailsTo(originOf(move), quarters - 1).map((trail) => [position, ...trail]));
}

function trailTraces(marks) {
  return marks.map((mark) => {
    const colour = faded(lineColour(colourOf(mark.party)), 0.5 * (mark.opacity ?? 1));
    const dots = { mode: "lines+markers", marker: { size: 3.5, color: colour } };
    return strokes(trailsTo(mark, TRAIL_QUARTERS), { color: colour, width: 1.2 }, dots);
  });
}

function memberTrace(members) {
  return {
    mode: "markers",
    x: members.map((member) => member.x),
    y: members.map((member) => member.y),
    marker: {
      symbol: members.map((member) => (member.count_dissents ? "diamond" : "circle")),
      size: members.map((member) => (member.count_dissents ? 9 : 4)),
      color: members.map((member) => lineColour(colourOf(member.party ?? ""))),
      line: { color: INK, width: members.map((member) => (member.count_dissents ? 1 : 0)) },
    },
    hoverinfo: "text",
    hovertext: members.map(memberTooltip),
    // The others lie on their party's point, and must not take its click.
    customdata: members.map((member) => (member.count_dissents ? memberHref(member) : partyAddress(member.party))),
  };
}

/** A view is { id, hasTrails, hasRegions, members }. */
function drawQuarter(plane, labelled, view) {
  const marks = labelled.filter(isParty);
  const middle = { xref: "paper", yref: "paper", x: 0.5, y: 0.6, font: { size: 16, color: SOFT } };
  const corner = { xref: "paper", yref: "paper", x: 0, y: 0, xanchor: "left", yanchor: "bottom", xshift: 8, yshift: 4 };
  const stamp = { ...corner, font: { family: SERIF, size: plane.width < NARROW ? 22 : 34, color: faded(SOFT, 0.35) } };
  const hollow = (mark) => ({ ...mark, opacity: 0.3 * (mark.opacity ?? 1) });
  const data = [
    ...(view.hasRegions ? regionTraces(marks) : []),
    ...(view.hasTrails ? trailTraces(marks) : []),
    discTrace(view.members.length ? marks.map(hollow) : marks),
    memberTrace(sortedBy(view.members, (member) => member.count_dissents)),
    ...labelTraces(plane, labelled),
  ];
  const annotations = [
    caption(quarterLabel(view.id), stamp),
    ...(marks.length ? [] : [caption(t("compass.none"), middle)]),
  ];
  return { data, layout: compassLayout(plane, { isLeftRight: !IS_FICTIONAL, annotations }) };
}

/** The marks at `part` of the way. A new party sets out from where it came from, and one that has gone fades. */
function marksBetween(before, after, part) {
  const mixed = (from, to, names) =>
    Object.fromEntries(names.map((name) => [name, (from[name] ?? to[name]) * (1 - part) + to[name] * part]));
  const find = (marks, party) => marks.find((mark) => mark.party === party);
  const staying = after.map((mark) => {
    const origin = find(before, mark.party) ?? find(before, movesTo(mark)[0]?.from_party);
    if (!origin) return { ...mark, opacity: part };
    const place = mixed(origin, mark, ["x", "y", "radius", "region_major", "region_minor"]);
    const isInside = origin.isInside && mark.isInside;
    return { ...mark, ...place, offset: mixed(origin.offset, mark.offset, ["x", "y"]), isInside };
  });
  return [
    ...before.filter((mark) => !find(after, mark.party)).map((mark) => ({ ...mark, opacity: 1 - part })),
    ...staying,
  ];
}

function quarterChart(view) {
  const { status, count_contested: count, first_day, last_day } = windowOf(view.id);
  const isPlaced = positionsIn(view.id).length > 0;
  const basis = () =>
    status === "pooled"
      ? t("compass.basis_pooled", { count, day: longDay(quarterDays(view.id).last) })
      : t("compass.basis", { count, dates: dayRange(first_day, last_day) });
  const keys = () => [
    ...seatsKey(shownIn(view.id), last_day),
    coalitionOn(last_day).length && t("compass.key.cabinet"),
    view.hasRegions && t("compass.key.regions"),
    view.hasTrails && t("compass.key.trails", { count: TRAIL_QUARTERS }),
    view.members.length && t("compass.key.members"),
  ];
  const memberRow = ({ party, x, y, mp_name }) => ({ ...positionRow({ party, x, y }), member: mp_name });
  const partyRow = (position) => ({ ...positionRow(position), ...(view.members.length && { member: null }) });
  return {
    name: "compass",
    parameters: { quarter: view.id },
    title: capital(quarterMonths(view.id)),
    fullTitle: t("compass.full_title", { chamber: CHAMBER, period: quarterMonths(view.id) }),
    basis: isPlaced ? basis() : "",
    note: isPlaced ? keys().filter(Boolean).join(" ") : "",
    draw(width) {
      const plane = chamberPlane(width);
      return drawQuarter(plane, quarterMarks(plane, view), view);
    },
    rows: () =>
      [...shownIn(view.id).map(partyRow), ...view.members.map(memberRow)].map((row) => ({ ...row, quarter: view.id })),
    href: (row) => partyAddress(row.party),
  };
}

/** Returns the figure, and the function that takes it to another view. */
function movingCompass(firstView) {
  const node = figure(quarterChart(firstView));
  let [view, frame] = [firstView, null];

  function moveTo(next) {
    const previous = view;
    view = next;
    cancelAnimationFrame(frame);
    node.describe(quarterChart(next));
    if (previous.id === next.id || matchMedia("(prefers-reduced-motion: reduce)").matches) return node.redraw();
    const plane = chamberPlane(node.width);
    const [before, after] = [previous, next].map((shown) => quarterMarks(plane, shown).filter(isParty));
    const start = performance.now();
    (function glide() {
      const time = (performance.now() - start) / GLIDE_MILLISECONDS;
      if (!node.isConnected) return;
      if (time >= 1) return node.redraw();
      node.paint(drawQuarter(plane, marksBetween(before, after, (1 - Math.cos(Math.PI * time)) / 2), next));
      frame = requestAnimationFrame(glide);
    })();
  }
  return { chart: node, moveTo };
}
