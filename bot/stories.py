"""The stories that the sandbox and the demo tell.

People press what they like and the dice fall as they may, so no cue may depend on how an earlier one turned out.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field

GM, PLAYER = "GM", "Player 1"


@dataclass(frozen=True)
class Cue:
    """One thing for someone to press."""

    says: str
    label: str
    """How the label of its button or menu item starts."""
    who: str = GM
    answers: Mapping[str, str] = field(default_factory=dict)
    """What to put in the form that it opens."""
    on_the_board: bool = True
    """False if its button is on a reply. The cue is then skipped when no such reply is in view."""


@dataclass(frozen=True)
class Story:
    seed: int
    """Chosen so that the story is short for someone who follows the cues."""
    hero: str
    """The main patient's name. After the script, the story goes on until they are well."""
    script: tuple[Cue, ...]
    more: tuple[tuple[str, str], ...]
    """What a GM can try afterwards, and its command."""


DO_IT = Cue("The plan's first step has a button.", "Do it", on_the_board=False)

OUTER_RIM = Story(
    6,
    "Thannik",
    (
        Cue(
            "The ambush is over, weeks from any hospital. Then a fallen trooper gets off one last shot.",
            "Hit",
            answers={"who": "Thannik", "amount": "5D"},
        ),
        Cue("Medpacs are short. Who should get them?", "Triage"),
        DO_IT,
        Cue("They hide in a cave, and rest.", "3 days"),
    ),
    (
        ("Every option's odds", "/treat character:Kessa"),
        ("The whole recovery, as a chart", "/prognosis character:Kessa"),
        ("Bacta and surgery, at a price", "/place kind:hospital"),
        ("A secret poison", "/poison give name:Kouhun venom character:Doc"),
        ("Another fight", "/foes add name:Trooper count:4 strength:2D"),
    ),
)

FRONTIER = Story(
    5,
    "Vex",
    (
        Cue(
            "The raiders are gone, weeks from any hospital. Then Vex finds the mine that they left.",
            "Hit",
            answers={"who": "Vex", "amount": "11"},
        ),
        Cue("They wait for their ship.", "1 day"),
        Cue("It sets them down at a hospital.", "Place", answers={"kind": "In a hospital"}),
        Cue("Who needs what? Medbay works out a plan for the whole party.", "Triage"),
        DO_IT,
    ),
    (
        ("Another hit", "/damage amount:3d6 character:Doc"),
        ("Every option's odds", "/treat character:Doc"),
        ("The whole recovery, as a chart", "/prognosis character:Doc"),
        ("Another fight", "/foes add name:Raider count:4 max_hp:12"),
    ),
)

STORIES = {"d6": OUTER_RIM, "rangers": FRONTIER}
