-- One row for each shape, anagram class and tier: the number of sets of that tier that contain the
-- class. Classes are numbered most common first, so a set's tier is that of its highest class id.
create view sets_work.class_uses as
with members as (
    {% for shape in shapes %}
        select
            {{ loop.index }} as shape_number,
            greatest(*columns(*)) as rarest_id,
            list_value(*columns(*)) as class_ids
        from sets_work.solutions_{{ loop.index }}
        {{ 'union all' if not loop.last }}
    {% endfor %}
),

classes as (
    select * from sets_work.class_words
    where is_commonest
),

uses as (
    select
        members.shape_number,
        classes.tier,
        unnest(members.class_ids) as class_id
    from members
    left join classes
        on members.shape_number = classes.shape_number and members.rarest_id = classes.class_id
)

select
    shape_number,
    class_id,
    tier,
    count(*) as letter_sets
from uses
where class_id > 0
group by shape_number, class_id, tier;
