-- One row per motion: what a search reads. Words are in lower case without accents, each between two spaces.
-- key: motion_id
-- quarterly
-- column motion_id
-- column window_id
-- column subject VARCHAR: The title after its formula and names.
-- column body VARCHAR: The official text.
-- column dossier VARCHAR: The title of its dossier, unless that only names a ministry's budget or report.
-- column names VARCHAR: The formula and names that open the title, and the names of all submitters.
-- column labels VARCHAR: Its kind, its submitters' parties, and its case, document, paper and dossier numbers, each between two bars.
with parts as (
    select
        motion_id,
        motions.window_id,
        regexp_extract(
            title, '^[\w. ]{0,40}\b(lid|leden) ((\p{Lu}\S*|van|de[nr]?|te[nr]?|e[ln]|c\.s\.?),?( |$))+(over )?'
        ) as opening,
        [
            substr(title, length(opening) + 1),
            body,
            if(dossier_title ilike '%ministerie van%', '', dossier_title),
            concat_ws(' ', opening, array_to_string([submitter.name for submitter in submitters], ' '))
        ] as texts,
        list_concat(
            [kind, case_number, document_number, paper, dossier],
            case_numbers,
            papers,
            [submitter.party for submitter in submitters]
        ) as labels,
    from motions
    left join motion_texts using (motion_id)
    where list_contains($windows, motions.window_id)
),

folded as (
    select
        motion_id,
        window_id,
        labels,
        [
            regexp_replace(
                lower(strip_accents(replace(concat(' ', text, ' '), '₂', '2'))), '[^\pL\pN]{2,}|[^\pL\pN ]', ' ', 'g'
            )
            for text in texts
        ] as words,
    from parts
)

select
    motion_id,
    window_id,
    words[1] as subject,
    words[2] as body,
    words[3] as dossier,
    words[4] as names,
    concat('|', lower(array_to_string(list_sort(list_distinct(labels)), '|')), '|') as labels,
from folded
