select topic_id, party, count_for, count_votes from topic_support where count_votes > 0 order by all
