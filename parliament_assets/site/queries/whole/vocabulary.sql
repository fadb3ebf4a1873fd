select word, sum(count_motions)::integer as count_motions from window_words group by word order by word
