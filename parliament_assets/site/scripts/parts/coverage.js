// @ts-check
// What the records of each quarter hold, and what they lack.
"use strict";

// As windows.sql names them, in the order in which they are told.
const GAPS = [
  "votes",
  "kinds",
  "motions",
  "amendments",
  "bills",
  "submitters",
  "most_submitters",
  "cosigners",
  "texts",
  "members",
  "compass",
  "contested",
];

/** Windows in words, with runs shortened: "2022 Q1 to 2022 Q3 and 2024 Q1". A run passes over what is not `among`. */
function quarterRuns(windows, among) {
  const runs = groupedBy(windows, (window) => among.indexOf(window) - windows.indexOf(window));
  const inRun = (run) => {
    const [first, last] = [run[0], run.at(-1)].map((window) => quarterName(window.window_id));
    return first === last ? first : t("coverage.run", { first, last });
  };
  return inWords([...runs.values()].map(inRun));
}

function coverageSection() {
  const voted = chamber.span.filter((window) => window.count_motions);
  const gap = (name) => {
    const lacking = chamber.span.filter((window) => window.gaps.includes(name));
    const isEverywhere = name !== "votes" && lacking.length === voted.length && voted.length > 1;
    const quarters = isEverywhere
      ? t("coverage.everywhere")
      : quarterRuns(lacking, ["votes", "contested"].includes(name) ? chamber.span : voted);
    return lacking.length > 0 && el("li", el("strong", `${t(`coverage.gap.${name}`)}:`), ` ${quarters}.`);
  };
  const gaps = GAPS.map(gap).filter(Boolean);
  const rows = chamber.span.map((window) => ({
    quarter: window.window_id,
    votes: window.count_motions,
    on_motions: window.count_kind_motion,
    on_amendments: window.count_amendments,
    on_bills: window.count_bills,
    with_text: window.count_texts,
    with_submitter: window.count_with_submitter,
    roll_calls: window.count_roll_calls,
    parties_placed: positionsIn(window.window_id).length,
    members_placed: window.count_members,
  }));
  const [, ...counts] = Object.keys(rows[0]);
  const coverageColumns = [
    {
      label: columnName("quarter"),
      cell: (row) => el("a.unbroken", { href: compassAddress(row.quarter) }, quarterLabel(row.quarter)),
    },
    ...counts.map((name) => ({ label: columnName(name), cell: (row) => whole(row[name]), isNumber: true })),
  ];
  const total = (name) => sum(rows, (row) => row[name]);
  return section(
    t("coverage.heading"),
    spaced(
      t("coverage.texts", { count: total("with_text"), total: chamber.countMotions }),
      t("coverage.roll_calls", { count: total("roll_calls") }),
      gaps.length > 0 && t("coverage.caution"),
    ),
    gaps.length > 0 && el("ul.prose.gaps", gaps),
    table(coverageColumns, rows.toReversed(), { limit: 20, label: t("coverage.per_quarter") }),
    csvButton(t("coverage.per_quarter"), () => rows),
  );
}
