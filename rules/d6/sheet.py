"""A D6 character: their figures, and everything that is under way."""

from __future__ import annotations

from dataclasses import dataclass, field, fields
from enum import Flag, StrEnum, auto
from functools import cache, cached_property
from typing import Annotated, Any, Self, TypeAlias

from pydantic import Field

from rules.d6.figures import Figures
from rules.d6.settings import D6Settings, RestDays
from rules.engine.scene import Scene
from rules.engine.state import BOOK_PRICES, Definition, Dying, Elapsed, Pace
from rules.values.copies import replace
from rules.values.dice import Amount, Dice
from rules.values.gametime import DAY
from rules.values.limits import LAPSES, MAX_NUMBER, STAYS, TRAVELS, Count, Duration, Moment, Serial, Value, at_most
from rules.values.names import Name

KEY = "d6"
ROUND_SECONDS = 5
DOSE_LASTS = DAY
MAX_EFFECTS = 20
"""The most ailments, waiting poisons or mixed doses on one sheet."""
MAX_SPANS = 100
"""The most doses, pauses or changes of pace that a rest period remembers."""
MAX_TALLY = 100
"""The most stuns or medpac uses that are counted."""

Speed = Annotated[float, Field(ge=1, le=100)]


class Wound(StrEnum):
    HEALTHY = "healthy"
    WOUNDED = "wounded"
    WOUNDED_TWICE = "wounded twice"
    INCAPACITATED = "incapacitated"
    MORTALLY_WOUNDED = "mortally wounded"
    DEAD = "dead"

    @cached_property
    def rank(self) -> int:
        return LEVELS.index(self)

    @cached_property
    def disables(self) -> bool:
        """Incapacitated or worse."""
        return self.rank >= Wound.INCAPACITATED.rank

    def worse(self, levels: int = 1) -> Wound:
        return LEVELS[min(self.rank + levels, len(LEVELS) - 1)]

    def better(self) -> Wound:
        return LEVELS[max(self.rank - 1, 0)]


LEVELS = tuple(Wound)


class Delivery(StrEnum):
    INGESTED = "ingested"
    INJECTED = "injected"
    INHALED = "inhaled"
    CONTACT = "contact"


class Resist(StrEnum):
    STRENGTH = "strength"
    STAMINA = "stamina"


class OrderedRolls(StrEnum):
    ASK = "ask"
    AUTO = "auto"
    TABLE = "table"


@dataclass(frozen=True)
class Orders(Value):
    rolls: OrderedRolls = OrderedRolls.TABLE
    points: Count = 0
    """The most Character Points that a roll may spend when it's made for them."""


class Part(StrEnum):
    HAND = "hand"
    KNEE = "knee"
    ARM = "arm"
    LEG = "leg"
    EYE = "eye"
    EAR = "ear"
    LUNGS = "lungs"
    KIDNEY = "kidney"
    HEART = "heart"

    @property
    def in_a_body(self) -> int:
        return 1 if self in (Part.LUNGS, Part.HEART) else 2

    @property
    def with_article(self) -> str:
        if self.in_a_body == 1:
            return f"their {self}"
        return f"an {self}" if self[0] in "aeiou" else f"a {self}"


class Treatment(StrEnum):
    BACTA = "bacta"
    SURGERY = "surgery"


@dataclass(frozen=True, kw_only=True)
class Medicine(Definition):
    bonus: Amount | None = None
    speed: Speed | None = None
    dulls: Amount | None = None
    cures: Name | None = None
    only_for: Name | None = None
    lasts: Annotated[Duration, Field(gt=0)] = DOSE_LASTS
    example: bool = False


@dataclass(frozen=True, kw_only=True)
class Poison(Definition):
    damage: Amount
    onset: Amount
    """How many of `onset_unit` pass before it strikes."""
    onset_unit: Duration
    delivery: Delivery = Delivery.INGESTED
    resist: Resist = Resist.STRENGTH
    mixed: bool = False


@dataclass(frozen=True)
class Poisoning(Value):
    """A dose of poison that has yet to strike. Only a GM knows of it."""

    poison: Poison
    strikes: Moment
    modifier: Dice | None = None
    total: Annotated[int, Field(ge=-MAX_NUMBER, le=MAX_NUMBER)] | None = None


@dataclass(frozen=True)
class PoisonAtWork(Value):
    name: Name
    damage: Annotated[int, Field(ge=0, le=MAX_NUMBER)]
    resist: Resist
    full: Wound
    """The wound level that it leads to if nothing stops it."""
    next_roll: Moment
    taken: Count = 0
    """How many wound levels it has caused. Each costs the victim a die on the roll against it."""
    modifier: Dice | None = None
    identified: bool = False


class IllnessSeverity(StrEnum):
    MILD = "mild"
    MODERATE = "moderate"
    SEVERE = "severe"
    VERY_SEVERE = "very severe"
    EXTREME = "extreme"


@dataclass(frozen=True)
class Illness(Value):
    severity: IllnessSeverity
    next_bout: Moment
    ends: Moment
    barred_until: Moment = 0
    """When treatment can next be tried."""
    force_barred_until: Moment = 0
    controlled: bool = False
    """True once control disease has shortened it."""


@dataclass(frozen=True)
class Dose(Value):
    medicine: Medicine
    start: Moment
    end: Moment


@dataclass(frozen=True)
class Ailment(Value):
    name: Name
    penalty: Amount | None = None
    needs_surgery: bool = False
    illness: Illness | None = None


@dataclass(frozen=True)
class PaceChange(Value):
    at: Moment
    pace: Pace
    insisted: bool = False
    """True if a helpless character was made active by name. The party's active pace doesn't apply to them."""


@dataclass(frozen=True)
class Pause(Value):
    start: Moment
    end: Moment


@dataclass(frozen=True)
class FormerPeriods(Value):
    """The days of rest at each level, as they were `until` the settings were changed."""

    until: Moment
    days: RestDays


@dataclass(frozen=True)
class Rest(Value):
    """The rest period that the next healing roll belongs to."""

    since: Moment
    announced: Moment | None = None
    """The due time that the player has been told of."""
    paused_at: Moment | None = None
    pauses: Annotated[tuple[Pause, ...], at_most(MAX_SPANS)] = ()
    shot_at: Annotated[tuple[Moment, ...], at_most(MAX_SPANS)] = ()
    """When they were hit. A hit counts as active time, unless it came in the period's first hour."""
    strained_at: Annotated[tuple[Moment, ...], at_most(MAX_SPANS)] = ()
    """When anything else counted as active time, such as control pain."""
    former: Annotated[tuple[FormerPeriods, ...], at_most(MAX_SPANS)] = ()


@dataclass(frozen=True)
class Recovery(Value):
    """A stay in a bacta tank, or the recovery after surgery."""

    treatment: Treatment
    since: Moment
    lasts: Duration
    medic: Annotated[Serial | None, LAPSES] = None
    mends: Annotated[tuple[Name, ...], at_most(MAX_EFFECTS)] = ()
    """The injuries that were operated on."""
    fits: Part | None = None
    """The lost part that was replaced."""


@dataclass(frozen=True)
class Hour(Value):
    """The hour within which someone who was stabilized has to be treated."""

    ends: Moment
    passed: bool = False


@dataclass(frozen=True)
class ForcePoint(Value):
    used_at: Moment | None = None
    """When the first roll was made with it, or None if none has been."""
    treated: bool = False
    """True once it has paid for its one treatment or power."""


@dataclass(frozen=True)
class LastHit(Value):
    """A hit that can still be taken back, by the power reduce injury or by maiming in place of a kill."""

    at: Moment
    before: Wound
    lapses: Elapsed
    """The reading of `Head.elapsed` past which it's too late for either."""
    tried: bool = False
    """True once reduce injury has been tried on it."""


@dataclass(frozen=True)
class PainControl(Value):
    jedi: Serial
    starts: Moment | None
    """When it takes effect, or None once it has."""
    ends: Moment
    held: bool = True
    """True while the Jedi keeps it up. It stays on the sheet when false, as a Character Point may restore it."""


class On(Flag):
    """The events that can end something that is under way."""

    HURT = auto()
    """A stun, or a worse wound."""
    NEW_LEVEL = auto()
    HEALTHY = auto()
    DEATH = auto()
    GM_SETS_WOUND = auto()
    RECOVERY_BEGINS = auto()
    RECOVERY_ENDS = auto()
    """Bacta, surgery or a repair has done its work."""
    MADE_FOE = auto()
    MADE_DROID = auto()
    MADE_FOE_OR_DROID = MADE_FOE | MADE_DROID
    INTERRUPTION = HURT | GM_SETS_WOUND | RECOVERY_BEGINS | MADE_FOE_OR_DROID


def ends(on: On, default: Any = None) -> Any:
    """Declare a field that goes back to its default on any of these events."""
    return field(default=default, metadata={"ends": on})


@cache
def _ended_by(event: On) -> dict[str, Any]:
    return {one.name: one.default for one in fields(D6Character) if event & one.metadata.get("ends", On(0))}


@dataclass(frozen=True, kw_only=True)
class D6Character(Figures):
    wound: Annotated[Wound, TRAVELS] = Wound.HEALTHY
    dying_state: Annotated[Dying | None, LAPSES] = ends(On.NEW_LEVEL | On.RECOVERY_BEGINS | On.MADE_FOE_OR_DROID)
    stuns: Annotated[tuple[Moment, ...], at_most(MAX_TALLY), TRAVELS] = ends(On.DEATH | On.RECOVERY_ENDS, ())
    knocked_out: Annotated[bool, TRAVELS] = ends(On.RECOVERY_ENDS, False)
    wakes_at: Annotated[Moment | None, TRAVELS] = ends(On.RECOVERY_ENDS | On.MADE_FOE_OR_DROID)
    rest: Annotated[Rest | None, TRAVELS] = None
    paces: Annotated[tuple[PaceChange, ...], at_most(MAX_SPANS), TRAVELS] = ()
    """The changes of pace since the rest period began. A roll that is made late uses the pace of its own period."""
    medpac_uses: Annotated[tuple[Moment, ...], at_most(MAX_TALLY), TRAVELS] = ()
    medpacs_barred_until: Annotated[Moment, TRAVELS] = 0
    recovery: Annotated[Recovery | None, TRAVELS] = ends(On.NEW_LEVEL | On.RECOVERY_ENDS | On.MADE_FOE_OR_DROID)
    tank_time: Annotated[Duration | None, TRAVELS] = ends(On.NEW_LEVEL | On.RECOVERY_ENDS)
    """The time in bacta that was rolled for this wound."""
    tank_barred_until: Annotated[Moment, TRAVELS] = 0
    billed_from: Annotated[Moment | None, STAYS] = None
    """When a stay in a tank that has yet to be paid for began."""
    tank_prices: Annotated[Count, STAYS] = BOOK_PRICES
    """The place's prices when that stay began."""
    ailments: Annotated[tuple[Ailment, ...], at_most(MAX_EFFECTS), TRAVELS] = ()
    doses: Annotated[tuple[Dose, ...], at_most(MAX_SPANS), TRAVELS] = ends(On.DEATH | On.MADE_DROID, ())
    poisonings: Annotated[tuple[Poisoning, ...], at_most(MAX_EFFECTS), STAYS] = ends(On.DEATH, ())
    poisons: Annotated[tuple[PoisonAtWork, ...], at_most(MAX_EFFECTS), LAPSES] = ends(
        On.DEATH | On.GM_SETS_WOUND | On.MADE_DROID, ()
    )
    vials: Annotated[tuple[Poison, ...], at_most(MAX_EFFECTS), STAYS] = ()
    """Doses of poison that they have mixed. Only a GM knows what each does."""
    hour: Annotated[Hour | None, TRAVELS] = ends(
        On.NEW_LEVEL | On.GM_SETS_WOUND | On.RECOVERY_BEGINS | On.MADE_FOE_OR_DROID
    )
    repair_barred_until: Annotated[Moment, TRAVELS] = 0
    force_point: Annotated[ForcePoint | None, LAPSES] = None
    hastened: Annotated[tuple[Moment, ...], at_most(MAX_TALLY), LAPSES] = ends(
        On.HEALTHY | On.DEATH | On.MADE_FOE_OR_DROID, ()
    )
    """When each accelerated healing roll falls due."""
    hastening_barred_until: Annotated[Moment, TRAVELS] = 0
    last_hit: Annotated[LastHit | None, LAPSES] = ends(On.NEW_LEVEL)
    pain_control: Annotated[PainControl | None, LAPSES] = ends(On.INTERRUPTION | On.HEALTHY)
    kept_up: Annotated[tuple[Serial, ...], at_most(MAX_EFFECTS), LAPSES] = ends(On.INTERRUPTION, ())
    """The patients for whom this Jedi has started control pain. `skills.kept_up_for` says whom it still holds for."""
    lost_parts: Annotated[tuple[Part, ...], at_most(MAX_EFFECTS), TRAVELS] = ends(On.MADE_DROID, ())
    cybernetics: Annotated[tuple[Part, ...], at_most(MAX_EFFECTS), TRAVELS] = ends(On.MADE_DROID, ())
    orders: Annotated[Orders, TRAVELS] = Orders()
    open_roll: Annotated[Serial, LAPSES] = 0
    """A checksum of the last roll about them, if it can still take a Character Point. Changing it ends that button."""

    def upon(self, event: On) -> Self:
        """This character without whatever the event ends."""
        return replace(self, **_ended_by(event))

    @property
    def in_peril(self) -> bool:
        return self.dying_state is not None or bool(self.poisons)

    @property
    def is_machine(self) -> bool:
        return self.droid

    def without_secrets(self) -> Self:
        return replace(self, poisonings=(), vials=()) if self.poisonings or self.vials else self

    @property
    def dead(self) -> bool:
        return self.wound is Wound.DEAD

    @property
    def conscious(self) -> bool:
        return not (self.knocked_out or self.dead) and (self.wound is not Wound.MORTALLY_WOUNDED or self.painless)

    @property
    def pain_held(self) -> bool:
        """Whether a Jedi is keeping up control pain for them. It may not work until the next round."""
        return self.pain_control is not None and self.pain_control.held

    @property
    def painless(self) -> bool:
        return self.pain_control is not None and self.pain_control.held and self.pain_control.starts is None

    @property
    def condition(self) -> str:
        return self.wound.value

    @property
    def rests(self) -> bool:
        """Whether they should have a rest period, running or paused."""
        return self.wound not in (Wound.HEALTHY, Wound.DEAD) and not (self.foe or self.droid)

    @property
    def helpless(self) -> bool:
        """Whether they are incapacitated or worse, or unconscious until someone wakes them."""
        return self.wound.disables or (self.knocked_out and self.wakes_at is None)

    @property
    def paces_kept(self) -> tuple[PaceChange, ...]:
        """The changes of pace that apply. Ruling: the helpless aren't active unless they are made so by name."""
        if not (self.paces and self.helpless):
            return self.paces
        return tuple(change for change in self.paces if change.pace is not Pace.ACTIVE or change.insisted)

    @property
    def pace(self) -> Pace:
        kept = self.paces_kept
        return kept[-1].pace if kept else Pace.NORMAL

    @property
    def treat_by(self) -> int | None:
        """When a stabilized patient's hour ends, or None if no hour is running."""
        return self.hour.ends if self.hour and not self.hour.passed else None

    @property
    def in_tank(self) -> bool:
        return self.recovery is not None and self.recovery.treatment is Treatment.BACTA

    @property
    def worst_poison(self) -> PoisonAtWork | None:
        """Of those that are at work, the one that will leave the worst wound."""
        return max(self.poisons, key=lambda poison: poison.full.rank, default=None)

    @property
    def needs_surgery(self) -> bool:
        return any(ailment.needs_surgery for ailment in self.ailments)

    def doses_at(self, clock: int) -> list[Dose]:
        """The doses that are still working. Those that have ended are kept for the time that they gained."""
        return [dose for dose in self.doses if clock < dose.end]

    def healed_to(self, wound: Wound) -> Wound:
        """The level that healing to `wound` reaches. Ruling: an injury that needs surgery stops it at wounded."""
        if wound is Wound.HEALTHY and self.wound is not Wound.HEALTHY and self.needs_surgery:
            return Wound.WOUNDED
        return wound

    @property
    def one_level_better(self) -> Wound:
        return self.healed_to(self.wound.better())


D6Scene: TypeAlias = Scene[D6Character, D6Settings]


def flaw(character: D6Character, clock: int) -> str | None:
    """Why play could not have produced this imported sheet, or None if it could."""
    rest, recovery = character.rest, character.recovery
    past = [*character.stuns, *character.medpac_uses, *(change.at for change in character.paces)]
    past += [dose.start for dose in character.doses] + ([recovery.since] if recovery else [])
    if rest:
        past += [rest.since, rest.paused_at or 0, *(max(pause.start, pause.end) for pause in rest.pauses)]
        past += [former.until for former in rest.former]
    if any(time > clock for time in past):
        return "something is dated after the campaign's clock"
    if character.dying and character.wound is not Wound.MORTALLY_WOUNDED:
        return "only the mortally wounded can be dying"
    if (rest is not None) != character.rests:
        return "the rest period doesn't fit the wound"
    if rest and (rest.paused_at is not None) != bool(character.dying or recovery):
        return "the rest period doesn't fit the treatment"
    if character.dead and (recovery or character.poisonings or character.poisons or character.knocked_out):
        return "the dead have nothing under way"
    if (character.droid or character.foe) and (character.dying or recovery):
        return "droids and foes are never dying, or in treatment"
    if character.hour and character.wound is not Wound.MORTALLY_WOUNDED:
        return "only the mortally wounded need treatment within the hour"
    if any((*character.lost_parts, *character.cybernetics).count(part) > part.in_a_body for part in Part):
        return "more parts are lost or replaced than a body has"
    if character.wakes_at is not None and not character.knocked_out:
        return "only the unconscious can wake"
    return None
