-- One row per word of `vocabulary` with `length` letters (any length if NULL). If `is_spelled`, one
-- row per spelling instead.
select unnest(if(getvariable('is_spelled'), spellings, [word])) as word
from words
where
    coalesce(length = getvariable('length')::integer, true)
    and internal.in_vocabulary(tier, getvariable('vocabulary'));

-- name: fair
-- The same for fair words. Each has one spelling: the one in which it is a base form.
select if(getvariable('is_spelled'), spelling, word) as word
from fair_words
where
    coalesce(length = getvariable('length')::integer, true)
    and internal.in_vocabulary(tier, getvariable('vocabulary'));
