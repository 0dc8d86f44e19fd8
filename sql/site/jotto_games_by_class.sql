-- One row for each target, keyed by its anagram class: the strategy's guesses, as JSON.
select
    array_to_string(list_sort(string_split(target, '')), '') as letters,
    'games' as kind,
    to_json(guesses) as fact
from jotto_games
order by target;
