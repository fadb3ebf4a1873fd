"""`parliament week`."""

from collections import Counter
from collections.abc import Iterator
from itertools import groupby
from typing import TYPE_CHECKING, Annotated, NamedTuple

import typer

from parliament_assets.cli.motion_block import print_motion
from parliament_assets.cli.options import DataDir, Demo, Format, FormatOption, open_warehouse
from parliament_assets.cli.outcomes import doubts_on, footnote, summed_up, with_count
from parliament_assets.cli.output import note, note_all, print_line, print_prose, print_rows
from parliament_assets.cli.wording import SIDES, counted, listed

if TYPE_CHECKING:
    from parliament_assets.queries.reversals import Reversal
    from parliament_assets.queries.votes import ListedVote
    from parliament_assets.queries.week import Week

commands = typer.Typer()
PER_PART = 5
SPLITS_SHOWN = 4
OF_VOTE = (
    *("date", "case_number", "kind", "title", "submitter", "submitter_party", "cabinet_advice", "outcome"),
    *("count_for", "count_against", "differs_from_declared", "contradicts_tally", "is_roll_call", "motion_id", "url"),
)


class WeekFinding(NamedTuple):
    motion_id: str
    sentence: str
    earlier_id: str | None = None
    request: str | None = None  # to show in place of the subject


class WeekPart(NamedTuple):
    key: str
    heading: str
    summary: str
    findings: list[WeekFinding]


@commands.command()
def week(
    week: Annotated[
        str | None, typer.Argument(help="2025-W24, or one of its days.", show_default="the latest with votes")
    ] = None,
    limit: Annotated[
        int | None,
        typer.Option(
            min=0, help="Most votes in each part; 0 for all.", show_default=f"{PER_PART} in a table, else all"
        ),
    ] = None,
    format: FormatOption = Format.table,
    data_dir: DataDir = None,
    demo: Demo = False,
) -> None:
    """What stood out in one week's votes.

    The closest, those adopted against the cabinet's advice, splits in the coalition, reversals and dissent.
    """
    from parliament_assets.queries import week as query

    with open_warehouse(data_dir, demo) as (db, _):
        found = query.week(db, week)
    parts = [part(found) for part in (_closest, _against_advice, _splits, _reversals, _dissent)]
    limit = (PER_PART if limit is None and format == Format.table else limit) or None
    days = listed([f"{day:%A} {day}" for day in found.days])
    headline = f"Week {found.week.label}: {counted(len(found.votes), 'vote')} on {days}. {summed_up(found.outcomes)}."
    if format == Format.table:
        print_prose(headline, bold=True)
        print_line()
        for part in parts:
            _print_part(found, part, limit)
    else:
        rows = (_row(found, part, finding) for part in parts for finding in part.findings[:limit])
        print_rows(["week", "part", "finding", "caveats", *OF_VOTE, "earlier_id"], rows, format)
        note(headline)
        note_all(f"{part.heading}. {part.summary} {_cut(part, limit)}".strip() for part in parts)


def _row(found: "Week", part: WeekPart, finding: WeekFinding) -> tuple[object, ...]:
    vote = found.votes[finding.motion_id]._replace(submitter=found.motions[finding.motion_id].submitter)
    facts = (getattr(vote, name) for name in OF_VOTE)
    caveats = " ".join(_caveats(found, finding.motion_id))
    return found.week.label, part.key, finding.sentence, caveats, *facts, finding.earlier_id


def _print_part(found: "Week", part: WeekPart, limit: int | None) -> None:
    print_line(part.heading.upper(), bold=True)
    print_prose(f"{part.summary} {_cut(part, limit)}".strip())
    print_line()
    for number, finding in enumerate(part.findings[:limit], 1):
        remarks = [finding.sentence, *_caveats(found, finding.motion_id)]
        print_motion(f"{number:2}. ", found.motions[finding.motion_id], remarks, finding.request)


def _caveats(found: "Week", motion_id: str) -> Iterator[str]:
    if mistakes := found.votes[motion_id].mistakes:
        yield f"Declared a mistake afterwards: {listed(mistakes)}. The vote stands."
    if last := found.revotes.get(motion_id):
        yield f"It was voted on again, on {last.date}: {with_count(last)}. {footnote(last) or ''}".strip()


def _cut(part: WeekPart, limit: int | None) -> str:
    total = len(part.findings)
    return f"Listed: {limit} of {total:,}; --limit 0 lists all." if limit and limit < total else ""


def _closest(found: "Week") -> WeekPart:
    from parliament_assets.queries.week import CLOSE_MARGIN

    count = found.count_close
    summary = f"{counted(count, 'vote')} had a margin of {CLOSE_MARGIN} or less.".capitalize()
    summary += " The next closest follow." if 0 < count < len(found.closest) else ""
    summary += " These came closest." if found.closest and not count else ""
    return WeekPart("closest", "The closest votes", summary, [_with_sides(vote) for vote in found.closest])


def _against_advice(found: "Week") -> WeekPart:
    from parliament_assets.queries.criteria import ADVISED_AGAINST

    advised = sum(vote.cabinet_advice == ADVISED_AGAINST for vote in found.votes.values())
    summary = f"The source lists the advice {ADVISED_AGAINST!r} for {counted(advised, 'vote')}"
    summary += f"; adopted all the same: {len(found.against_advice) or 'none'}." if advised else "."
    without_advice = [vote for vote in found.votes.values() if not vote.cabinet_advice]
    if len(without_advice) == len(found.votes):
        summary = "Not known: the source gives the cabinet's advice for none of these votes."
    elif unknown := sum(vote.outcome == "aangenomen" for vote in without_advice):
        summary += f" It gives no advice for {unknown:,} of those adopted this week."
    findings = [_with_sides(vote) for vote in found.against_advice]
    return WeekPart("against_advice", "Adopted against the cabinet's advice", summary, findings)


def _with_sides(vote: "ListedVote") -> WeekFinding:
    sides = {**SIDES, "verdeeld": "evenly split", "afwezig": "absent"}
    named = {
        side: [
            f"{party} (most)" if party in vote.divided and cast in SIDES else party
            for party, cast in vote.votes.items()
            if cast == key
        ]
        for key, side in sides.items()
    }
    sentences = [f"{side.capitalize()}: {', '.join(parties)}." for side, parties in named.items() if parties]
    return WeekFinding(vote.motion_id, " ".join(["Roll call."] * bool(vote.is_roll_call) + sentences))


def _splits(found: "Week") -> WeekPart:
    splits = found.coalition_splits
    ways = Counter(" against ".join(sorted(map(listed, (one.parties, one.opponents)), key=len)) for one in splits)
    summary = f"The parties of the cabinet {listed(found.cabinets)} were on opposite sides in "
    summary += f"{len(splits)} of the {counted(len(found.votes), 'vote')}." if splits else "no vote."
    if ways:
        commonest = "; ".join(f"{way} ({count})" for way, count in ways.most_common(SPLITS_SHOWN))
        summary += f" {'Most often' if len(ways) > SPLITS_SHOWN else 'The sides'}: {commonest}."
    findings = [
        WeekFinding(
            one.motion_id,
            f"{listed(one.parties)} voted {SIDES[one.vote]}, "
            f"{listed(one.opponents)} {'against' if one.vote == 'voor' else 'for'}.",
        )
        for one in splits
    ]
    summary = summary if found.cabinets else "Not known: no cabinet is listed for these days."
    return WeekPart("coalition_split", "Splits in the coalition", summary, findings)


def _reversals(found: "Week") -> WeekPart:
    pairs = groupby(found.reversals, lambda one: (one.motion.motion_id, one.earlier_motion.motion_id))
    findings = [_turned(list(group)) for _, group in pairs]
    summary = (
        "Parties that voted the other way on the same request. Requests are matched by their words, and "
        "circumstances change: read both motions before quoting."
        if findings
        else "None found. Only requests in much the same words are recognised."
    )
    return WeekPart("reversal", "Reversals", summary, findings)


def _turned(rows: list["Reversal"]) -> WeekFinding:
    turns = [
        f"{listed(parties)} voted {before} that one, and {now} this one."
        for vote, now, before in (("voor", "for", "against"), ("tegen", "against", "for"))
        if (parties := list(dict.fromkeys(_as_then(row) for row in rows if row.vote == vote)))
    ]
    earlier = rows[0].earlier_motion
    name = earlier.case_number or earlier.motion_id
    sentence = f'On {earlier.date}, {name} asked: "{rows[0].earlier_request}". {" ".join(turns)}'
    return WeekFinding(rows[0].motion.motion_id, sentence, earlier.motion_id, rows[0].request)


def _as_then(row: "Reversal") -> str:
    return row.party if row.party == row.earlier_party else f"{row.party} (then {row.earlier_party})"


def _dissent(found: "Week") -> WeekPart:
    findings = []
    for motion_id, group in groupby(found.dissent, lambda one: one.motion_id):
        members = list(group)
        sentences = [
            f"Voted {side}, unlike their party: {listed(names)}."
            for vote, side in SIDES.items()
            if (names := [f"{one.mp_name} ({one.party})" for one in members if one.vote == vote])
        ]
        findings.append(WeekFinding(motion_id, " ".join(sentences + doubts_on(members))))
    roll_calls = sum(bool(vote.is_roll_call) for vote in found.votes.values())
    who = counted(len({one.mp_id for one in found.dissent}), "member").capitalize()
    summary = (
        f"{who} voted against their party's line in their own name, declared mistakes apart. "
        f"The week had {counted(roll_calls, 'roll call')}; a show of hands is recorded per party."
    )
    if not roll_calls and not findings:
        summary = "None is recorded. The week had no roll call, and a show of hands is recorded per party."
    return WeekPart("dissent", "Dissent", summary, findings)
