"""Log tracks, for the screen (`view`) and for paper (`sheet`)."""
