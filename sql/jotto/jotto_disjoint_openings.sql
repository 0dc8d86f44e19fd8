-- The same as `jotto_openings`, for the series in which no letter occurs twice.
create table jotto_disjoint_openings as select * from jotto_openings limit 0; -- noqa: AM04, AM09

comment on table jotto_disjoint_openings is
'One row for each of the best Jotto openings: series of one to five words with no letter twice.';
comment on column jotto_disjoint_openings.vocabulary is
'Where its words come from: common or all.';
comment on column jotto_disjoint_openings.rank is
'Its place among series of as many words from that vocabulary; 1 is best.';
comment on column jotto_disjoint_openings.words is
'The words, sorted; they can be played in any order. Each stands for its anagrams too.';
comment on column jotto_disjoint_openings.mean_targets_left is
'How many targets fit the scores of all the words, on average over the targets.';
comment on column jotto_disjoint_openings.is_exhaustive is
'Whether every such series was measured. If not, a better one may exist.';
comment on column jotto_disjoint_openings.worst_targets_left is
'The largest number of targets that fit the same scores.';
