// The list of parties.
"use strict";

async function partiesPage() {
  const success = await load("party_success");
  // A party that is absent still has a row in a vote.
  const isSitting = (party) => party.last_day === chamber.lastDay;
  const bySize = sortedBy(chamber.parties, (party) => -(party.seats ?? 0));
  const name = {
    label: "Party",
    cell: (party) => [
      partyLink(party.party),
      party.name !== party.party && el("span.full-name", { lang: "nl" }, party.name),
    ],
  };
  const seats = { label: "Seats", cell: (party) => whole(party.seats), isNumber: true };
  const lastVote = { label: "Last vote", cell: (party) => longDay(party.last_day), isNumber: true };
  const former = sortedBy(
    bySize.filter((party) => !isSitting(party)),
    (party) => party.last_day,
  ).reverse();
  const bars = success.map((row) => partyBar(row.party, row.count_adopted, row.count_submitted));
  const content = [
    pageHead("The parties", "Each has a page with its track over time, its allies, its members and its motions."),
    columns(
      [
        section(
          `On ${longDay(chamber.lastDay)}`,
          null,
          table([name, seats], bySize.filter(isSitting), { label: "Sitting parties" }),
        ),
        former.length > 0 &&
          section("In earlier votes", null, table([name, lastVote], former, { label: "Former parties" })),
      ],
      bars.length > 0 &&
        section(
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
