-- One row for each edited word of `length` letters. Any of them can change the strategy, because
-- every word is a legal guess.
select word from edits
where length(word) = getvariable('length');
