"""Task and stage declarations, the task context and the stored task state."""
