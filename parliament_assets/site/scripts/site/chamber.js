// @ts-check
// What every page knows: the parties, the quarters, the compass, the cabinets and the elections.
"use strict";

/** @type {Record<string, any>} */
const chamber = {};

async function loadChamber() {
  const compass = ["windows", "positions", "moves", "turning_points"];
  const names = ["parties", ...compass, "lineage", "cabinets", "elections", "topics"];
  for (const [index, rows] of (await loadAll(...names)).entries()) chamber[names[index]] = rows;
  for (const { party, colour } of chamber.parties) PARTY_COLOURS.set(party, colour);
  const voted = chamber.windows.filter((window) => window.count_motions);
  Object.assign(chamber, {
    partyByName: new Map(chamber.parties.map((party) => [party.party, party])),
    topicById: new Map(chamber.topics.map((topic) => [topic.topic_id, topic])),
    positionsByWindow: groupedBy(chamber.positions, (position) => position.window_id),
    movesByArrival: groupedBy(chamber.moves, (move) => `${move.window_id} ${move.party}`),
    // Quarters before the first vote and after the last are no part of the story.
    span: chamber.windows.slice(chamber.windows.indexOf(voted[0]), chamber.windows.indexOf(voted.at(-1)) + 1),
    countMotions: sum(voted, (window) => window.count_motions),
    firstDay: voted[0]?.first_day,
    lastDay: voted.at(-1)?.last_day,
  });
}

const windowOf = (id) => chamber.windows.find((window) => window.window_id === id);
const positionsIn = (id) => chamber.positionsByWindow.get(id) ?? [];
const shownIn = (id) => withoutOldNames(positionsIn(id), chamber.lineage);
const positionOf = (id, party) => positionsIn(id).find((position) => position.party === party);
const movesTo = ({ window_id, party }) => chamber.movesByArrival.get(`${window_id} ${party}`) ?? [];
const originOf = (move) => positionOf(move.from_window_id, move.from_party);

function coalitionOn(day) {
  return chamber.cabinets.filter((row) => row.first_day <= day && (row.last_day ?? day) >= day);
}

/** The parties from left to right, by their mean place in those windows; those without a place come last. */
function leftToRight(parties, isIncluded = (_id) => true) {
  const places = groupedBy(
    chamber.positions.filter((row) => isIncluded(row.window_id)),
    (row) => row.party,
  );
  return sortedBy(parties, (party) =>
    places.has(party) ? sum(places.get(party), (row) => row.x) / places.get(party).length : Infinity,
  );
}

/** Why a quarter has no compass. */
function whyNoCompass(id) {
  const [count, quarter] = [windowOf(id)?.count_motions, quarterInSentence(id)];
  return count ? t("compass.too_thin", { count, quarter }) : t("compass.no_record", { quarter });
}
