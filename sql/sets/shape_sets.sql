-- The public views: `shape_sets` has one row for each word set of each shape; `letter_sets` and
-- `word_sets` cover the first shape only.
create view shape_sets as
{% for shape in shapes %}
    select
        '{{ shape }}' as shape,
        * -- noqa: AM04
    from sets_work.word_sets_{{ loop.index }} -- noqa: CV06
    {{ 'union all' if not loop.last }}
{% endfor %};

create view letter_sets as select * from sets_work.letter_sets_1; -- noqa: AM04
create view word_sets as select * from sets_work.word_sets_1; -- noqa: AM04

comment on view shape_sets is 'Each set of each shape, anagrams spelled out.';
comment on column shape_sets.shape is 'The shape, as in the table shapes.';
comment on column shape_sets.words is 'The words, sorted.';
comment on column shape_sets.unused_letters is 'The letters that the set leaves out.';
comment on column shape_sets.tier is 'How common its rarest word is. NULL if there are no tiers.';

comment on view letter_sets is
'Each set of the first shape, anagrams merged. A sample if the setting is_sample is true.';
comment on column letter_sets.groups is 'The letters of each word, sorted.';
comment on column letter_sets.unused_letters is 'The letters that the set leaves out.';
comment on column letter_sets.tier is
'How common its rarest word is, in the commonest spelling. NULL if the list has no tiers.';

comment on view word_sets is
'Each set of the first shape, anagrams spelled out. A sample if the setting is_sample is true.';
comment on column word_sets.words is 'The words, sorted.';
comment on column word_sets.unused_letters is 'The letters that the set leaves out.';
comment on column word_sets.tier is 'How common its rarest word is. NULL if the list has no tiers.';
