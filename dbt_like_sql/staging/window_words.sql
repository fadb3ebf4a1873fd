-- One row per window and word: the vocabulary from which a search splits and joins compounds.
-- key: window_id, word
-- quarterly
-- column window_id
-- column word VARCHAR: As in motion_words.
-- column count_motions INTEGER: Motions that have it in their subject, text or dossier title.
with words as (
    select window_id, unnest(list_distinct(string_split(concat(subject, body, dossier), ' '))) as word
    from motion_words
    where list_contains($windows, window_id)
)

select window_id, word, count(*) as count_motions
from words
where word != ''
group by window_id, word
