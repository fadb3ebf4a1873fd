"""Text vectors, from a model fitted on the motions themselves or from a hosted one."""
