"""The tables of the vote geometry: each quarter's SVD, the aligned chain, and the compass."""

from parliament_assets.warehouse.schema import DATE, MOTION_ID, MP_ID, MP_NAME, PARTY, WINDOW_ID, Column, Table

FIT_SETTINGS = ("dimensions", "min_contested_votes", "min_seats", "min_party_votes")
LOOKBACK = 3  # a thin quarter is fitted on the year up to its end
ENTITY = (
    WINDOW_ID,
    Column("entity_type", "VARCHAR", "mp, party or motion."),
    Column("entity_id", "VARCHAR", "The mp_id, party or motion_id."),
)
MODEL = Column("model", "VARCHAR", "The method and its settings.")
X = Column("x", "DOUBLE", "Position on the first axis; left is negative.")
Y = Column("y", "DOUBLE", "Position on the second axis.")
VERDICT = Column("verdict", "VARCHAR", "moved, or undecided when the votes are too few or too mixed to tell.")

WINDOW_SVD = Table(
    "window_svd",
    "One row per window and entity: its place in that window's own SVD, before alignment.",
    key=("window_id", "entity_type", "entity_id"),
    is_quarterly=True,
    inputs=("party_votes", "mp_votes", "party_lineage"),
    lookback=LOOKBACK,
    settings=FIT_SETTINGS,
    backfills=(("count_contested", "count_votes"),),
    columns=(
        *ENTITY,
        Column("vector", "FLOAT[]", "As wide as the number of dimensions used."),
        Column("covariance", "FLOAT[]", "For a party, the covariance of its vector over resamples, row by row."),
        Column("seats", "INTEGER", "For a party, its size at its last vote in the window."),
        Column("count_votes", "INTEGER", "For a party, the votes that it cast in the quarter."),
        Column("count_contested", "INTEGER", "The contested ones among them: its weight in the chain and the axes."),
        Column("mp_name", "VARCHAR", "For a member, their name."),
        Column("party", "VARCHAR", "For a member, the party of their last vote in the window."),
        Column("count_recorded", "INTEGER", "For a member, the votes for or against in their own name."),
        Column("count_dissents", "INTEGER", "Those in which they voted against their party."),
        MODEL,
    ),
)

WINDOWS = Table(
    "windows",
    "One row per built quarter, skipped ones too: what its SVD was fitted on.",
    key=("window_id",),
    is_quarterly=True,
    inputs=WINDOW_SVD.inputs,
    lookback=WINDOW_SVD.lookback,
    settings=FIT_SETTINGS,
    columns=(
        WINDOW_ID,
        Column("status", "VARCHAR", "fitted, pooled (fitted on the year up to its end) or skipped."),
        Column("reason", "VARCHAR", "Why it was pooled or skipped."),
        Column("count_motions", "INTEGER", "Votes taken in the quarter."),
        Column("count_contested", "INTEGER", "Contested votes that the fit used."),
        Column("count_days", "INTEGER", "Sitting days among those."),
        Column("count_parties", "INTEGER", "Parties that got a position."),
        Column("dimensions", "INTEGER", "Dimensions used."),
        Column("explained_variance", "DOUBLE[]", "Share of the variance on each of them."),
        Column("split_covariance", "DOUBLE[]", "Of the votes in those dimensions, row by row; even splits count most."),
        Column("resampled", "VARCHAR", "days; or votes, with under three days, when the uncertainty is only rough."),
        Column("degrees_of_freedom", "DOUBLE", "Behind the uncertainty: about the effective number of days, less one."),
    ),
)

SVD_VECTORS = Table(
    "svd_vectors",
    "One row per window and entity: its vector, aligned by Procrustes to the windows before it.",
    key=("window_id", "entity_type", "entity_id"),
    is_quarterly=True,
    inputs=("window_svd", "windows", "party_lineage", "svd_vectors"),
    settings=("dimensions",),
    columns=(
        *ENTITY,
        Column("vector", "FLOAT[]", "Padded to the `dimensions` setting. All zeros for a motion without dissent."),
        MODEL,
    ),
)

WINDOW_ALIGNMENTS = Table(
    "window_alignments",
    "One row per built quarter: how it was joined to the chain.",
    key=("window_id",),
    is_quarterly=True,
    inputs=SVD_VECTORS.inputs,
    settings=SVD_VECTORS.settings,
    columns=(
        WINDOW_ID,
        Column("status", "VARCHAR", "first, aligned, unanchored (too few anchors to turn it) or skipped."),
        Column("anchor_window_id", "VARCHAR", "The last usable window before it."),
        Column("anchors", "VARCHAR[]", "The parties that it was aligned on."),
        Column("overlap", "DOUBLE", "Anchors as a share of the parties in the larger of the two windows."),
        Column("disparity", "DOUBLE", "Squared distance left between the anchors, as a share of their spread."),
        Column("is_low_overlap", "BOOLEAN", "The overlap is under 30%."),
        Column("is_unusual", "BOOLEAN", "The disparity is far above that of the windows before it."),
        Column("rotation", "FLOAT[]", "The square matrix that turns the padded vectors, row by row."),
        Column("translation", "FLOAT[]", "Added to parties and members after turning."),
    ),
)

COMPASS_INPUTS = ("svd_vectors", "window_alignments", "window_svd", "windows", "parties")

POLITICAL_AXES = Table(
    "political_axes",
    "One row per compass axis: a principal axis of the aligned votes (x) or parties (y) in all windows.",
    key=("axis",),
    inputs=COMPASS_INPUTS,
    columns=(
        Column("axis", "VARCHAR", "x or y."),
        Column("direction", "FLOAT[]", "Unit vector in the aligned space."),
        Column("origin", "DOUBLE", "Subtracted from a vector's projection on it."),
        Column("explained_variance", "DOUBLE", "Its share of the variance between parties."),
    ),
)

PARTY_POSITIONS = Table(
    "party_positions",
    "One row per window and party: its place on the compass, with a 90% region from resampling sitting days.",
    key=("window_id", "party"),
    inputs=(*COMPASS_INPUTS, "political_axes", "party_lineage", "party_votes"),
    backfills=(("last_seats", "seats"),),
    columns=(
        WINDOW_ID,
        PARTY,
        X,
        Y,
        Column("x_se", "DOUBLE", "Standard error of x."),
        Column("y_se", "DOUBLE", "Standard error of y."),
        Column("region_major", "DOUBLE", "Long half-axis of the ellipse that is the 90% region."),
        Column("region_minor", "DOUBLE", "Its short half-axis."),
        Column("region_angle", "DOUBLE", "Angle of the long axis in radians, anticlockwise from x."),
        Column("seats", "INTEGER", "Its size at the window's last vote; 0 if it has gone by then."),
        Column("count_votes", "INTEGER", "Votes that it cast in the quarter."),
        Column("track", "VARCHAR", "Its latest name, through renames and mergers."),
        Column("is_gone", "BOOLEAN", "An election, a merger or a new name ended it within the window."),
        Column("last_seats", "INTEGER", "Its size at its own last vote in the window."),
    ),
)

MP_POSITIONS = Table(
    "mp_positions",
    "One row per window and member. Members stand on their party's point unless they have recorded dissent "
    "or changed party.",
    key=("window_id", "mp_id"),
    inputs=("svd_vectors", "window_svd", "political_axes"),
    columns=(
        WINDOW_ID,
        MP_ID,
        MP_NAME,
        PARTY,
        X,
        Y,
        Column("count_recorded", "INTEGER", "Votes for or against that are recorded in their own name."),
        Column("count_dissents", "INTEGER", "Those in which they voted against their party."),
    ),
)

MOTION_POSITIONS = Table(
    "motion_positions",
    "One row per contested vote in a window with a compass: the line that best splits it, and how well it does.",
    key=("motion_id",),
    inputs=("party_positions", "party_votes", "windows"),
    columns=(
        MOTION_ID,
        WINDOW_ID,
        Column("intercept", "DOUBLE", "The log-odds of voting for are intercept + slope_x * x + slope_y * y."),
        Column("slope_x", "DOUBLE", "See intercept."),
        Column("slope_y", "DOUBLE", "See intercept."),
        Column("correlation_x", "DOUBLE", "Correlation between the parties' votes and their x."),
        Column("correlation_y", "DOUBLE", "Correlation between the parties' votes and their y."),
        Column("count_parties", "INTEGER", "Parties with a position that voted for or against."),
        Column("count_minority", "INTEGER", "Those on the side with fewer parties."),
        Column("mispredicted", "VARCHAR[]", "Those on the wrong side of the line."),
        Column("surprise", "DOUBLE", "Mean negative log-likelihood of their votes; 0.69 is a coin toss."),
        Column("backers_x", "DOUBLE", "Mean x of the parties that voted for, less that of all that voted."),
        Column("backers_y", "DOUBLE", "Likewise for y."),
    ),
)

WINDOW_FIT = Table(
    "window_fit",
    "One row per window and sample: how well the compass predicts the parties' contested votes.",
    key=("window_id", "sample"),
    inputs=("party_positions", "party_votes", "windows", "svd_vectors", "political_axes"),
    columns=(
        WINDOW_ID,
        Column("sample", "VARCHAR", "in_sample, or held_out for choices that the fit did not see."),
        Column("count_choices", "INTEGER", "Party votes that were predicted."),
        Column("correct", "DOUBLE", "Share that was classified correctly."),
        Column("apre", "DOUBLE", "Aggregate proportional reduction in error, against always guessing the majority."),
        Column("gmp", "DOUBLE", "Geometric mean probability of the actual choices."),
    ),
)

AXIS_MOTIONS = Table(
    "axis_motions",
    "One row per window, axis, end and rank: five votes whose split follows the axis closely, and that the parties "
    "at that end voted for. They are spread over days and dossiers.",
    key=("window_id", "axis", "supported_by", "rank"),
    inputs=("party_positions", "party_votes", "motions", "windows"),
    columns=(
        WINDOW_ID,
        Column("axis", "VARCHAR", "x or y."),
        Column("supported_by", "VARCHAR", "The end that voted for: left or right on x, down or up on y."),
        Column("rank", "INTEGER", "1 is the closest. Of votes with the same split, the earlier comes first."),
        MOTION_ID,
        DATE,
        Column("title", "VARCHAR", "What was voted on."),
        Column("correlation", "DOUBLE", "Between the parties' votes and their positions on the axis."),
    ),
)

PARTY_MOVES = Table(
    "party_moves",
    "One row per step of a party from one usable window to the next, across renames, mergers and splits.",
    key=("window_id", "party", "from_party"),
    inputs=(*COMPASS_INPUTS, "party_positions", "party_lineage", "party_votes", "political_axes", "motions"),
    backfills=(("verdict", "if(is_real, 'moved', 'undecided')"),),
    columns=(
        WINDOW_ID,
        PARTY,
        Column("from_window_id", "VARCHAR", "The window that it came from."),
        Column("from_party", "VARCHAR", "Its name there, or the party that it came from."),
        Column("link", "VARCHAR", "same, rename, merger or split."),
        Column("dx", "DOUBLE", "Change in x."),
        Column("dy", "DOUBLE", "Change in y."),
        Column("dx_margin", "DOUBLE", "dx is within this of the true change; the two margins hold together at 95%."),
        Column("dy_margin", "DOUBLE", "See dx_margin."),
        Column("distance", "DOUBLE", "Length of the step."),
        Column("threshold", "DOUBLE", "The length that noise explains in that direction, at 95%."),
        Column("is_real", "BOOLEAN", "The distance exceeds the threshold. False does not mean that it stood still."),
        VERDICT,
        Column("motion_ids", "VARCHAR[]", "For a real move, the votes that did most for it."),
    ),
)

CHANGE_INPUTS = (*PARTY_MOVES.inputs, "motion_positions", "elections", "cabinet_parties")
BEFORE_AND_AFTER = (
    Column("first_day", "DATE", "First sitting day of the stretch before."),
    Column("last_day", "DATE", "Last sitting day of the stretch after."),
    Column("count_votes_before", "INTEGER", "Contested votes that it cast in the stretch before."),
    Column("count_votes_after", "INTEGER", "Those in the stretch after."),
    Column("dx", "DOUBLE", "Change in x, with the other parties held in place."),
    Column("dy", "DOUBLE", "Change in y, likewise."),
    Column("dx_margin", "DOUBLE", "dx is within this of the true change; the two margins hold together at 95%."),
    Column("dy_margin", "DOUBLE", "See dx_margin."),
    Column("distance", "DOUBLE", "Length of the change."),
    *(
        Column(
            name,
            "STRUCT(party VARCHAR, alike_before INTEGER, votes_before INTEGER, "
            "alike_after INTEGER, votes_after INTEGER)",
            f"The party with which its agreement {verb} most, counted as in party_agreement. Null if none did.",
        )
        for name, verb in (("closer_to", "rose"), ("further_from", "fell"))
    ),
    Column(
        "motion_ids", "VARCHAR[]", "If it moved, the later votes that show it best, over several days and dossiers."
    ),
)

TURNING_POINTS = Table(
    "turning_points",
    "One row per party and lasting change of its position, dated to the sitting day. The stretches before and after "
    "run to the party's nearest other changes, however small.",
    key=("party", "date"),
    inputs=CHANGE_INPUTS,
    columns=(
        Column("party", "VARCHAR", "Its name on that day."),
        Column(
            "date",
            "DATE",
            "The first sitting day at the new position. If the party joined or left the cabinet on a day that the "
            "votes do not rule out, that day is taken.",
        ),
        Column("date_by_votes", "DATE", "That day by the votes alone. Where it differs, `date` comes from the event."),
        Column("earliest_date", "DATE", "The change came after this sitting day, with about 95% confidence."),
        Column("latest_date", "DATE", "And on or before this one."),
        Column("is_gradual", "BOOLEAN", "A steady drift fits as well as a step, so the date may be only its middle."),
        *BEFORE_AND_AFTER,
        Column("event_date", "DATE", "Day of the election, fall or change of cabinet within 90 days, if there is one."),
        Column("event", "VARCHAR", "What happened then. It is near in time, and not shown to be the cause."),
    ),
)

EVENT_MOVES = Table(
    "event_moves",
    "One row per event and party: its position before and after an election, the fall of a cabinet, or a day on which "
    "a party joined or left one. Each stretch is half a year, or ends at another such event over 30 days away.",
    key=("event_date", "party"),
    inputs=CHANGE_INPUTS,
    columns=(
        Column("event_date", "DATE", "Election day, the day of the fall, or the first day of the changed cabinet."),
        Column("event", "VARCHAR", "What happened."),
        Column("party", "VARCHAR", "Its name after the event."),
        Column("role", "VARCHAR", "joined or left, for a party that did so on that day."),
        VERDICT,
        *BEFORE_AND_AFTER,
    ),
)
