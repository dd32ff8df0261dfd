"""What would happen, found by rehearsing the real rules. Nothing here knows a treatment by name.

`adviser` is what a game declares. `chain` turns that into one patient's table of transitions, `solving` finds the best
way through it, and `party` shares medics and stock between the patients. `options` and `triage` report the result.
"""
