-- One row for each input file, as an item of a Data Package's `sources`.
select distinct
    source as title,
    'sha256:' || sha256 as hash
from sources
order by title, hash;
