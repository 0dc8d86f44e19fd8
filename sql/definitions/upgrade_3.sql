-- Format version 2 did not record the spelling of a definition. The next build fills it in.
alter table definitions add column spelling varchar;
alter table definitions add column base_spelling varchar;

comment on column definitions.spelling is 'The spelling that has this meaning. NULL if not known.';
comment on column definitions.base_spelling is 'The spelling of the base. NULL if not known.';
