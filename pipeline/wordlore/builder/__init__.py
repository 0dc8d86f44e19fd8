"""The build engine: configuration, planner, executor, checks, report and status."""
