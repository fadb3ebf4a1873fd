-- One row per week with votes.
select * exclude (count_with_mistake) from week_counts order by week
