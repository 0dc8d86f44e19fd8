-- Copy everything, comments and the user's own tables included, into an empty file.
copy from database wordlore to compacted; -- noqa: PRS
checkpoint compacted;
