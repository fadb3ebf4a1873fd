// Who changed sides between two votes, by the rules of similarity/sides.py. A browser test holds the two together.
"use strict";

/** Those of `among` that the party is or comes from, through renames and mergers. A path takes each link once. */
function originsOf(party, among, links = chamber.lineage) {
  if (among.includes(party)) return [party];
  const into = links.filter((link) => link.successor === party && link.kind !== "split");
  const without = (link) => links.filter((other) => other !== link);
  return distinct(into.flatMap((link) => originsOf(link.predecessor, among, without(link))));
}

function sidesOf(motion) {
  const side = (numbers, vote) => partiesNumbered(numbers).map((party) => ({ party, vote }));
  return [...side(motion.parties_for, "for"), ...side(motion.parties_against, "against")];
}

/** To be absent or divided is no side. Each change is { before, after }, both { party, vote }. */
function compareSides(earlierMotion, laterMotion) {
  const [earlier, later] = [earlierMotion, laterMotion].map(sidesOf);
  const names = [...earlier.map((row) => row.party), ...partiesNumbered(earlierMotion.parties_neither)];
  const pairs = later.flatMap((after) => {
    const origins = originsOf(after.party, names);
    return earlier.filter((before) => origins.includes(before.party)).map((before) => ({ before, after }));
  });
  return {
    changes: pairs.filter(({ before, after }) => before.vote !== after.vote),
    countCompared: distinct(pairs.map(({ after }) => after.party)).length,
  };
}
