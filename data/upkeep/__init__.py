"""Work on a campaign outside play: deadlines, posting faults, removals and erasure."""
