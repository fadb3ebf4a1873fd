-- What a search reads.
select subject, body, dossier, names, labels from motion_numbers join motion_words using (motion_id) order by n
