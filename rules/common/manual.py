"""How Medbay runs a table, whichever the game."""

from rules.engine.reports import Topic
from rules.values import limits, names
from rules.values.specs import letters


def words_for(topic: Topic) -> list[str]:
    return [topic.name, *filter(None, topic.words.split(", "))]


def look_up(typed: str, among: list[Topic]) -> Topic:
    """The topic with this name, or the first that players know by this word."""
    wanted = names.key(typed).removeprefix("/")
    for form in (wanted, wanted.removesuffix("s"), f"{wanted}s"):
        for words in (lambda topic: [topic.name], words_for):
            if found := next((t for t in among if letters(form) in map(letters, words(t))), None):
                return found
    return names.find(wanted, among, "topic", "")


def topics() -> list[Topic]:
    return [
        Topic(
            "clock",
            (
                "Game time moves only when a GM moves it (/time advance, /round) or sets it running (/time run). "
                "Everything that falls due is settled in order, and one jump equals the same time in slices.",
                "Durations read as you'd type them: 3 days, 1w 2d, 90 min, 1.5 hours, a day, 4 rounds. m is minutes.",
            ),
            rulings=(
                "A month is 35 days and a year 365, in both games.",
                "The clock holds while anyone is dying. A jump past them needs Confirm, and plays out their rounds.",
                "If someone starts dying in the middle of a jump, the jump stops there and says how much was left.",
                "While anyone is dying, a player's medic gets one attempt a round. A GM can roll more.",
                "A jump's digest is a reminder if it calls on anyone, and otherwise part of the reply.",
                "A running clock posts routine healing once a game day, after 22:00.",
            ),
        ),
        Topic(
            "confirm",
            (
                "A roll that can kill, a treatment that can worsen another player's character, and one that would make "
                "owed rolls lapse, first show their odds and wait for the patient's owner or a GM.",
                "What players declare is trusted and shown. With the setting gm_approval, a modifier, a tank, surgery, "
                "a dose, gear, a proper place or a team waits for a GM.",
            ),
            rulings=(
                "A Confirm lapses when the patient, the medic, the settings or the odds change.",
                "Whoever asked can Cancel too. An entered total leaves no risk to confirm, but still needs approval.",
            ),
        ),
        Topic(
            "secrets",
            (
                "Players never see a hidden character or a waiting poison. A reply that names "
                "one is private to the GM. "
                "What falls due for them is in the GM's /due, and comes privately with the GM's next command.",
            ),
            rulings=(
                "Hiding a character hides their past in /history too. What happened while they "
                "were hidden stays secret "
                "after they are revealed.",
                "A hidden character is hidden from their owner, and is never offered as the best medic.",
            ),
        ),
        Topic(
            "undo",
            (
                "/undo takes back the last action that changed something, whole: wounds, "
                "timers, supplies, the clock and "
                "reminders. It goes 100 deep, pauses a running clock, and stays in /history.",
            ),
            rulings=(
                "What a running clock has done since that action goes with it.",
                "A campaign's channels stay as they are if another campaign has taken one that would come back.",
                "Creating, importing and deleting a campaign can't be undone.",
            ),
        ),
        Topic(
            "limits",
            ("Anything past a limit is refused, and nothing changes.",),
            (
                ("What", "At most"),
                ("letters in a name", str(limits.MAX_NAME)),
                ("dice in a code", str(limits.MAX_DICE)),
                ("characters", str(limits.MAX_CHARACTERS)),
                ("definitions", str(limits.MAX_CATALOGUE)),
                ("GMs", str(limits.MAX_GMS)),
                ("channels", str(limits.MAX_CHANNELS)),
                ("one jump", "10 years"),
            ),
        ),
    ]
