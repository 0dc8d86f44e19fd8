-- One row for each input file.
select
    source,
    format,
    encoding,
    sha256
from sources
order by source;
