"""Internal: the learner's workspace, watch mode, the hunt, games and the session clock."""
