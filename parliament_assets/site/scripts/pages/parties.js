// The list of parties.
"use strict";

async function partiesPage() {
  const success = await load("party_success");
  const lastQuarter = quarterDays(chamber.span.at(-1).window_id).first;
  const successors = (party) => chamber.lineage.filter((row) => row.predecessor === party.party && row.kind !== "split");
  const isSitting = (party) => party.last_day >= lastQuarter && !successors(party).some((row) => row.date <= chamber.lastDay);
  const bySize = sortedBy(chamber.parties, (party) => -(party.seats ?? 0));
  const name = {
    label: "Party",
    cell: (party) => [partyLink(party.party), party.name !== party.party && el("span.full-name", { lang: "nl" }, party.name)],
  };
  const votes = { label: "Votes cast", cell: (party) => whole(party.count_votes), isNumber: true };
  const seats = { label: "Seats", cell: (party) => whole(party.seats), isNumber: true };
  const lastVote = { label: "Last vote", cell: (party) => longDay(party.last_day), isNumber: true };
  const former = sortedBy(bySize.filter((party) => !isSitting(party)), (party) => party.last_day).reverse();
  const bars = largestFirst(success.map((row) => partyBar(row.party, row.count_adopted, row.count_submitted)));
  const content = [
    pageHead("The parties", "Each has a page with its track over time, its allies, its members and its motions."),
    columns(
      [
        section(`In ${quarterName(chamber.span.at(-1).window_id)}`, null, table([name, seats, votes], bySize.filter(isSitting), { label: "Sitting parties" })),
        former.length > 0 && section("Gone, merged or renamed", null, table([name, lastVote], former, { label: "Former parties" })),
      ],
      bars.length > 0 && section(
        "Whose motions pass",
        null,
        sharesFigure({
          title: "Share of each party’s motions that was adopted",
          note: "Decided motions over all years, by the party of the first submitter, where the source names one.",
          bars,
          names: ["party", "adopted", "submitted"],
        }),
      ),
    ),
  ];
  return { title: "Parties", content };
}
