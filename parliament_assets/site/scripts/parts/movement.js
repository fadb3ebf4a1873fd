// @ts-check
// Who moved, in words: the turning points, and the steps from one quarter to the next.
"use strict";

const moveDirection = ({ direction }) => t(`movement.direction.${direction}`);

/** As children. `party` may be a link. */
const turnInWords = (point, party = point.party) =>
  phrase(point.is_gradual ? "movement.drifted" : "movement.moved", {
    party,
    direction: moveDirection(point),
    day: longDay(point.date),
  });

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
  const movers = [...groupedBy(real, (move) => move.party).values()].map(([move]) => [
    partyLink(move.party),
    ` (${moveDirection(move)})`,
  ]);
  const turned = distinct(earlier.map((point) => point.party)).map(partyLink);
  return [
    ...own.map((point) => phrase("movement.news.turn", { turn: turnInWords(point, partyLink(point.party)) })),
    turned.length > 0 && phrase("movement.news.in_full", { parties: listed(turned) }),
    movers.length > 0 && phrase("movement.news.steps", { parties: listed(movers) }),
    steps.length > 0 && !movers.length && t("movement.news.undecided"),
  ];
}

/** How a party voted in a motion of the index, under any of its names: voor, tegen, or null. */
function sideIn(motion, party) {
  const isAmong = (numbers) => partiesNumbered(numbers).some((name) => namesOf(party).includes(name));
  return isAmong(motion.parties_for) ? "voor" : isAmong(motion.parties_against) ? "tegen" : null;
}

/** The votes that show a move best, each with the side that the party took. */
async function votesBehind({ party, motions }) {
  if (!motions.length) return notice(t("movement.no_votes_behind"));
  const remark = (_, motion) =>
    sideIn(motion, party) && t("movement.voted", { party, vote: voteName(sideIn(motion, party)) });
  const rows = motions.map((n) => ({ n }));
  return el(
    "div",
    el("p.meta", t("movement.votes_behind", { count: motions.length })),
    await numberedList(rows, { remark }),
  );
}

/** `name` is closer_to or further_from. */
function agreementShift(point, name) {
  if (!point[name]) return null;
  const { party, alike_before, votes_before, alike_after, votes_after } = point[name];
  const [before, after] = [shareOf(alike_before, votes_before), shareOf(alike_after, votes_after)];
  return phrase(`movement.shift.${name}`, { party: partyLink(party), before, after });
}

/** A row of `cabinet_changes` as a sentence. */
function cabinetChange({ role, is_early, cabinet, date }) {
  return t(`movement.cabinet.${is_early ? "left_early" : role}`, { cabinet, day: longDay(date) });
}

/** What happened near a turning point, if that was an election, a fall, or its party's own change of role. */
function nearbyEvent({ party, event_date: date, fallen_cabinet }, changes) {
  const own = ofParty(party, changes).find((change) => change.date === date);
  if (own) return cabinetChange(own);
  if (fallen_cabinet) return t("movement.cabinet.fell", { cabinet: fallen_cabinet, day: longDay(date) });
  const isElection = chamber.elections.some((election) => election.date === date);
  return isElection ? t("movement.election", { day: longDay(date) }) : null;
}

/** One turning point in a list. `event` is a sentence on what happened near it. */
function turningPointItem(point, { party = point.party, event = null } = {}) {
  const evidence = async () =>
    el(
      "div",
      el(
        "p",
        spaced(
          !point.is_gradual &&
            t("movement.between", { first: longDay(point.earliest_date), last: longDay(point.latest_date) }),
          t("movement.compared", { before: point.count_votes_before, after: point.count_votes_after }),
        ),
      ),
      await votesBehind(point),
    );
  const shifts = ["closer_to", "further_from"].map((name) => agreementShift(point, name));
  const isDatedByEvent = point.date_by_votes && point.date !== point.date_by_votes;
  const context = spaced(event, isDatedByEvent && t("movement.dated_by_event", { day: longDay(point.date_by_votes) }));
  return el(
    "li.turning-point",
    el("h3", turnInWords(point, party)),
    [...shifts, context.length > 0 && context].filter(Boolean).map((line) => el("p", line)),
    disclosure(`${point.date} ${point.party}`, t("movement.evidence"), evidence),
  );
}

function turningPointRow(point) {
  const { party, date, date_by_votes, earliest_date, latest_date, is_gradual, dx, dx_margin, dy, dy_margin } = point;
  const { count_votes_before, count_votes_after } = point;
  const dates = { date_by_votes, earliest_date, latest_date, is_gradual };
  const change = { direction: moveDirection(point), dx, dx_margin, dy, dy_margin };
  return { party, date, ...change, ...dates, count_votes_before, count_votes_after };
}

/** The steps of a track from one quarter to the next that chance does not explain. */
function stepsBeyondChance({ moves, party }) {
  if (!moves.length) return null;
  const real = moves.filter((move) => move.is_real).reverse();
  const list = el("div.moves");
  const item = (move) => {
    const names = distinct([move.from_party, move.party]).join(" → ");
    const quarters = t("movement.steps.quarters", {
      first: quarterLabel(move.from_window_id),
      last: quarterLabel(move.window_id),
    });
    const size = {
      distance: decimal(move.distance),
      direction: moveDirection(move),
      threshold: decimal(move.threshold),
    };
    const summary = [
      el("strong", names === party ? `${quarters}: ` : `${quarters}, ${names}: `),
      t("movement.steps.size", size),
    ];
    return disclosure(`${move.window_id} ${move.from_party}`, summary, () => votesBehind(move));
  };
  return [
    el("h3", t("movement.steps.heading", { count: real.length, total: moves.length })),
    el("p.meta", t("movement.steps.explanation")),
    list,
    showMore(list, real, (some) => some.map(item), 5, 20),
  ];
}
