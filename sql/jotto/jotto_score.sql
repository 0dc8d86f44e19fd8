-- The size of the multiset intersection of the letters of `a` and `b`.
-- Each distinct letter contributes the smaller of its two occurrence counts.
-- sqlfluff:templater:jinja:context:is_encoded:False
create macro wordlore.main.jotto_score(a, b) as (
    case
        when a is not null and b is not null
            {% if is_encoded %}
                then list_transform(
                    [list_transform([a, b], lambda text: {% include 'normalise/split_letters.sql' %})],
                    lambda pair: coalesce(list_sum(list_transform(
                        list_distinct(pair[1]),
                        lambda jotto_letter: least(
                            len(list_filter(pair[1], lambda other: other = jotto_letter)),
                            len(list_filter(pair[2], lambda other: other = jotto_letter))
                        )
                    )), 0)
                )[1]::integer
            {% else %}
                then coalesce(list_sum(list_transform(
                    list_distinct(string_split(a, '')),
                    lambda jotto_letter: least(
                        length(a) - length(replace(a, jotto_letter, '')),
                        length(b) - length(replace(b, jotto_letter, ''))
                    )
                )), 0)::integer
            {% endif %}
    end
);

comment on function jotto_score is
'The Jotto score of two words: the letters that they share, matched one to one.';
