-- All vote vectors are finite, and made by the same method and settings.
-- on: svd_vectors
-- severity: blocking
select window_id, entity_type, entity_id, 'is not finite' as problem
from svd_vectors
where isfinite(list_dot_product(vector, vector)) is not true
union all
select distinct window_id, null, null, concat('is of ', model)
from svd_vectors
where model <> (select mode(model) from svd_vectors)
