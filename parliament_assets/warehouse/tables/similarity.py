"""The tables of text vectors, their fusion with the votes, and nearest motions."""

from parliament_assets.warehouse.schema import DATE, MOTION_ID, PARTY, WINDOW_ID, Column, Table

NEIGHBOUR = (
    Column("neighbor_id", "VARCHAR", "The similar motion."),
    Column("rank", "INTEGER", "1 for the nearest."),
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
    columns=(MOTION_ID, WINDOW_ID, *NEIGHBOUR, Column("score", "FLOAT", "Cosine of the two fused vectors.")),
)

# The tables from here to `recurrences` are built together.
_TEXTS = ("motions", "motion_texts", "embeddings")

TEXT_CALIBRATION = Table(
    "text_calibration",
    "One row per embedder in use: what its vectors have in common, which is taken out before cosines are judged. It is "
    "fitted again for a new model, and when the texts have grown by half.",
    key=("model",),
    inputs=_TEXTS,
    columns=(
        Column("model", "VARCHAR", "The model of the text vectors."),
        Column("count_texts", "INTEGER", "Text vectors in the warehouse when it was fitted."),
        Column("mean", "FLOAT[]", "The mean text vector."),
        Column("chance", "FLOAT", "The cosine, without that mean, that one in ten pairs of unrelated texts reaches."),
        Column("unknown_weight", "FLOAT", "The weight of a word that `word_weights` lacks."),
    ),
)

WORD_WEIGHTS = Table(
    "word_weights",
    "One row per word stem that several texts have. It is fitted with `text_calibration`.",
    key=("stem",),
    inputs=_TEXTS,
    columns=(
        Column("stem", "VARCHAR", "A word without accents and ending."),
        Column("weight", "FLOAT", "Higher if it is rare and keeps to few dossiers; 0 for the commonest words."),
    ),
)

TEXT_NEIGHBOURS = Table(
    "text_neighbours",
    "One row per motion with a text vector: the working state from which `related_motions` and `recurrences` are "
    "updated. Not meant for queries.",
    key=("motion_id",),
    inputs=_TEXTS,
    columns=(
        MOTION_ID,
        Column("digest", "UBIGINT", "Of all that its scores depend on."),
        Column("words", "UINTEGER[]", "Checksums of its most telling word stems."),
        Column("word_weights", "FLOAT[]", "Their weights, of unit length."),
        Column("neighbours", "INTEGER[]", "Its twenty nearest by text, as places in this table in order of id."),
        Column("search_scores", "FLOAT[]", "For each, the score by which it was found."),
        Column("text_similarities", "FLOAT[]", "For each, the cosine of the text vectors."),
        Column("closenesses", "FLOAT[]", "For each, as in `related_motions`."),
        Column("request_scores", "FLOAT[]", "For each, as in `recurrences`; 0 if it asks something else."),
    ),
)

RELATED_MOTIONS = Table(
    "related_motions",
    "One row per motion with a subject and one of its ten nearest over all years, the close ones first. Versions of "
    "one motion count once, and never in their own list.",
    key=("motion_id", "rank"),
    inputs=(*_TEXTS, "fused_embeddings"),
    columns=(
        MOTION_ID,
        *NEIGHBOUR,
        Column("score", "FLOAT", "`closeness` and `vote_similarity` under the vote weight."),
        Column("text_similarity", "FLOAT", "Cosine of the text vectors."),
        Column("vote_similarity", "FLOAT", "Cosine of the aligned vote vectors; null if either lacks one."),
        Column("closeness", "FLOAT", "Of the texts, by meaning and exact words: 1 if equal, near 0 if unrelated."),
        Column("is_close", "BOOLEAN", "It stands out from the motion's other neighbours, and so is shown."),
    ),
)

EARLIER_ID = Column("earlier_id", "VARCHAR", "The earlier vote on the same request.")
REQUEST_SCORE = Column("score", "FLOAT", "How far the words of the two requests agree, up to 1.")
RECURRENCES = Table(
    "recurrences",
    "One row per pair of motions that ask the same, 14 days or more apart. Found by a rule on their words, which "
    "misses many and is sometimes wrong.",
    key=("motion_id", "earlier_id"),
    inputs=_TEXTS,
    columns=(
        MOTION_ID,
        EARLIER_ID,
        REQUEST_SCORE,
        Column("is_firm", "BOOLEAN", "The score is high enough to call a changed vote a change of sides."),
    ),
)

REVERSALS = Table(
    "reversals",
    "One row per motion and party that voted the other way than the last time the same was asked. A vote that was "
    "declared a mistake is never one.",
    key=("motion_id", "party", "earlier_party"),
    inputs=("motions", "recurrences", "party_votes", "party_lineage", "cabinet_names"),
    columns=(
        MOTION_ID,
        WINDOW_ID,
        DATE,
        PARTY,
        Column("vote", "VARCHAR", "voor or tegen."),
        Column("is_governing", "BOOLEAN", "The party was in the cabinet, caretaker or not. Null if none is known."),
        EARLIER_ID,
        Column("earlier_date", "DATE", "Day of that vote."),
        Column("earlier_party", "VARCHAR", "The party then: another name before a rename or merger."),
        Column("earlier_vote", "VARCHAR", "The opposite of `vote`."),
        Column("was_governing", "BOOLEAN", "As `is_governing`, at the earlier vote."),
        REQUEST_SCORE,
    ),
)
