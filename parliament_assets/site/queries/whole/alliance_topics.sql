select topic_id, count_unusual, count_votes
from alliance_topics
where count_unusual > 0
order by share desc, topic_id
limit 10
