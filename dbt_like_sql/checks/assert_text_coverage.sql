-- At least half of a quarter's motions have their official text. The others are
-- compared by their subject alone.
-- on: motion_texts
-- severity: warning
select
    window_id,
    concat(count_if(source <> 'subject'), ' of ', count(*), ' have a text') as coverage,
from motion_texts
group by window_id
having count_if(source <> 'subject') < count(*) / 2
