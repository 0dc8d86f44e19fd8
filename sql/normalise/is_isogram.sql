-- The macro `is_isogram`: whether `word` has only `letters`, and repeats none. Each pattern tests a
-- few letters, because its automaton has a state for every subset of them.
-- sqlfluff:templater:jinja:context:letters:abcdefghijklmnop
create or replace temp macro is_isogram(word) as (
    regexp_full_match(word, '({{ letters | join("|") }})*')
    {% for group in letters | batch(7) %}
        {% set pattern %}{% for x in group %}|{{ x }}.*{{ x }}{% endfor %}{% endset %}
        and not regexp_matches(word, '{{ pattern[1:] }}')
    {% endfor %}
);
