"""What would happen, found by rehearsing the real rules. Nothing here knows a treatment by name.

docs/architecture.md takes these files in order. `party` is the place to start.
"""
