"""The tables of text vectors, their fusion with the votes, and nearest motions."""

from parliament_assets.warehouse.schema import MOTION_ID, WINDOW_ID, Column, Table

NEIGHBOUR = (
    Column("neighbor_id", "VARCHAR", "The similar motion."),
    Column("rank", "INTEGER", "1 for the nearest."),
    Column("score", "FLOAT", "Cosine of the two fused vectors."),
)

TEXT_MODEL = Table(
    "text_model",
    "One row per character n-gram of the local embedder's model. It is fitted again when the texts have grown by "
    "half. Another embedder leaves it as it is.",
    key=("ngram",),
    inputs=("motions", "motion_texts"),
    settings=("embedder",),
    columns=(
        Column("ngram", "VARCHAR", "Four or five characters of a word."),
        Column("vector", "FLOAT[]", "What it adds to the vector of a text."),
        Column("model", "VARCHAR", "Name of this fit."),
        Column("count_texts", "INTEGER", "Texts in the warehouse when it was fitted."),
    ),
)

EMBEDDINGS = Table(
    "embeddings",
    "One row per motion that has more than boilerplate for a text: its text vector. All rows are of one model.",
    key=("motion_id",),
    is_quarterly=True,
    inputs=("motion_texts", "text_model"),
    settings=("embedder", "embedding_model"),
    columns=(
        MOTION_ID,
        WINDOW_ID,
        Column("model", "VARCHAR", "The model that made it."),
        Column("vector", "FLOAT[]", "Of unit length."),
        Column("text_digest", "VARCHAR", "MD5 of the text that it was made from."),
    ),
)

_FUSION = (
    Column("svd_dims", "INTEGER", "Width of the vote half, which comes first."),
    Column("text_dims", "INTEGER", "Width of the text half."),
    Column("vote_weight", "DOUBLE", "Share of the vote half in the cosine of two motions that have both."),
    Column("has_votes", "BOOLEAN", "False if no party dissented or the window was skipped; that half is zeros."),
    Column("has_text", "BOOLEAN", "False if there is no text vector; that half is zeros."),
)
FUSED_EMBEDDINGS = Table(
    "fused_embeddings",
    "One row per motion: its aligned vote vector and its text vector, each normalised, joined under a weight.",
    key=("motion_id",),
    is_quarterly=True,
    # A quarter without any text vector still takes its `text_dims` from the model of the others.
    inputs=("motions", "svd_vectors", "embeddings", "text_model"),
    settings=("vote_weight", "dimensions", *EMBEDDINGS.settings),
    columns=(MOTION_ID, WINDOW_ID, Column("vector", "FLOAT[]", "Of unit length, if either half is there."), *_FUSION),
    stored_columns=(
        MOTION_ID,
        WINDOW_ID,
        Column("vote_half", "FLOAT[]", "The vote half, weighted."),
        Column("text_scale", "FLOAT", "The factor that makes the text half of the text vector."),
        *_FUSION,
    ),
    view="""
        select
            fused.motion_id,
            fused.window_id,
            list_concat(vote_half, coalesce(
                list_transform(embeddings.vector, lambda value: value * text_scale),
                list_resize([]::FLOAT[], text_dims, 0::FLOAT)
            )) as vector,
            svd_dims, text_dims, vote_weight, has_votes, has_text
        from internal.fused_embeddings as fused
        left join main.embeddings using (motion_id, window_id)""",
)

SIMILARITY_CACHE = Table(
    "similarity_cache",
    "One row per motion and one of its ten nearest in the same window, never a vote on the same case.",
    key=("motion_id", "rank"),
    is_quarterly=True,
    inputs=("motions", "fused_embeddings", "embeddings"),
    columns=(MOTION_ID, WINDOW_ID, *NEIGHBOUR),
)

RELATED_MOTIONS = Table(
    "related_motions",
    "One row per motion and one of its ten nearest over all years. Versions of one motion count once, and never in "
    "their own list. A motion without a subject is in no list.",
    key=("motion_id", "rank"),
    inputs=("motions", "fused_embeddings", "embeddings"),
    columns=(
        MOTION_ID,
        *NEIGHBOUR,
        Column("text_similarity", "FLOAT", "Cosine of the text vectors; null if either lacks one."),
        Column("vote_similarity", "FLOAT", "Cosine of the aligned vote vectors; null if either lacks one."),
    ),
)
