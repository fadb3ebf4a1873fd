-- One row per window that was turned onto an earlier one.
select
    window_id,
    round(window_alignments.disparity, 4) as disparity,
    structural_shifts.window_id is not null as is_shift,
    round(usual_disparity, 4) as usual_disparity,
    count_contested,
    movers,
from window_alignments
left join structural_shifts using (window_id)
where window_alignments.disparity is not null
order by window_id
