"""One small invented chamber, written in each layout that `parliament scale` reads."""

import csv
import io
import random

import numpy as np

NAMES = ["Anna", "Bért", "Cas", "Dirk", "Eva", "Femke", "Gijs", "Hanna", "Ilse", "Joop", "Kees", "Lot"]
IDS = [str(14001 + at) for at in range(len(NAMES))]
_rng = random.Random(1)
VOTES = np.array([_rng.choices([1, -1, np.nan], [5, 4, 1], k=9) for _ in NAMES])


def text_of(header, rows):
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows([header.split(","), *rows])
    return text.getvalue()


def long_file(header, row, yes, no, absent):
    """`row` is a template with bars between its cells. Each meaning goes through its codes in turn."""
    rows = []
    for vote, column in enumerate(VOTES.T, 1):
        for name, id_, value in zip(NAMES, IDS, column, strict=True):
            codes = {1: yes, -1: no}.get(value, absent).split(",")
            number = len(rows) + 1
            fields = {"row": number, "vote": vote, "name": name, "id": id_, "code": codes[number % len(codes)]}
            rows.append(row.format(**fields, flag=int(number % 7 == 0)).split("|"))
    return text_of(header, rows)


def wide_file(header, row, yes="1", no="0", absent=""):
    rows = [
        [
            *row.format(name=name, id=id_, at=at, district=max(0, at - 5), flag=at % 2).split("|"),
            *({1: yes, -1: no}.get(value, absent) for value in votes),
        ]
        for at, (name, id_, votes) in enumerate(zip(NAMES, IDS, VOTES, strict=True))
    ]
    return text_of(header, rows)


# With the actors that each gives.
PUBLISHED = {
    "voteview": (
        long_file(
            "congress,chamber,rollnumber,icpsr,cast_code,prob",
            "117|House|{vote}|{id}|{code}|100.0",
            *("1,1,2,3", "6,6,5,4", "9,7,8,0"),
        ),
        IDS,
    ),
    "howtheyvote": (
        long_file(
            "vote_id,member_id,position,country_code,group_code",
            "16900{vote}|{id}|{code}|NLD|EPP",
            *("FOR", "AGAINST", "ABSTENTION,DID_NOT_VOTE"),
        ),
        IDS,
    ),
    "howtheyvote_stacked": (
        long_file(
            "position,member.id,member.first_name,member.last_name,member.country.code,vote_id",
            "VotePosition.{code}|{id}|{name}|SMIT|NLD|{vote}",
            *("FOR", "AGAINST", "ABSTENTION,DID_NOT_VOTE"),
        ),
        [f"{name} SMIT" for name in NAMES],
    ),
    "voeten": (
        long_file(
            ",rcid,ccode,member,vote,Country,Countryname,year,session,abstain,yes,no,importantvote,unres,descr,me",
            "{row}|{vote}|{id}|1|{code}|NA|{name}|1999|54|1|6|5|0|R/54/{vote}|TO ADOPT, AS AMENDED|{flag}",
            *("1", "3", "2,8,9"),
        ),
        NAMES,
    ),
    "unvotes": (long_file("rcid,country,country_code,vote", "{vote}|{name}|NA|{code}", "yes", "no", "abstain"), NAMES),
    "un_library": (
        long_file(
            "undl_id,ms_code,ms_name,ms_vote,date,session,resolution,title,total_yes,total_no",
            "40252{vote}|C{id}|{name}|{code}|2023-10-2{vote}|78|A/RES/78/{vote}|Seas, rivers, lakes,\nand ice|6.0|5.0",
            *("Y", "N", "A,X,"),
        ),
        NAMES,
    ),
    "polis_votes": (
        long_file(
            "timestamp,datetime,comment-id,voter-id,vote",
            "1700000{row:03}|Tue Nov 14 2023|{vote}|{id}|{code}",
            *("1", "-1", "0"),
        ),
        IDS,
    ),
    "polis_matrix": (
        wide_file(
            "participant,group-id,n-comments,n-votes,n-agree,n-disagree,0,1,2,3,4,5,6,7,8",
            "{at}|{flag}|0|9|1|{flag}",
            *("1", "-1", "0"),
        ),
        [str(at) for at in range(len(NAMES))],
    ),
    "party_votes": (
        long_file(
            "motion_id,window_id,date,party,vote,seats,seats_for,seats_against,party_size,is_mistake",
            "m{vote}|2024-Q1|2024-01-1{vote}|{name}|{code}|1|{flag}|0|1|false",
            *("voor", "tegen", "afwezig,verdeeld"),
        ),
        NAMES,
    ),
    "mp_votes": (
        long_file(
            "motion_id,window_id,date,mp_id,mp_name,party,vote,is_recorded",
            "m{vote}|2024-Q1|2024-01-1{vote}|{id}|{name}|P{flag}|{code}|true",
            *("voor", "tegen", "afwezig"),
        ),
        NAMES,
    ),
    "own_long": (long_file("id,legislator,bill,vote", "{row}|{name}|HB {vote}|{code}", "Yea", "Nay", "NV"), NAMES),
    "own_wide": (wide_file("name,district,1,2,3,4,5,6,7,8,9", "{name}|{district}"), NAMES),
}
