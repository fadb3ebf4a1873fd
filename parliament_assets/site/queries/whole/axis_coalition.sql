select window_id, axis, round(correlation, 3) as correlation from axis_coalition order by all
