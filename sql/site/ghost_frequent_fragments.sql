-- One row for each fragment of `fragment_length` letters that occurs more than `threshold` times:
-- as a prefix if `is_classic`, and otherwise as a substring. It extends one of `parents`.
-- sqlfluff:templater:jinja:context:is_classic:False
with offsets as (
    select
        word,
        {% if is_classic %}
            1 as start
        {% else %}
            unnest(range(1, length - getvariable('fragment_length') + 2)) as start
        {% endif %}
    from words
    where length >= getvariable('fragment_length')
)

select substring(word, start, getvariable('fragment_length')) as fragment
from offsets
where
    substring(word, start, getvariable('fragment_length') - 1)
    in (select unnest(getvariable('parents')::varchar[]))
group by fragment
having count(*) > getvariable('threshold');
