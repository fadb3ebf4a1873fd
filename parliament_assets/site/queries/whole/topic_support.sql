select topic_id, party, count_for, count_votes from topic_support order by all
