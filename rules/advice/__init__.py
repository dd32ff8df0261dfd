"""What would happen, found by rehearsing the real rules. Nothing here knows a treatment by name.

docs/architecture.md explains the terms and takes these files in order. `party.Plan` is the place to start.
"""
