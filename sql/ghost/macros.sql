-- Helper macros for the other files in this directory.

-- The bit of the seat that moves at zero-based `ply`. Bit 0 is the opening seat.
create or replace temp macro seat_bit(ply, players) as ((1 << (ply % players))::utinyint);

-- A string that sorts after every word that starts with `prefix`, and before all later words.
create or replace temp macro prefix_upper_bound(prefix) as (prefix || chr(1114111));

-- `fragment` reversed by code point. The built-in `reverse` keeps a combining mark with its base
-- character, but in a word list a mark is a separate letter.
create or replace temp macro reverse_letters(fragment) as (
    case
        when strlen(fragment) = length(fragment) then reverse(fragment)
        else array_to_string(list_reverse(string_split(fragment, '')), '')
    end
);

-- True if `text` contains `fragment` or its reversal.
create or replace temp macro contains_either_way(text, fragment) as (
    fragment = '' or contains(text, fragment) or contains(text, reverse_letters(fragment))
);

-- True if no earlier row is a word that `prefix` starts with. The rows must be sorted. Such a word
-- would hold the running maximum of `prefix_upper_bound`, as its bound exceeds those of all its
-- extensions.
create or replace temp macro is_reachable_prefix(prefix, is_word) as (
    max(if(is_word, prefix_upper_bound(prefix), '')) over (rows unbounded preceding)  -- noqa: PRS
    <= prefix_upper_bound(prefix)
);
