-- The most surprising votes of each window, the most surprising first.
select window_id, n, allies, allies_vote,
from unusual_alliances
join motion_numbers using (motion_id)
qualify row_number() over (partition by window_id order by surprise desc, n) <= 25
order by surprise desc, n
