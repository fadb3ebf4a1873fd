// @ts-check
// The map of motions. Its dots are one picture, which stays fast at any number and needs no WebGL.
"use strict";

const topicColour = (id) => MUTED_COLOURS[id % MUTED_COLOURS.length];

/** The corners of where the points lie, without the stragglers that would shrink the rest. */
function coreCorners(points, strays) {
  const corner = (share) =>
    Object.fromEntries(
      ["x", "y"].map((name) => [
        name,
        quantile(
          points.map((point) => point[name]),
          share,
        ),
      ]),
    );
  return [corner(strays), corner(1 - strays)];
}

function dotsPicture(plane, points, chosen) {
  const scale = 2;
  const canvas = el("canvas", { width: scale * plane.innerWidth, height: scale * plane.innerHeight });
  const pen = canvas.getContext("2d");
  pen.scale(scale, scale);
  const count = chosen ? 6 * points.filter((point) => point.topic_id === chosen).length : points.length;
  const radius = clamp((0.25 * plane.width) / Math.sqrt(count), 0.9, 3.5);
  const layer = ([id]) => (id === chosen ? 2 : Number(id != null));
  for (const [id, group] of sortedBy([...groupedBy(points, (point) => point.topic_id)], layer)) {
    const isGrey = chosen ? id !== chosen : id == null;
    pen.fillStyle = isGrey ? faded(SOFT, 0.18) : faded(topicColour(id), chosen ? 0.8 : 0.5);
    for (const { x, y } of group.map((point) => plane.toPixels(point))) {
      pen.beginPath();
      pen.arc(x, y, radius, 0, 2 * Math.PI);
      pen.fill();
    }
  }
  const place = { xref: "paper", yref: "paper", x: 0, y: 1, sizex: 1, sizey: 1, sizing: "stretch", layer: "below" };
  return { source: canvas.toDataURL(), ...place };
}

function topicMarks(plane, points, chosen, isAllYears) {
  const groups = [...groupedBy(points, (point) => point.topic_id)].filter(([id]) => chamber.topicById.has(id));
  const isCrowded = plane.width < NARROW || groups.length > 20;
  const marks = sortedBy(groups, ([id, group]) => (id === chosen ? -Infinity : -group.length)).map(([id, group]) => {
    const { x, y } = isAllYears ? chamber.topicById.get(id) : coreCorners(group, 0.5)[0];
    const words = topicName(id)
      .split(", ")
      .slice(0, id === chosen ? 3 : isCrowded ? 1 : 2);
    return {
      x,
      y,
      radius: 0,
      label: shortened(words.join(", "), 40),
      labelColour: chosen && id !== chosen ? SOFT : INK,
    };
  });
  return placeLabels(plane, marks, { size: plane.width < NARROW ? 10 : 12, mayOmit: true });
}

/** Points are { n, topic_id, x, y }. With a `chosen` topic the map closes in on it. */
function topicMapFigure(points, period, chosen) {
  const own = points.filter((point) => point.topic_id === chosen);
  const preview = el("p.preview", t("topics.map.hint"));
  let pointedAt = null;
  const draw = (width) => {
    const heights = /** @type {[number, number]} */ ([Math.min(width, 480), 700]);
    const frame = { width, margin: { l: 0, r: 0, t: 0, b: 0 }, heights };
    const plane = own.length
      ? Plane.around(coreCorners(own, 0.04), { ...frame, padding: width / 10, leastSpan: 1 })
      : Plane.around(coreCorners(points, 0.001), { ...frame, padding: 14 });
    // Not drawn: Plotly finds the motion under the pointer in it.
    const targets = {
      mode: "none",
      hoveron: "points",
      hoverinfo: "none",
      x: points.map((point) => point.x),
      y: points.map((point) => point.y),
    };
    const hidden = { visible: false };
    const border = {
      type: "rect",
      xref: "paper",
      yref: "paper",
      x0: 0,
      x1: 1,
      y0: 0,
      y1: 1,
      line: { color: RULE, width: 1 },
    };
    const layout = {
      ...plane.layout({ xaxis: hidden, yaxis: hidden }),
      shapes: own.length ? [border] : [],
      images: [dotsPicture(plane, points, own.length && chosen)],
    };
    return {
      data: [targets, ...labelTraces(plane, topicMarks(plane, points, own.length && chosen, period === ALL_YEARS))],
      layout,
    };
  };
  const motionAt = (point) => motionRow("index", points[point.pointNumber].n);
  const node = figure({
    name: "map",
    title: own.length
      ? t("topics.map.close_up", { topic: topicName(chosen), period: period.phrase })
      : t("topics.map.title", { period: period.phrase }),
    basis: t(own.length ? "topics.map.basis_of_one" : "topics.map.basis", {
      count: points.length,
      placed: own.length || points.filter((point) => point.topic_id != null).length,
      dates: periodDates(period),
    }),
    note: `${t(own.length ? "topics.map.key_of_one" : "topics.map.key")} ${t("topics.map.note")}`,
    draw,
    rows: async () => {
      const motions = await motionsNumbered(points.map((point) => point.n));
      return points.map(({ topic_id, x, y }, index) => {
        const { title, date, motion_id } = motions[index];
        return {
          title,
          date,
          topic: topic_id == null ? "" : topicName(topic_id),
          map_x: x,
          map_y: y,
          quarter: motions[index].window_id,
          motion_id,
        };
      });
    },
    href: (row) => motionAddress({ window_id: row.quarter, motion_id: row.motion_id }),
    async onClick(point) {
      ChartFigure.site.follow(motionAddress(await motionAt(point)));
    },
    async onHover(point) {
      pointedAt = point;
      const motion = await motionAt(point);
      if (point === pointedAt)
        fill(preview, el("span.meta", `${longDay(motion.date)} · ${outcomeName(motion)} · `), dutch(titleOf(motion)));
    },
  });
  node.caption.append(preview);
  return node;
}
