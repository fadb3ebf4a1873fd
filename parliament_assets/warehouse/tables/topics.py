"""The tables of topics and their maps."""

from parliament_assets.warehouse.schema import MOTION_ID, WINDOW_ID, Column, Table

TOPIC_ID = Column("topic_id", "INTEGER", "The topic. It keeps its number through refits, and no other subject gets it.")
TOPIC_INPUTS = ("motions", "motion_texts", "fused_embeddings", "embeddings", "mp_metadata", "parties", "party_votes")

TOPICS = Table(
    "topics",
    "One row per subject that many motions are on, named by its distinctive words.",
    key=("topic_id",),
    inputs=TOPIC_INPUTS,
    is_report=True,
    columns=(
        TOPIC_ID,
        Column("name", "VARCHAR", "Its most distinctive words, up to three, with commas."),
        Column("words", "VARCHAR[]", "Those and the next, up to ten. No two topics share one."),
        Column("count_motions", "INTEGER", "Motions in it."),
        Column("x", "FLOAT", "Where its label goes on the map of all years."),
        Column("y", "FLOAT", "See x."),
        Column("stems", "VARCHAR[]", "The stems by which its words are found in a text."),
        Column("centre", "FLOAT[]", "A motion's score is the product of its text vector with this, less mean_score."),
        Column("mean_score", "FLOAT", "That product for the mean of all text vectors."),
        Column("typical_score", "FLOAT", "The median score of its motions."),
        Column("model", "VARCHAR", "The embedding model that the topics and maps were fitted on."),
        Column("vote_weight", "DOUBLE", "The weight of the votes in the fused vectors at that time."),
        Column("count_at_fit", "INTEGER", "Motions at that time, with or without a topic."),
    ),
)

TOPIC_SUBJECTS = Table(
    "topic_subjects",
    "One row per number that a topic has ever had, with the subject that it is kept for.",
    key=("topic_id",),
    inputs=TOPIC_INPUTS,
    is_report=True,
    columns=(
        TOPIC_ID,
        Column("name", "VARCHAR", "The topic's name when it got the number."),
        Column("stems", "VARCHAR[]", "The stems of its words at that time."),
    ),
)

MOTION_TOPICS = Table(
    "motion_topics",
    "One row per motion with a text vector: its topic if one fits, and its place on the UMAP maps.",
    key=("motion_id",),
    inputs=TOPIC_INPUTS,
    is_report=True,
    columns=(
        MOTION_ID,
        WINDOW_ID,
        TOPIC_ID._replace(description="Its topic; null if none fits."),
        Column("x", "FLOAT", "Place on the map of all years. The axes mean nothing."),
        Column("y", "FLOAT", "See x."),
        Column("window_x", "FLOAT", "Place on the map of its own window."),
        Column("window_y", "FLOAT", "See window_x."),
        Column("is_late", "BOOLEAN", "It came after the map of all years was fitted, and stands by its neighbours."),
        Column("is_late_in_window", "BOOLEAN", "Likewise for its window. One that has no map yet repeats x and y."),
        Column("text_digest", "VARCHAR", "MD5 of the text that it was placed by. With another, it is placed again."),
    ),
)
