"""Triage in D6.

`cases` keeps what matters about each patient, and `tables` finds what can happen to one by rehearsing the rules.
`ward` gives the search its moves, and `turns` fewer of them for a large party. `rescue` comes before all of that, and
`steps` puts the result into words. Start at `plan.make`.
"""
