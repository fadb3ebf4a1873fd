-- One row per week with votes.
from week_counts order by week
