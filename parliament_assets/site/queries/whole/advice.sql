-- One row per advice of the cabinet, in the source's words; the commonest first.
select min(cabinet_advice) as advice
from motions
where cabinet_advice is not null
group by lower(cabinet_advice)
order by count(*) desc, advice
