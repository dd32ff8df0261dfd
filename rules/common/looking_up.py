"""Finding a topic of the manual by whatever a player types."""

import re
from collections.abc import Mapping

from rules.engine.reports import Topic
from rules.values import names
from rules.values.refusal import Refusal
from rules.values.specs import letters

FILLERS = re.compile(r".|an|and|at|can|do|does|for|how|in|is|it|my|of|on|rules?|the|to|up|what|when|with|works?")
MOST_WORDS = 8


def words_for(topic: Topic) -> list[str]:
    return [topic.name, *filter(None, topic.words.split(", "))]


def _known_as(word: str, among: list[Topic]) -> Topic | None:
    """The topic that has this word, in the singular or the plural, as its name or as one of its other words."""
    for form in (word, word.removesuffix("s"), f"{word}s"):
        for words in (lambda topic: [topic.name], words_for):
            if found := next((t for t in among if letters(form) in map(letters, words(t))), None):
                return found
    return None


def _mentions(topic: Topic, words: list[str]) -> int:
    """How often the topic's text uses these words, counting the one that it uses least."""
    text = " ".join([*topic.paragraphs, *topic.rulings, *topic.departures]).casefold()
    return min(len(re.findall(rf"\b{re.escape(word.removesuffix('s'))}(?:s|ed|ing)?\b", text)) for word in words)


def look_up(typed: str, among: list[Topic], elsewhere: Mapping[str, list[Topic]] | None = None) -> Topic:
    """The topic that players know by these words, or else the one that mentions them most.

    `elsewhere` has each game's topics by the game's title, so that a refusal can say which game a word belongs to.
    """
    wanted = names.key(typed).removeprefix("/").replace("lise", "lize").replace("lising", "lizing")
    if found := _known_as(wanted, among):
        return found
    if started := [topic for topic in among if wanted and f" {wanted}" in f" {names.key(topic.name)}"]:
        return started[0]
    words = [word for word in re.findall(r"\w+", wanted) if not FILLERS.fullmatch(word)][:MOST_WORDS]
    if found := next(filter(None, (_known_as(word, among) for word in words)), None):
        return found
    for title, theirs in (elsewhere or {}).items():
        if _known_as(wanted, theirs) and not (words and any(_mentions(topic, words) for topic in among)):
            raise Refusal(f"That is a rule of {title}, and this campaign's game has nothing like it.")
    if words and _mentions(fullest := max(among, key=lambda topic: _mentions(topic, words)), words):
        return fullest
    raise Refusal(f"The rules don't mention that. The topics are {names.listed((t.name for t in among), len(among))}.")
