// @ts-check
// How often each two parties voted alike in a period.
"use strict";

const pairAddress = (period, a, b) => address("agreement", { period: period.key, a, b });

/** Whole quarters come counted. The days of a cabinet's first and last quarter are counted here. */
async function agreementIn(period) {
  const edges = chamber.span
    .map((window) => window.window_id)
    .filter((id) => overlaps(period, id) && !covers(period, id));
  const loose = (await Promise.all(edges.map((id) => motionsIn(quarterPeriod(id))))).flat();
  const counts = [
    ...during(period, await load("agreement")),
    ...pairCounts(loose.filter((motion) => holds(period, motion.date))),
  ];
  const names = chamber.parties.map(({ party }) => nameIn(period, party));
  const bothWays = counts.flatMap(({ number, other_number, count_alike, count_votes }) =>
    [
      [names[number], names[other_number]],
      [names[other_number], names[number]],
    ].map(([party, other_party]) => ({ party, other_party, count_alike, count_votes })),
  );
  const pairs = bothWays.filter((row) => row.party !== row.other_party);
  return totalled(pairs, (row) => `${row.party}\n${row.other_party}`, ["count_votes", "count_alike"]);
}

function pairCounts(motions) {
  return [...groupedBy(motions, (motion) => `${motion.parties_for}/${motion.parties_against}`).values()].flatMap(
    (same) => {
      const [{ parties_for, parties_against }] = same;
      const voters = [...parties_for, ...parties_against];
      return voters.flatMap((number) =>
        voters
          .filter((other) => other > number)
          .map((other_number) => {
            const isAlike = parties_for.includes(number) === parties_for.includes(other_number);
            return { number, other_number, count_votes: same.length, count_alike: isAlike ? same.length : 0 };
          }),
      );
    },
  );
}
