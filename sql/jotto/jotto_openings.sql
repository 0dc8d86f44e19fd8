-- One row for each of the best series of one to five words, for each vocabulary.
create table jotto_openings (
    vocabulary varchar,
    rank integer,
    words varchar[],
    mean_targets_left double,
    is_exhaustive boolean,
    worst_targets_left integer
);

comment on table jotto_openings is
'One row for each of the best Jotto openings: series of one to five words, with any letters.';
comment on column jotto_openings.vocabulary is 'Where its words come from: common or all.';
comment on column jotto_openings.rank is
'Its place among series of as many words from that vocabulary; 1 is best.';
comment on column jotto_openings.words is
'The words, sorted; they can be played in any order. Each stands for its anagrams too.';
comment on column jotto_openings.mean_targets_left is
'How many targets fit the scores of all the words, on average over the targets.';
comment on column jotto_openings.is_exhaustive is
'Whether every such series was measured. If not, a better one may exist.';
comment on column jotto_openings.worst_targets_left is
'The largest number of targets that fit the same scores.';

-- name: insert
-- `openings` is a JSON array with one object per row.
-- sqlfluff:templater:jinja:context:table:jotto_openings
insert into {{ table }}
select unnest(from_json(getvariable('openings'), '[{
    "vocabulary": "varchar",
    "rank": "integer",
    "words": "varchar[]",
    "mean_targets_left": "double",
    "is_exhaustive": "boolean",
    "worst_targets_left": "integer"
}]'), max_depth := 2);
