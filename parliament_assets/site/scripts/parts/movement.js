// @ts-check
// Who moved, in words: the turning points, and the steps from one quarter to the next.
"use strict";

const ON_UNDECIDED = "Such a step is too uncertain to call, which does not mean that a party stood still.";

/** The lesser axis is named only where the change along it is beyond its margin and no small part of the whole. */
function moveDirection({ dx, dy, dx_margin = 0, dy_margin = 0 }) {
  const longest = Math.max(Math.abs(dx), Math.abs(dy));
  const counts = (size, margin) => Math.abs(size) === longest || Math.abs(size) > Math.max(margin, longest / 2);
  const across = counts(dx, dx_margin) && (dx < 0 ? "to the left" : "to the right");
  const upward = counts(dy, dy_margin) && (dy < 0 ? "down" : "up");
  return [upward, across].filter(Boolean).join(" and ");
}

const turnInWords = (point) =>
  point.is_gradual
    ? `drifted ${moveDirection(point)} around ${longDay(point.date)}`
    : `moved ${moveDirection(point)} from about ${longDay(point.date)}`;

/** The lines on movement in a quarter's news. */
function movementNews(id) {
  const steps = shownIn(id)
    .flatMap(movesTo)
    .filter((move) => move.link !== "split");
  const turnsIn = (quarter) => chamber.turning_points.filter((point) => point.window_id === quarter);
  const [own, earlier] = [turnsIn(id), turnsIn(steps[0]?.from_window_id)];
  const real = sortedBy(
    steps.filter((move) => move.is_real),
    (move) => -move.distance,
  );
  const movers = [...groupedBy(real, (move) => move.party).values()].map(([move]) => move);
  const largest = listed(movers.slice(0, 3).map((move) => [partyLink(move.party), ` (${moveDirection(move)})`]));
  const who = movers.length > 3 ? [`${movers.length} parties, most of all `, largest] : largest;
  const turned = distinct(earlier.map((point) => point.party)).map(partyLink);
  return [
    ...own.map((point) => ["A turning point: ", partyLink(point.party), ` ${turnInWords(point)}.`]),
    turned.length > 0 && ["This map is the first to show in full the turn of ", listed(turned), "."],
    movers.length > 0 && ["The step from the quarter before is beyond chance for ", who, "."],
    steps.length > 0 && !movers.length && `Every step from the quarter before is undecided. ${ON_UNDECIDED}`,
  ];
}

function agreementShift({ party, alike_before, votes_before, alike_after, votes_after }) {
  const shares = `${shareOf(alike_before, votes_before)} to ${shareOf(alike_after, votes_after)} votes`;
  return [" Its agreement with ", partyLink(party), ` went from ${shares}.`];
}

function turningPoints({ names }) {
  const points = chamber.turning_points.filter((point) => names.includes(point.party)).reverse();
  if (!points.length) return notice("No turning point was found. A small, brief or very recent change would not show.");
  const item = (point) =>
    disclosure(`${point.date} ${point.party}`, el("strong", `${point.party} ${turnInWords(point)}`), async () =>
      el(
        "div",
        el(
          "p",
          !point.is_gradual &&
            `The votes put the change between ${longDay(point.earliest_date)} and ${longDay(point.latest_date)}.`,
          point.date !== point.date_by_votes &&
            ` The date is taken from the change of cabinet. By the votes alone it is ${longDay(point.date_by_votes)}.`,
          [point.closer_to, point.further_from].filter(Boolean).map(agreementShift),
        ),
        await numberedList(point.motions.map((n) => ({ n }))),
      ),
    );
  return [
    el("h3", `Turning points: ${points.length}`),
    el("p.meta", "Lasting changes in how it votes. Open one to see the votes behind it."),
    el("div.moves", points.map(item)),
  ];
}
