"""The definitions stage: parse each source into senses once, then match them to the words."""
