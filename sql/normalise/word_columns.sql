-- The columns of `words` and of `normalise_work.candidates`. Nearly every command scans the text,
-- and compression would double the time of that and of the insert.
-- noqa: disable=PRS
word varchar using compression uncompressed,
length integer,
tier tier,
rank integer,
is_offensive boolean,
preference integer,
spellings varchar[] using compression uncompressed
