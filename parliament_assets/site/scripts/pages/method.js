// Method and data. The explanation is in templates/method.html; the figures are added here.
"use strict";

async function methodPage() {
  const [fit, axes] = await loadAll("fit", "axes");
  const standfirst =
    `The site rests on ${counted(chamber.countMotions, "vote")}. ` +
    `The first is of ${longDay(chamber.firstDay)}, and the last record is of ${longDay(chamber.lastDay)}.`;
  const content = [
    pageHead("Method and data", standfirst),
    document.getElementById("method").content.cloneNode(true),
    fitSection(fit, axes),
    coverageSection(),
  ];
  return { title: "Method and data", content };
}

function fitSection(fit, axes) {
  const heading = "How well the map fits";
  const samples = groupedBy(
    fit.filter((row) => row.count_choices),
    (row) => row.sample,
  );
  const [seen, unseen] = ["in_sample", "held_out"].map((sample) => samples.get(sample) ?? []);
  if (!seen.length) return section(heading, null, notice("No quarter has enough votes for a compass."));
  const correct = (rows) => {
    const choices = sum(rows, (row) => row.count_choices);
    return shareOf(
      sum(rows, (row) => row.correct * row.count_choices),
      choices,
    );
  };
  const variance = axes.map((row) => percent(row.explained_variance));
  const introduction = [
    `Two axes predict ${correct(seen)} choices by parties in contested votes`,
    unseen.length > 0 && `, and ${correct(unseen)} choices that were kept out of the fit`,
    variance.length === 2
      ? `. The first axis holds ${variance[0]} of the variation between parties, the second ${variance[1]}.`
      : ".",
  ];
  const chart = (name, title, note) => {
    const describe = (row) => [
      `${percent(row[name])}, ${row.sample.replace("_", " ")}`,
      counted(row.count_choices, "choice"),
    ];
    const line = (rows, style) => quarterlyLine(rows, (row) => row[name], describe, style);
    const range = [Math.min(0, ...fit.map((row) => row[name])), 1.02];
    return figure({
      title,
      note: `${note} The solid line is for choices that the fit saw, the dotted one for those that it did not.`,
      draw: (width) => ({
        data: [line(seen), line(unseen, { colour: AGAINST, dash: "dot", symbol: "square" })],
        layout: timeLayout(width, { yaxis: { range, tickformat: ".0%" } }),
      }),
      rows: () => fit,
    });
  };
  return section(
    heading,
    introduction,
    columns(
      chart("correct", "Choices predicted correctly", "By the side of a vote’s dividing line on which a party stands."),
      chart("apre", "Errors avoided (APRE)", "Against guessing that every party votes with the majority."),
    ),
  );
}

/** Windows in words, with runs shortened: "2022 Q1 to 2022 Q3 and 2024 Q1". */
function quarterRuns(windows) {
  const runs = groupedBy(windows, (window) => chamber.span.indexOf(window) - windows.indexOf(window));
  const ends = (run) => distinct([run[0], run.at(-1)]).map((window) => quarterName(window.window_id));
  return inWords([...runs.values()].map((run) => ends(run).join(" to ")));
}

function coverageSection() {
  const windows = [...chamber.span].reverse();
  const voted = chamber.span.filter((window) => window.count_motions);
  const total = (name) => sum(windows, (window) => window[name]);
  const gap = (lacking, what) => lacking.length > 0 && el("li", `${what}: ${quarterRuns(lacking)}.`);
  const gaps = [
    gap(
      chamber.span.filter((window) => !window.count_motions),
      "No votes",
    ),
    gap(
      voted.filter((window) => !positionsIn(window.window_id).length),
      "Too few votes for a compass",
    ),
    gap(
      voted.filter((window) => window.status === "pooled"),
      "Few contested votes, so fitted on the year up to its end",
    ),
    gap(
      voted.filter((window) => positionsIn(window.window_id).length && !window.count_members),
      "No members known",
    ),
    gap(
      voted.filter((window) => !window.count_texts),
      "No texts, only titles",
    ),
    gap(
      voted.filter((window) => !window.count_with_submitter),
      "No submitters named",
    ),
  ];
  const count = (label, name) => ({ label, cell: (window) => whole(window[name]), isNumber: true });
  const coverageColumns = [
    { label: "Quarter", cell: (window) => quarterLink(window.window_id) },
    count("Votes", "count_motions"),
    count("Contested", "count_contested"),
    count("With text", "count_texts"),
    count("With submitter", "count_with_submitter"),
    count("Roll calls", "count_roll_calls"),
    { label: "Parties placed", cell: (window) => whole(positionsIn(window.window_id).length), isNumber: true },
    count("Members placed", "count_members"),
  ];
  return section(
    "Coverage and gaps",
    `Of the ${counted(chamber.countMotions, "vote")}, ${whole(total("count_texts"))} have their official ` +
      `text here; the others ` +
      `are known by their title. ${capital(counted(total("count_roll_calls"), "was a roll call", "were roll calls"))}.`,
    el("ul.prose", gaps),
    table(coverageColumns, windows, { limit: 20, label: "Coverage per quarter" }),
    csvButton("Coverage per quarter", () => chamber.span.map(({ first_n, ...window }) => window)),
  );
}
