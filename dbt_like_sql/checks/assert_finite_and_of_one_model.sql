-- All text vectors are finite, and of the same model and width.
-- on: embeddings
-- severity: blocking
with vectors as materialized (
    select window_id, motion_id, model, len(vector) as width, isfinite(list_dot_product(vector, vector)) as is_finite
    from embeddings
),

usual as (
    select mode(model) as model, mode(width) as width from vectors
)

select
    window_id,
    motion_id,
    if(is_finite, concat('is ', vectors.width, ' wide, of ', vectors.model), 'is not finite') as problem,
from vectors, usual
where is_finite is not true or vectors.model <> usual.model or vectors.width <> usual.width
