-- One row for each target: its expected guesses under the mixture, and its hiding probability.
create table jotto_secrets (
    target varchar,
    expected_guesses double,
    chance double
);

comment on table jotto_secrets is
'One row for each Jotto target: how good a secret it is against the mixture.';
comment on column jotto_secrets.target is 'The secret word.';
comment on column jotto_secrets.expected_guesses is
'How hard it is for the mixture alone: its mean guesses. The hardest are all but tied.';
comment on column jotto_secrets.chance is
'How often a hider should choose it, which does not rank its hardness. The chances sum to 1.';

-- name: insert
-- `secrets` is a JSON array with one array per row.
insert into jotto_secrets
with secrets as (
    select unnest(from_json(getvariable('secrets'), '[["varchar"]]')) as fields
)

select
    fields[1] as target,
    fields[2]::double as expected_guesses,
    fields[3]::double as chance
from secrets
order by target;

-- name: probabilities
select
    target,
    chance
from jotto_secrets;
