-- One row per motion that is on the map.
select n, topic_id, round(columns(['x', 'y', 'window_x', 'window_y'])::double, 3),
from motion_topics
join motion_numbers using (motion_id)
order by n
