"""The tables that hold what the source says, and the facts about the chamber."""

from parliament_assets.warehouse.schema import DATE, MOTION_ID, MP_ID, MP_NAME, PARTY, WINDOW_ID, Column, Table

SOURCE = Column("source", "VARCHAR", "Where the fact can be checked.")
SOURCE_IDS = Column("source_ids", "UUID[]", "The records that the row was made from, to trace changes at the source.")

MOTIONS = Table(
    "motions",
    "One row per vote taken: a decision with vote rows, on a motion, amendment, bill or anything else.",
    key=("motion_id",),
    is_quarterly=True,
    columns=(
        MOTION_ID,
        WINDOW_ID,
        DATE,
        Column("day_order", "INTEGER", "Its place among that day's votes, from 1. Of votes on a case the last counts."),
        Column("case_id", "VARCHAR", "Id of the Zaak that was voted on; the lowest-numbered if there are several."),
        Column("case_number", "VARCHAR", "Number of that Zaak, such as 2025Z17510."),
        Column("case_ids", "VARCHAR[]", "Ids of all Zaken of the decision."),
        Column("case_numbers", "VARCHAR[]", "Numbers of all those Zaken."),
        Column("document_number", "VARCHAR", "Number of the Document with its text, such as 2025D40937."),
        Column("kind", "VARCHAR", "motion, amendment, bill or other. Null without a Zaak."),
        Column("case_type", "VARCHAR", "The kind in the Kamer's words, such as Motie or Begroting."),
        Column("title", "VARCHAR", "Subject of the Zaak, else of the agenda item."),
        Column("dossier", "VARCHAR", "Number of the dossier, such as 36658 or 36600-XIV."),
        Column("dossier_title", "VARCHAR", "Title of the dossier."),
        Column("paper_number", "INTEGER", "Number within the dossier."),
        Column("paper", "VARCHAR", "Dossier and number together, such as 36658-6."),
        Column("papers", "VARCHAR[]", "The same for all its Zaken."),
        Column(
            "submitters",
            "STRUCT(mp_id VARCHAR, name VARCHAR, party VARCHAR, is_first BOOLEAN)[]",
            "Who submitted it, the first submitter first. Null where the source does not say.",
        ),
        Column("cabinet_advice", "VARCHAR", "The cabinet's advice, such as Ontraden. Null where the source has none."),
        Column("url", "VARCHAR", "The official page."),
        Column("outcome", "VARCHAR", "As declared, never from the tally: aangenomen, verworpen, gestaakt and others."),
        Column("is_adopted", "BOOLEAN", "True if adopted, false if rejected, null if the vote decided nothing."),
        Column("decision_text", "VARCHAR", "The clerk's wording of the result."),
        Column("is_roll_call", "BOOLEAN", "Whether each member's vote was recorded, instead of each party's."),
        Column("seats_for", "INTEGER", "Seats that voted for, by the vote rows."),
        Column("seats_against", "INTEGER", "Seats that voted against, by the vote rows."),
        Column("seats_absent", "INTEGER", "Seats that did not take part."),
        Column("declared_for", "INTEGER", "Votes for as the Kamer declared them, where decision_text has a count."),
        Column("declared_against", "INTEGER", "Votes against, likewise."),
        Column(
            "voting_results",
            "JSON",
            "The vote rows: actor, party, mp_id, vote, party_size, the seats that the row counts for, and is_mistake "
            "(the actor said afterwards that it had voted wrongly; the vote stands).",
        ),
        Column("files", "VARCHAR[]", "Its official files at the source, best first, each as entity/id/stamp."),
        Column(
            "dossier_links",
            "STRUCT(case_id VARCHAR, dossier_id VARCHAR, dossier VARCHAR)[]",
            "Each dossier that each of its Zaken is in.",
        ),
        SOURCE_IDS,
    ),
    backfills=(
        ("document_number", r"nullif(regexp_extract(url, 'did=(\w+)', 1), '')"),
        (
            "day_order",  # until the agenda has been read
            """row_number() over (partition by date order by dossier, paper_number, case_number,
                is_adopted is not null, is_roll_call, is_adopted, motion_id)""",
        ),
    ),
)

MOTION_TEXTS = Table(
    "motion_texts",
    "One row per motion: its text, and the part of it that is embedded.",
    key=("motion_id",),
    is_quarterly=True,
    inputs=("motions",),
    columns=(
        MOTION_ID,
        WINDOW_ID,
        Column("text", "VARCHAR", "What is embedded: no fixed phrases, signers or submitters. Empty if none is left."),
        Column("source", "VARCHAR", "xml, pdf or docx for the official text; subject where only a title is known."),
        Column("body", "VARCHAR", "The official text for reading, a paragraph a line. Null if the source is subject."),
        Column("problem", "VARCHAR", "Why a listed file gave no text. Such a file is tried again."),
    ),
)

MP_METADATA = Table(
    "mp_metadata",
    "One row per member and period in a party.",
    key=("mp_id", "party", "entry_date"),
    inputs=("motions", "vote_rows"),
    columns=(
        MP_ID,
        MP_NAME,
        PARTY,
        Column("entry_date", "DATE", "First day."),
        Column("exit_date", "DATE", "Last day; null while the member sits."),
        Column("source", "VARCHAR", "seats, or votes where the period is known from recorded votes alone."),
        Column("is_reversed", "BOOLEAN", "The source ends the period before it starts, so it matches no date."),
        SOURCE_IDS,
    ),
)

PARTIES = Table(
    "parties",
    "One row per party that the package knows. A party that is not listed here works under its own name.",
    key=("party",),
    columns=(
        PARTY,
        Column("name", "VARCHAR", "Its full name."),
        Column("colour", "VARCHAR", "Its colour in charts, as #rrggbb."),
        Column("side", "VARCHAR", "left or right for the parties that fix the sign of x. It moves no party."),
        Column("pole", "VARCHAR", "up or down for the parties that fix the sign of y. It moves no party."),
        SOURCE,
    ),
)

PARTY_LINEAGE = Table(
    "party_lineage",
    "One row per party that came from another.",
    key=("predecessor", "successor", "date"),
    columns=(
        Column("date", "DATE", "First day of the successor."),
        Column("kind", "VARCHAR", "rename or merger, which end the predecessor, or split, which does not."),
        Column("predecessor", "VARCHAR", "The party that it came from."),
        Column("successor", "VARCHAR", "The new party."),
        SOURCE,
    ),
)

CABINET_PARTIES = Table(
    "cabinet_parties",
    "One row per cabinet and party in it. A caretaker cabinet counts until its successor is sworn in.",
    key=("cabinet", "party"),
    columns=(
        Column("cabinet", "VARCHAR", "The cabinet, such as Rutte IV."),
        PARTY,
        Column("first_day", "DATE", "The party's first day in it."),
        Column("last_day", "DATE", "Its last full day in it; null while it governs."),
        Column("fell_on", "DATE", "The day on which the cabinet fell, if it did before its term was up."),
        SOURCE,
    ),
)

ELECTIONS = Table(
    "elections",
    "One row per general election.",
    key=("date",),
    columns=(
        Column("date", "DATE", "Election day."),
        Column("installed_on", "DATE", "The day on which the new chamber first sat."),
        SOURCE,
    ),
)
