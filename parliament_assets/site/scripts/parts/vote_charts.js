// @ts-check
// One vote, by party and on the compass.
"use strict";

/** Each party's part in a vote, as { party, vote, seats_for, seats_against, seats, is_mistake }, from left to right. */
function partyVotes(motion, details) {
  const votes = new Map(
    details.seats.map(([number, seats_for, seats_against, seats, isMistake]) => {
      const [party] = partiesNumbered([number]);
      const vote = sideIn(motion, party) ?? (seats_for > 0 ? "verdeeld" : "afwezig");
      return [party, { party, vote, seats_for, seats_against, seats, is_mistake: Boolean(isMistake) }];
    }),
  );
  return leftToRight([...votes.keys()], (id) => id === motion.window_id).map((party) => votes.get(party));
}

const downloadTitle = (motion, what) => `${what}: ${shortened(titleOf(motion), 280)} (${longDay(motion.date)})`;

function voteBasis(motion) {
  const [day, outcome] = [longDay(motion.date), outcomeName(motion).toLowerCase()];
  if (!hasTally(motion)) return t("vote_charts.basis_without_tally", { day, outcome });
  const basis = t("vote_charts.basis", { day, outcome, count: motion.count_for, against: motion.count_against });
  return [basis, tallyCaveat(motion)].filter(Boolean).join(" ");
}

const withVoteNamed = (row) => ({ ...row, vote: voteName(row.vote) });

function mistakesKey(votes) {
  const parties = votes.filter((vote) => vote.is_mistake).map((vote) => vote.party);
  return parties.length > 0 && t("vote_charts.mistakes", { parties: inWords(parties) });
}

function seatsFigure(motion, votes) {
  const draw = (width) => {
    const places = votes.map((_, index) => index);
    const labels = votes.map(({ party }) => shortened(party, 20));
    const most = (name) => Math.max(6, ...votes.map((vote) => vote[name] ?? 0));
    const spare = (most("seats_for") + most("seats_against")) / 7;
    const bars = (name, side, colour) => ({
      type: "bar",
      orientation: "h",
      y: places,
      x: votes.map((vote) => side * vote[name]),
      text: votes.map((vote) => (vote[name] ? String(vote[name]) : "")),
      textposition: "outside",
      constraintext: "none",
      textfont: { size: 11, color: SOFT },
      width: 0.66,
      marker: { color: colour },
      hoverinfo: "none",
      customdata: votes.map(({ party }) => partyAddress(party)),
    });
    const heading = (text, side, color) =>
      caption(text, {
        x: 0,
        xanchor: side < 0 ? "right" : "left",
        xshift: 4 * side,
        yref: "paper",
        y: 1,
        yanchor: "bottom",
        font: { size: 12, weight: 700, color },
      });
    const withoutBar = places.filter((place) => !votes[place].seats_for && !votes[place].seats_against);
    const layout = baseLayout({
      width,
      height: 22 * votes.length + 28,
      margin: { l: Math.ceil(extent(labels.map((label) => textWidth(label, 12)))[1]) + 12, r: 4, t: 24, b: 4 },
      barmode: "overlay",
      xaxis: axis({
        range: [-most("seats_against") - spare, most("seats_for") + spare],
        showgrid: false,
        showticklabels: false,
        zeroline: true,
        zerolinecolor: SOFT,
      }),
      yaxis: axis({
        range: [votes.length - 0.5, -0.5],
        tickvals: places,
        ticktext: labels.map(plain),
        ticklabelstandoff: 6,
        tickfont: { size: 12, color: INK },
      }),
      annotations: [
        heading(capital(voteName("tegen")), -1, AGAINST),
        heading(capital(voteName("voor")), 1, FOR),
        ...withoutBar.map((y) =>
          caption(voteName(votes[y].vote), { x: 0, y, xanchor: "left", xshift: 4, bgcolor: PAPER }),
        ),
      ],
    });
    return { data: [bars("seats_against", -1, AGAINST), bars("seats_for", 1, FOR)], layout };
  };
  return figure({
    name: "seats",
    title: t("vote_charts.seats.title"),
    fullTitle: downloadTitle(motion, t("vote_charts.seats.title")),
    basis: voteBasis(motion),
    note: [t("vote_charts.seats.note"), mistakesKey(votes)].filter(Boolean).join(" "),
    draw,
    rows: () => votes.map(withVoteNamed),
    href: (row) => partyAddress(row.party),
  });
}

/** The line on which a vote for and a vote against are equally likely, far enough to leave the plane. */
function dividingLine({ intercept, slope_x, slope_y }) {
  const length = Math.hypot(slope_x, slope_y);
  if (!length) return [];
  const [across, up] = [slope_x / length, slope_y / length];
  const offset = -intercept / length;
  return [[-10, 10].map((step) => ({ x: offset * across - step * up, y: offset * up + step * across }))];
}

function splitFigure(motion, details, votes) {
  const placed = votes.flatMap(({ party, vote, seats }) => {
    const position = positionOf(motion.window_id, party);
    return position ? [{ party, vote, seats, x: position.x, y: position.y }] : [];
  });
  if (!placed.length)
    return notice(
      positionsIn(motion.window_id).length ? t("vote_charts.split.no_places") : whyNoCompass(motion.window_id),
    );
  const lines = dividingLine(details);
  const draw = (width) => {
    const plane = compassPlane(placed, width, { heights: [340, 440] });
    const looks = { voor: { fill: FOR }, tegen: { fill: PAPER, edge: { colour: AGAINST, width: 2.5 } } };
    const dressed = (row) => ({
      ...row,
      ...(looks[row.vote] ?? { fill: RULE, labelColour: SOFT }),
      remark: capital(voteName(row.vote)),
      href: partyAddress(row.party),
    });
    const marks = partyMarks(plane, placed.map(dressed));
    const data = [
      strokes(lines, { color: INK, width: 1, dash: "5px,4px" }),
      discTrace(marks),
      ...labelTraces(plane, marks),
    ];
    return { data, layout: compassLayout(plane, { isLeftRight: !IS_FICTIONAL }) };
  };
  const misses = details.mispredicted;
  const unplaced = votes.map(({ party }) => party).filter((party) => !positionOf(motion.window_id, party));
  const keys = [
    t("vote_charts.split.note"),
    lines.length && t("vote_charts.split.line"),
    lines.length && misses.length && t("vote_charts.split.misses", { parties: inWords(misses) }),
    unplaced.length && t("vote_charts.split.unplaced", { parties: inWords(unplaced) }),
    mistakesKey(votes),
  ];
  const title = t("vote_charts.split.title", { quarter: quarterInSentence(motion.window_id) });
  return figure({
    name: "split",
    title,
    fullTitle: downloadTitle(motion, title),
    basis: voteBasis(motion),
    note: keys.filter(Boolean).join(" "),
    draw,
    rows: () => placed.map(withVoteNamed),
    href: (row) => partyAddress(row.party),
  });
}
