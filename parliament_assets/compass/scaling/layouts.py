"""The layouts that a header gives away: those that are read, and those that are known to hold no table of votes."""

from collections.abc import Sequence
from typing import NamedTuple

from parliament_assets.compass.scaling.coding import Codes, Coding, Meaning
from parliament_assets.compass.scaling.columns import ColumnOptions, Header
from parliament_assets.compass.scaling.csv_file import Row
from parliament_assets.errors import ParliamentError

# Headings, the most telling first. Letter case and punctuation do not count.
ACTOR_IDS = "actor_id mp_id member_id mep_id legislator_id person_id voter_id participant_id icpsr bioguide_id"
ACTOR_NAMES = "actor name naam mp_name member_name member lid kamerlid legislator senator mp mep bioname voter"
GROUPS = "participant country country_name party partij fractie"
VOTE_IDS = (
    "vote_id motion_id roll_call_id rcid undl_id division_id besluit_id stemming_id rollnumber roll_call_number "
    "vote_number roll_call roll division motion motie stemming resolution bill_id bill comment_id statement_id"
)
CHOICES = "vote choice position cast_code vote_cast stem"
SCOPES = "congress chamber session"  # within which votes are numbered
PERIODS = "congress year session window_id"


class LongLayout(NamedTuple):
    """A row per actor and vote. The fields name headings."""

    title: str
    actor: str
    vote: str
    choice: str
    codes: Codes | None = None
    names: str = ""  # of the actor, if the file has them
    scopes: str = ""
    time: str = ""  # where an actor may vote again
    remark: str = ""


POLIS_CODES: Codes = {Meaning.ABSENT: "0"}
POLIS_ATTRIBUTES = "participant group-id n-comments n-votes n-agree n-disagree xid"
LONG_LAYOUTS = (
    LongLayout(
        "Voteview's votes",
        *("icpsr", "rollnumber", "cast_code"),
        {Meaning.YES: "1,2,3", Meaning.NO: "4,5,6", Meaning.ABSENT: "0,7,8,9"},
        names="bioname",
        scopes="congress chamber",
    ),
    LongLayout(
        "HowTheyVote's member votes",
        *("member_id", "vote_id", "position"),
        {
            Meaning.YES: "voteposition.for",
            Meaning.NO: "voteposition.against",
            Meaning.ABSENT: "voteposition.abstention,voteposition.did_not_vote",
        },
        names="member.first_name member.last_name first_name last_name member_name name",
    ),
    LongLayout(
        "Voeten's UN votes",
        *("ccode", "rcid", "vote"),
        {Meaning.YES: "1", Meaning.NO: "3", Meaning.ABSENT: "2,8,9"},
        names="countryname",
    ),
    LongLayout("the UN votes of unvotes", "country", "rcid", "vote"),
    LongLayout("the UN library's votes", "ms_code", "undl_id", "ms_vote", {Meaning.ABSENT: "a,x"}, names="ms_name"),
    LongLayout("Pol.is votes", "voter-id", "comment-id", "vote", POLIS_CODES, time="timestamp"),
    LongLayout(
        "the Kamer's votes by member",
        *("mp_id", "motion_id", "vote"),
        names="mp_name",
        remark="Where is_recorded is false, a member has the party's vote. --where is_recorded=true leaves those out.",
    ),
)

TAKE_POLIS_VOTES = "Take votes.csv or participants-votes.csv."
OTHER_FILES = {
    "position member.id member.last_name": (
        "HowTheyVote's CSV of one roll call, and one vote gives no positions. Take member_votes.csv from its export."
    ),
    "id timestamp display_title is_main": "HowTheyVote's list of votes. Who voted how is in member_votes.csv.",
    "id first_name last_name country_code date_of_birth": (
        "HowTheyVote's list of members. Their votes are in member_votes.csv."
    ),
    "icpsr bioname state_icpsr": "Voteview's list of members. Their votes are in the file that ends in _votes.csv.",
    "rollnumber yea_count nay_count": (
        "Voteview's list of roll calls. Who voted how is in the file that ends in _votes.csv."
    ),
    "rcid unres importantvote": "a list of UN roll calls. Take the file with a row per country and vote.",
    "rcid short_name issue": "the subjects of UN roll calls. Take the file with a row per country and vote.",
    "comment-id total-votes total-agrees": f"the totals of a Pol.is conversation. {TAKE_POLIS_VOTES}",
    "n-votes n-visitors n-voters": f"the history of a Pol.is conversation. {TAKE_POLIS_VOTES}",
    "comment-id author-id agrees": f"the comments of a Pol.is conversation. {TAKE_POLIS_VOTES}",
}
MOST_OTHER_COLUMNS = 30  # a wider file may be such a list with the votes joined to it
NEVER_VOTES = {
    "participant n-votes n-important": "what Pol.is participants found important, not their votes. Take votes.csv.",
    "motion_id position actor mp_id vote": (
        "the table vote_rows, which mixes parties and members. Take party_votes or mp_votes."
    ),
}


class Roles(NamedTuple):
    """A long layout as columns of one file."""

    title: str
    actor: int
    vote: list[int]
    choice: int
    coding: Coding
    names: Sequence[int] = ()
    time: int | None = None
    remark: str = ""


def is_polis_matrix(header: Header) -> bool:
    return header.has("n-votes n-agree n-disagree")


def refuse_other_file(header: Header) -> None:
    for keys, description in (NEVER_VOTES | (OTHER_FILES if len(header) <= MOST_OTHER_COLUMNS else {})).items():
        if header.has(keys):
            raise ParliamentError(f"It is {description}")


def long_roles(header: Header, sample: Sequence[Row], coding: Coding, options: ColumnOptions) -> Roles | None:
    """None if neither the header nor the options say that there is a row per actor and vote."""
    if any(map(header.has, NEVER_VOTES)):
        return None
    ignored = set(map(header.find, options.ignore))
    usable = Header(["" if at in ignored else heading for at, heading in enumerate(header.headings)])
    actor = [header.find(options.actor)] if options.actor else []
    vote = list(dict.fromkeys(map(header.find, options.vote)))
    choice = [header.find(options.choice)] if options.choice else []
    if roles := _published(usable, coding):
        if actor and actor != [roles.actor]:
            roles = roles._replace(actor=actor[0], names=())
        if choice and choice != [roles.choice]:
            roles = roles._replace(choice=choice[0], coding=coding)
        return _distinct(header, roles._replace(vote=vote or roles.vote))

    def free(keys: str) -> list[int]:
        return [at for at in usable.having(keys) if at not in (*actor, *vote, *choice)]

    def holds_codes(at: int) -> bool:
        return all(coding.meaning(row.cells[at]) for row in sample if at < len(row.cells))

    is_asked = bool(vote or choice)
    actor = actor or free(f"{ACTOR_IDS} {ACTOR_NAMES} {GROUPS}")[:1]
    # In a matrix, a column headed 'motion' holds votes.
    if not vote and (ids := [at for at in free(f"{VOTE_IDS} vote") if not holds_codes(at)]):
        vote = [*free(SCOPES), ids[0]] if choice or set(free(CHOICES)) - {ids[0]} else []
    if not choice and len(choice := free(CHOICES)) > 1:
        choice = list(filter(holds_codes, choice))
    if actor and vote and len(choice) == 1:
        names = free(ACTOR_NAMES)[:1] if actor[0] in usable.having(ACTOR_IDS) and not options.actor else []
        return _distinct(header, Roles("", actor[0], vote, choice[0], coding, names))
    if is_asked:
        raise ParliamentError(
            "For a row per actor and vote, name three columns: --actor (who voted), --vote (on what) and "
            "--choice (for or against)."
        )
    return None


def is_long_header(header: Header) -> bool:
    """Enough to tell the header from a title, and the right separator from a wrong one."""
    return bool(_published(header, Coding())) or all(
        map(header.having, (f"{ACTOR_IDS} {ACTOR_NAMES} {GROUPS}", VOTE_IDS, CHOICES))
    )


def _published(header: Header, coding: Coding) -> Roles | None:
    for layout in LONG_LAYOUTS:
        if header.has(keys := f"{layout.actor} {layout.vote} {layout.choice}"):
            actor, vote, choice = header.having(keys)
            return Roles(
                layout.title,
                actor,
                [*header.having(layout.scopes), vote],
                choice,
                coding.with_codes(layout.codes or {}),
                header.having(layout.names)[:2],
                next(iter(header.having(layout.time)), None),
                layout.remark if header.has("is_recorded") else "",
            )
    return None


def _distinct(header: Header, roles: Roles) -> Roles:
    columns = [roles.actor, *roles.vote, roles.choice]
    if twice := [at for at in columns if columns.count(at) > 1]:
        raise ParliamentError(
            f"--actor, --vote and --choice each need their own column, not {header.describe(twice[0])}."
        )
    return roles
