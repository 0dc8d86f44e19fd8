-- Build the one-row lookup table `spellings_N`: `members` lists a shape's words by class, most
-- common first, and `spans` gives each class's index range in `members`. List indexing avoids one
-- join for each word of a set.
create or replace temp view class_word_usage as
select
    *, -- noqa: AM04
    -- A small result uses few of the words. For a large one, filtering is not worth its cost.
    {% if is_sorted %}
        class_id in (
            select unnest(list_value(*columns(*))) as used_id -- noqa: RF02
            from sets_work.solutions_{{ shape_number }}
        ) as is_used
    {% else %}
        true as is_used
    {% endif %}
from sets_work.class_words
where shape_number = {{ shape_number }};

-- Each list is built by its own statement, because one statement needs twice the memory.
create or replace temp table class_spans as
with classes as (
    select
        class_id,
        (count(*) filter (is_used))::integer as word_count,
        sum(word_count) over (order by class_id)::integer as last_index
    from class_word_usage
    group by class_id
)

select list([last_index - word_count + 1, last_index] order by class_id) as spans from classes;

create table sets_work.spellings_{{ shape_number }} as
select
    list(struct_pack(word, letters, tier, rarity) order by class_id, rarity, word) as members,
    (select class_spans.spans from class_spans) as spans -- noqa: RF03
from class_word_usage
where is_used;

-- Two views of one shape's solutions: one with anagrams merged, and one with anagrams expanded.
-- Rows are generated on read. If `is_sorted`, the most common sets come first: by rarest word, then
-- by next rarest, and so on.
{% set views = [('letter_sets', 'letters', 'groups'), ('word_sets', 'word', 'words')] %}
{% for view, field, name in views %}
    create or replace view sets_work.{{ view }}_{{ shape_number }} as
    -- `index_N` is an index into `members`. For a padding word it is 0, which selects NULL.
    with expanded_0 as (
        select
            {% for n in range(max_words) %}
                solutions.class_{{ n }},
                coalesce(spellings.spans[solutions.class_{{ n }}][1], 0) as first_{{ n }},
                coalesce(spellings.spans[solutions.class_{{ n }}][2], 0)
                    as last_{{ n }}{{ ',' if not loop.last }}
            {% endfor %}
        from sets_work.solutions_{{ shape_number }} as solutions
        cross join sets_work.spellings_{{ shape_number }} as spellings
    ),

    {% for n in range(max_words) %}
        expanded_{{ n + 1 }} as (
            select
                *,
                {% if view == 'word_sets' %}
                    unnest(generate_series(first_{{ n }}, last_{{ n }})) as index_{{ n }}
                {% else %}
                    first_{{ n }} as index_{{ n }}
                {% endif %}
            from expanded_{{ n }}
        ),
    {% endfor %}

    resolved as (
        select
            {% for n in range(max_words) %}
                expanded.class_{{ n }},
                spellings.members[expanded.index_{{ n }}]['{{ field }}'] as text_{{ n }},
                spellings.members[expanded.index_{{ n }}]['tier'] as tier_{{ n }},
                coalesce(spellings.members[expanded.index_{{ n }}]['rarity'], 0)
                    as rarity_{{ n }}{{ ',' if not loop.last }}
            {% endfor %}
        from expanded_{{ max_words }} as expanded
        cross join sets_work.spellings_{{ shape_number }} as spellings
    )

    select
        list_sort(list_filter(list_value(*columns('^text_')), lambda item: item != ''))
            as {{ name }},
        translate({{ alphabet }}, concat(*columns('^text_')), '') as unused_letters,
        greatest(*columns('^tier_')) as tier
    from resolved
    {% if is_sorted %}
        order by
            list_reverse_sort(list_value(*columns('^rarity_'))),
            list_reverse_sort(list_value(*columns('^class_'))),
            "{{ name }}" -- noqa: RF06,CV06
    {% endif %}; -- noqa: CV06
{% endfor %}
