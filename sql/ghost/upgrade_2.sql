-- Format version 1 stored no endings or margins. Its public views are unchanged. Until the next
-- build, a command that needs endings or margins solves its rule set in memory.
alter table ghost_work.rule_sets add column is_readable boolean default false;
