-- One row per word that has a SCOWL size or a count, which are finer measures than its tier.
create table normalise_work.sizes ( -- noqa: PRS
    word varchar using compression uncompressed,
    size double,
    frequency decimal(38, 15)
);

insert into normalise_work.sizes
select
    word,
    size,
    frequency
from merged_words
where size is not null or frequency is not null
order by word;
