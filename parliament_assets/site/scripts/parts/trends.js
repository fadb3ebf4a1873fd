// The findings that run over the quarters: polarization and structural shifts.
"use strict";

function polarizationSection(rows) {
  const chart = (name, count, title, note) => {
    const known = rows.filter((row) => row[name] != null);
    if (!known.length) return notice(`${title} cannot be measured in these quarters.`);
    const describe = (row) => `${decimal(row[name])}, from ${counted(row[count], "vote")}`;
    const range = [0, 1.15 * extent(known.map((row) => row[name]))[1] || 1];
    return figure({
      title,
      note: `${note} ${TIME_KEY}`,
      draw: (width) => ({
        data: [quarterlyLine(known, (row) => row[name], describe)],
        layout: timeLayout(width, { yaxis: { range } }),
      }),
      rows: () => known.map((row) => ({ quarter: row.window_id, [name]: row[name], votes: row[count] })),
    });
  };
  const ranked = sortedBy(
    rows.filter((row) => row.polarization != null),
    (row) => row.polarization,
  );
  const mention = (row) => [quarterLink(row.window_id), ` (${decimal(row.polarization)})`];
  return section(
    "How far apart the chamber stands",
    ranked.length > 1 && [
      "The seats stood furthest apart in ",
      mention(ranked.at(-1)),
      " and closest together in ",
      mention(ranked[0]),
      ".",
    ],
    columns(
      chart(
        "polarization",
        "count_votes",
        "Polarization",
        "The spread of the seats on the compass: 0 if all vote alike, 1 for two equal camps that always differ.",
      ),
      chart(
        "coalition_distance",
        "count_coalition_votes",
        "The gap between coalition and opposition",
        "0 if both give each motion the same share of their seats, 1 if they are always opposed.",
      ),
    ),
  );
}

function shiftsSection(alignments) {
  const heading = "Structural shifts";
  if (!alignments.length) return section(heading, null, notice("A shift takes two quarters with a compass to see."));
  const draw = (width) => {
    const bars = {
      type: "bar",
      x: alignments.map((row) => middleOf(row.window_id)),
      y: alignments.map((row) => row.disparity),
      width: 65 * 86_400_000,
      marker: { color: alignments.map((row) => (row.is_shift ? AGAINST : faded(SOFT, 0.5))) },
      text: alignments.map((row) => (row.is_shift ? "▼" : "")),
      textposition: "outside",
      constraintext: "none",
      hoverinfo: "text",
      hovertext: alignments.map((row) => tooltip(quarterName(row.window_id), `Disparity ${decimal(row.disparity, 3)}`)),
      customdata: alignments.map((row) => compassAddress(row.window_id)),
    };
    return { data: [bars], layout: timeLayout(width) };
  };
  const chart = figure({
    title: "How much of the map changed since the quarter before",
    note: `The disparity left after turning one map onto the other. A triangle marks a structural shift. ${TIME_KEY}`,
    draw,
    rows: () => alignments.map(({ window_id, disparity, is_shift }) => ({ quarter: window_id, disparity, is_shift })),
    href: (row) => compassAddress(row.quarter),
  });
  const story = (row) =>
    el(
      "p",
      el("strong", quarterLink(row.window_id)),
      `: a disparity of ${decimal(row.disparity)}, against the usual ${decimal(row.usual_disparity)}. `,
      row.movers?.length > 0 && [listed(row.movers.map(partyLink)), " moved more than chance explains. "],
      `The thinner of the two quarters has ${counted(row.count_contested, "contested vote")}.`,
    );
  const shifts = alignments.filter((row) => row.is_shift);
  return section(
    heading,
    "Now and then the parties regroup so far that a quarter’s map no longer fits on the last. " +
      "With few votes, that can be noise.",
    columns(
      chart,
      el(
        "div.prose",
        shifts.length
          ? shifts.map(story)
          : el("p", "No quarter stands far enough above those before it to count as a shift."),
      ),
    ),
  );
}
