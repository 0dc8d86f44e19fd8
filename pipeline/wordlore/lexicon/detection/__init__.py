"""Heuristics that detect a file's structure. Each decision is an ordered list of rules.

docs/detection.md lists the rules. Add no rule for a layout that `--pattern` can read.
"""
