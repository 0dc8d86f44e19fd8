-- One row for each position of two-player classic Ghost.
create view ghost_margins as
select
    min_length,
    vocabulary::varchar as vocabulary,
    prefix,
    greatest(to_win, to_lose)::integer as margin
from ghost_work.all_margins;

comment on view ghost_margins is
'One row for each position of classic Ghost for two: how firm its outcome is.';
comment on column ghost_margins.min_length is 'The fewest letters in a word that counts.';
comment on column ghost_margins.vocabulary is 'The words in play: common, familiar or all.';
comment on column ghost_margins.prefix is 'The fragment so far: the start of a word.';
comment on column ghost_margins.margin is
'The fewest words whose ban gives the position the other outcome, or removes it from the game.';
