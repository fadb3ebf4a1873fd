select topic_id, name, words, count_motions, round(columns(['x', 'y'])::double, 3) from topics order by topic_id
