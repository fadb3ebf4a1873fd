// @ts-check
// The list of parties.
"use strict";

async function partiesPage() {
  const success = await load("party_success");
  // A party that is absent still has a row in a vote.
  const isSitting = (party) => party.last_day === chamber.lastDay;
  const bySize = sortedBy(chamber.parties, (party) => -(party.seats ?? 0));
  const name = {
    label: columnName("party"),
    cell: (party) => [
      partyLink(party.party),
      party.name !== party.party && el("span.full-name", { lang: "nl" }, party.name),
    ],
  };
  const seats = { label: columnName("seats"), cell: (party) => whole(party.seats), isNumber: true };
  const lastVote = { label: t("parties.last_vote"), cell: (party) => longDay(party.last_day), isNumber: true };
  const former = sortedBy(
    bySize.filter((party) => !isSitting(party)),
    (party) => party.last_day,
  ).reverse();
  const listing = (heading, detail, rows) => section(heading, null, table([name, detail], rows, { label: heading }));
  const chart = () =>
    sharesFigure({
      name: "adopted",
      title: t("parties.success.title"),
      basis: t("parties.success.basis", {
        count: sum(success, (row) => row.count_submitted),
        dates: datesWithSubmitters(),
      }),
      note: t("parties.success.note"),
      bars: success.map((row) => partyBar(row.party, row.count_adopted, row.count_submitted)),
      names: ["party", "adopted_motions", "submitted_motions"],
    });
  const content = [
    pageHead(t("parties.headline"), t("parties.standfirst")),
    columns(
      [
        listing(t("parties.sitting", { day: longDay(chamber.lastDay) }), seats, bySize.filter(isSitting)),
        former.length > 0 && listing(t("parties.former"), lastVote, former),
      ],
      success.length > 0 && section(t("parties.success.heading"), null, chart()),
    ),
  ];
  return { title: t("parties.title"), content };
}

/** The source names no submitters in some quarters, so a count of them may span less than all the votes. */
const datesWithSubmitters = () => datesOfQuarters(chamber.span.filter((window) => window.count_with_submitter));
