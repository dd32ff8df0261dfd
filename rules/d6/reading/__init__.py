"""D6 sheets as people bring them: a stat block, or a Foundry actor."""

from rules.d6.reading import foundry, stat_block

READERS = (foundry.read, stat_block.read)
