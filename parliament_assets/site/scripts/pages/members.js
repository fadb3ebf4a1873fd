// @ts-check
// Finding a member by name.
"use strict";

const nameWords = (text) => folded(text).match(/[\p{L}\p{N}]+/gu) ?? [];

/** Those for whom each typed word starts a word of their name, in any of its spellings, or of their party. */
function membersCalled(members, typed) {
  const wanted = nameWords(typed);
  return members.filter(({ mp_name, spellings, party }) => {
    const words = nameWords([mp_name, ...spellings, ...namesOf(party)].join(" "));
    return wanted.every((start) => words.some((word) => word.startsWith(start)));
  });
}

async function membersPage({ q = "" }) {
  const [everyone, [gap]] = await loadAll("member_names", "gap_in_seats");
  const members = sortedBy(
    everyone.filter((member) => member.has_record),
    (member) => folded(member.mp_name ?? ""),
  );
  const summary = el("p.summary", { role: "status" });
  const results = el("div.roster");
  const group = ([party, ofParty]) =>
    el(
      "section",
      el("h2", party ? partyLink(party) : t("member.no_party")),
      el(
        "ul",
        ofParty.map(({ mp_id, mp_name }) => el("li", memberLink(mp_id, mp_name))),
      ),
    );
  const show = (typed) => {
    const found = membersCalled(members, typed);
    fill(summary, t(found.length ? "member.find.found" : "member.find.none", { count: found.length }));
    const byParty = [...groupedBy(found, (member) => member.party)];
    fill(results, sortedBy(byParty, ([party]) => folded(party ?? "~")).map(group));
  };
  show(q);
  const box = searchBox(t("member.find.label"), t("member.find.placeholder"), q, (typed) => {
    remember({ q: typed });
    show(typed);
  });
  const head = pageHead(t("member.find.headline"), t("member.find.standfirst", { days: periodDates(ALL_YEARS) }));
  return {
    title: t("member.find.title"),
    content: [head, el("div", { role: "search" }, box), summary, results, gapNotice(gap, t("member.gap.list"))],
  };
}
