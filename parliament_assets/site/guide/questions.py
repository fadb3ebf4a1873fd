"""The motions that the guide asks: the default choice, or an editor's list."""

import os
import re
from pathlib import Path
from typing import NamedTuple

import numpy as np
from duckdb import DuckDBPyConnection

from parliament_assets.compass.geometry.choices import Choices, Floats
from parliament_assets.compass.threads import one_thread
from parliament_assets.compass.votes import among, packed
from parliament_assets.errors import ParliamentError
from parliament_assets.queries.id_lists import FILE_SUFFIXES, NAME, quoted, read_names, votes_named
from parliament_assets.site.guide.ballots import Ballot, SeatedParties, choices_of, seated_parties
from parliament_assets.site.guide.candidates import KnownNames, likeness, read_candidates
from parliament_assets.site.guide.choice import Pool, choose
from parliament_assets.site.guide.effort import reading_effort
from parliament_assets.site.guide.weights import answer_weights
from parliament_assets.site.guide.wording import Statement

COUNT_MOTIONS, FEWEST_MOTIONS = 25, 20  # of the default choice
SHORTLIST = 250  # the easiest candidates, from which it is made
FEWEST_ANSWERS = 10  # for a verdict, and so also the shortest list
MOST_LEAN = 0.15  # between the shares of the motions that the left and the right backed
TYPED_NAME = re.compile(rf"{NAME.pattern}|[^\s,;]+", NAME.flags)
LISTED = (
    f"select motion_id, date, title, body from motions left join motion_texts using (motion_id) where {among('ids')}"
)


class Question(NamedTuple):
    motion_id: str
    statement: Statement
    ballots: list[Ballot]  # per party


class Guide(NamedTuple):
    parties: SeatedParties
    questions: list[Question]  # none if too few motions are fit
    is_edited: bool = False

    @property
    def choices(self) -> Choices:
        return choices_of([question.ballots for question in self.questions], len(self.parties.names))

    def yes_agreement(self) -> tuple[float, float]:
        """Of a reader who is for everything, with the parties left and right of the parties' mean."""
        x, choices = self.parties.xy[:, 0], self.choices
        middle = np.nansum(x) / max(np.isfinite(x).sum(), 1)
        sides = choices[x < middle], choices[x > middle]
        left, right = ((side > 0).sum() / max(np.count_nonzero(side), 1) for side in sides)
        return left, right

    def leans(self) -> bool:
        return bool(np.ptp(self.yes_agreement()) > MOST_LEAN)

    def weights(self) -> Floats | None:
        """By axis and motion, as `answer_weights` gives them. None if the reader cannot be placed."""
        x, y = (answer_weights(self.choices, places) if self.questions else None for places in self.parties.xy.T)
        return None if x is None or y is None else np.array([x, y])


@one_thread()
def default_guide(db: DuckDBPyConnection) -> Guide:
    parties = seated_parties(db)
    candidates = read_candidates(db, parties.last_day, KnownNames(db)) if parties.names else []
    if len(candidates) < FEWEST_MOTIONS:
        return Guide(parties, [])
    effort = reading_effort(db, candidates)
    easiest = np.sort(effort.round(6).argsort(kind="stable")[:SHORTLIST])
    candidates = [candidates[at] for at in easiest]
    ballots = parties.ballots(db, [one.motion_id for one in candidates], candidates[-1].date)
    choices = choices_of(ballots, len(parties.names))
    pool = Pool(choices, parties.xy, effort[easiest], likeness(db, candidates))
    for count in (COUNT_MOTIONS, FEWEST_MOTIONS):  # a small pool may hold a fair set only if that is shorter
        chosen = choose(pool, count)
        guide = Guide(
            parties, [Question(candidates[at].motion_id, candidates[at].statement, ballots[at]) for at in chosen]
        )
        if len(chosen) >= FEWEST_MOTIONS and not guide.leans():
            return guide
    return Guide(parties, [])


def edited_guide(db: DuckDBPyConnection, listed: str) -> tuple[Guide, str | None]:
    """From a file or from numbers as typed, in their order. Also says which of them had to be left out, if any."""
    is_file = listed.lower().endswith(FILE_SUFFIXES) or os.sep in listed or not NAME.search(listed)
    names = read_names(Path(listed).absolute()) if is_file else [found[0] for found in TYPED_NAME.finditer(listed)]
    votes = votes_named(db, names)
    latest = {motion_ids[-1]: name for name, motion_ids in votes.items() if motion_ids}
    rows = db.execute(LISTED, {"ids": packed(latest)}).fetchall()
    statements = {motion_id: Statement.of(title, body) for motion_id, _, title, body in rows}
    faults = {
        "No vote was found for": [name for name, motion_ids in votes.items() if not motion_ids],
        "Neither a request nor a subject is known of": [
            name for one, name in latest.items() if not statements[one].text
        ],
    }
    problem = " ".join(f"{fault} {quoted(names)}." for fault, names in faults.items() if names)
    usable = [motion_id for motion_id in latest if statements[motion_id].text]
    if len(usable) < FEWEST_ANSWERS:
        count = f"At least {FEWEST_ANSWERS} different votes are needed, and it has {len(usable)}."
        raise ParliamentError(f"{problem} {count}".lstrip())
    parties = seated_parties(db)
    ballots = parties.ballots(db, usable, min(day for _, day, *_ in rows))
    questions = [Question(one, statements[one], cast) for one, cast in zip(usable, ballots, strict=True)]
    return Guide(parties, questions, is_edited=True), problem or None
