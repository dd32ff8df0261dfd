"""A house rule is a setting that replaces one of the game's numbers. It's marked as one wherever it's shown."""

from rules.engine.reports import Topic
from rules.engine.state import Settings
from rules.values.copies import replace
from rules.values.specs import BOOK, Spec, specs

TOPIC = "house rules"


def of(settings: Settings) -> list[Spec]:
    return [one for one in specs(type(settings)).values() if one.house_rule_of]


def _default(one: Spec, settings: Settings) -> str:
    return one.show(replace(settings, **{one.key: one.default}))


def is_changed(one: Spec, settings: Settings) -> bool:
    """Whether this is a house rule that the table has changed from its default."""
    return bool(one.house_rule_of) and one.show(settings) != _default(one, settings)


def shown(one: Spec, settings: Settings) -> str:
    """A setting's value, with its default beside it if it's a house rule that has been changed."""
    mark = f" (house rule; the default is {_default(one, settings)})" if is_changed(one, settings) else ""
    return one.show(settings) + mark


def marked(topics: list[Topic], settings: Settings, rulings: tuple[str, ...]) -> list[Topic]:
    """A game's manual, with each changed house rule noted in its topic, and a topic that lists them all."""
    listing = [
        f"{one.key}: {one.description}. " + ("" if is_changed(one, settings) else f"The default: {one.show(settings)}.")
        for one in of(settings)
    ]
    opening = f"A GM sets a house rule with /campaign settings, and {BOOK} puts it back. Play and the odds follow it."
    overview = Topic(TOPIC, (opening, *map(str.strip, listing)), rulings=rulings, words="house, homebrew, settings")
    own = [one for one in of(settings) if is_changed(one, settings)]

    def mark(topic: Topic) -> Topic:
        lines = [
            f"🏠 House rule, this table's own: {one.key} is {one.show(settings)}. "
            f"The default is {_default(one, settings)}."
            for one in own
            if topic.name in (one.house_rule_of, TOPIC)
        ]
        return replace(topic, paragraphs=(*topic.paragraphs, *lines))

    return [mark(topic) for topic in (*topics, overview)]
