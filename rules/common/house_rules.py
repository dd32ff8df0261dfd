"""A house rule is a setting that replaces one of the game's numbers. Whatever shows it says that it's the table's."""

from rules.engine.reports import Topic
from rules.engine.state import Settings
from rules.values.copies import replace
from rules.values.specs import BOOK, Spec, specs

TOPIC = "house rules"


def of(settings: Settings) -> list[Spec]:
    return [one for one in specs(type(settings)).values() if one.house_rule_of]


def _default(one: Spec, settings: Settings) -> str:
    return one.show(replace(settings, **{one.key: one.default}))


def is_own(one: Spec, settings: Settings) -> bool:
    return bool(one.house_rule_of) and one.show(settings) != _default(one, settings)


def shown(one: Spec, settings: Settings) -> str:
    """Any setting's value, marked if it's the table's own."""
    mark = f" (house rule; the default is {_default(one, settings)})" if is_own(one, settings) else ""
    return one.show(settings) + mark


def marked(topics: list[Topic], settings: Settings, rulings: tuple[str, ...]) -> list[Topic]:
    """A game's manual with the table's own rules marked, and a topic on house rules that has these `rulings`."""
    listing = [
        f"{one.key}: {one.description}. " + ("" if is_own(one, settings) else f"The default: {one.show(settings)}.")
        for one in of(settings)
    ]
    opening = f"A GM sets a house rule with /campaign settings, and {BOOK} puts it back. Play and the odds follow it."
    overview = Topic(TOPIC, (opening, *map(str.strip, listing)), rulings=rulings, words="house, homebrew, settings")
    own = [one for one in of(settings) if is_own(one, settings)]

    def mark(topic: Topic) -> Topic:
        lines = [
            f"🏠 House rule, this table's own: {one.key} is {one.show(settings)}. "
            f"The default is {_default(one, settings)}."
            for one in own
            if topic.name in (one.house_rule_of, TOPIC)
        ]
        return replace(topic, paragraphs=(*topic.paragraphs, *lines))

    return [mark(topic) for topic in (*topics, overview)]
