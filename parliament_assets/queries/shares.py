"""The one rule for shares of few votes, in the commands, the API and the site."""

MIN_VOTES = 20  # a share of fewer is not ranked or coloured; its counts are still given


def ranked_by(share: str, count: str) -> str:
    """For `order by`: by the share, with a direction, and then the rows with too few votes, by their count."""
    return f"least({count}, {MIN_VOTES}) desc, {share}"
