"""The tables of topics and their maps."""

from parliament_assets.warehouse.schema import MOTION_ID, WINDOW_ID, Column, Table

TOPIC_ID = Column("topic_id", "INTEGER", "The topic; 1 was the largest when the map was fitted. A refit renumbers.")
TOPIC_INPUTS = ("motions", "motion_texts", "fused_embeddings", "embeddings", "mp_metadata", "parties", "party_votes")

TOPICS = Table(
    "topics",
    "One row per thematic cluster of motions, named by its distinctive words.",
    key=("topic_id",),
    inputs=TOPIC_INPUTS,
    is_report=True,
    columns=(
        TOPIC_ID,
        Column("name", "VARCHAR", "Its three most distinctive words."),
        Column("words", "VARCHAR[]", "Its ten most distinctive words."),
        Column("count_motions", "INTEGER", "Motions in it."),
        Column("x", "FLOAT", "Where its label goes on the map of all years."),
        Column("y", "FLOAT", "See x."),
        Column("centre", "FLOAT[]", "Unit text vector. A motion belongs to the topic whose centre is nearest."),
        Column("model", "VARCHAR", "The embedding model that the topics and maps were fitted on."),
        Column("vote_weight", "DOUBLE", "The weight of the votes in the fused vectors at that time."),
        Column("count_at_fit", "INTEGER", "Motions in all topics together at that time."),
    ),
)

MOTION_TOPICS = Table(
    "motion_topics",
    "One row per motion with a text vector: its topic, and its place on the UMAP maps.",
    key=("motion_id",),
    inputs=TOPIC_INPUTS,
    is_report=True,
    columns=(
        MOTION_ID,
        WINDOW_ID,
        TOPIC_ID,
        Column("x", "FLOAT", "Place on the map of all years. The axes mean nothing."),
        Column("y", "FLOAT", "See x."),
        Column("window_x", "FLOAT", "Place on the map of its own window."),
        Column("window_y", "FLOAT", "See window_x."),
        Column("is_late", "BOOLEAN", "It came after the map of all years was fitted, and stands by its neighbours."),
        Column("is_late_in_window", "BOOLEAN", "Likewise for its window. One that has no map yet repeats x and y."),
    ),
)
