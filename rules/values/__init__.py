"""Values that know no campaign: dice, checks, odds, game time, names, limits and refusals."""
