"""D6 sheets as people bring them: Foundry's actors, or stat blocks. Each is read rightly, or the reply says so."""

from rules.d6.reading import foundry, stat_block

READERS = (foundry.read, stat_block.read)
