"""Errors, options, reporting, resource limits, JIT support and spelling."""
