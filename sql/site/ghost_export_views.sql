-- One row for each unforced position, with its best moves sorted: the stored order is arbitrary.
create temp view "ghost_work.unforced_positions" as -- noqa: RF05
select
    columns(lambda name: name not like 'best_moves%'), -- noqa
    if(
        contains(columns('best_moves.*'), chr(10)),
        array_to_string(list_sort(string_split(columns('best_moves.*'), chr(10))), chr(10)),
        columns('best_moves.*')
    ) as "\0" -- noqa: RF05
from wordlore.ghost_work.unforced_positions;
