"""How Medbay runs a table, whichever the game."""

from rules.common.damage import MAX_TARGETS
from rules.common.foes import MAX_IN_A_GROUP
from rules.engine.reports import Topic
from rules.values import limits


def topics() -> list[Topic]:
    return [
        Topic(
            "clock",
            (
                "Game time moves only when a GM moves it (/time advance, /round) or sets it running (/time run). "
                "Everything that falls due is settled in order, and one long jump gives the same result as several "
                "short ones.",
                "Durations read as you'd type them: 3 days, 1w 2d, 1h30, 1½ days, an hour and a half, 4 rounds. m is "
                "minutes.",
                "/time advance also takes dice (1D days), a time (until 06:00, midnight, until day 20), next, which "
                "goes to the next thing that /due lists, and until healed, which stops where someone has to act.",
            ),
            rulings=(
                "A time of day is the next one to come. until day 20 keeps the present time of day, and day 20 "
                "midnight is the end of that day. 1d6 hours is dice, and 1d6h is a day and six hours.",
                "next and until healed ignore hidden characters and waiting poisons, so as not to reveal them.",
                "A month is 35 days and a year 365, in both games.",
                "The clock holds while any of the party is dying. A jump then needs Confirm, and plays out each round "
                "of dying.",
                "If someone starts dying in the middle of a jump, the jump stops there and says how much was left.",
                "While anyone is dying, a player's medic gets one attempt a round. A GM can roll more.",
                "A jump's summary is posted as a reminder if it pings anyone, and is otherwise part of the reply.",
                "A running clock posts routine healing once a game day, after 22:00.",
            ),
            words="time, advance, duration, next, until",
        ),
        Topic(
            "deadline",
            (
                "The setting deadline is real time, for play by post. A player who owes a healing roll is reminded "
                "when half of it has passed. When it ends, that roll and any later ones that are owed are made for "
                "them.",
                "A roll that can kill or can't help goes to the GM instead, as does a Confirm that has waited as long.",
            ),
            rulings=(
                "The wait starts when the roll is announced, or when the deadline is turned on. If the deadline is "
                "changed, the time already waited counts. The deadline never moves the game clock, or rolls for a "
                "hidden or dying character.",
                "A restart or an undo neither loses nor resets a wait. One /undo takes back all that the deadline "
                "rolled, and gives the player a whole deadline again.",
                "The GM is told once of each roll or Confirm.",
            ),
            words="play by post, pbp, nudge, timeout",
        ),
        Topic(
            "advice",
            (
                "/treat, /prognosis and /triage read one plan for the whole party, found by playing these rules. The "
                "odds of one roll are exact. A figure with “about” is an estimate, and the same each time.",
                "/triage gives the next step with its odds, price and reason. Do it takes that step, and Or takes the "
                "one other that a table would think of. The plan goes on from either. With within, it will pay more "
                "to have everyone well in that time.",
                "The plan is the one with the least expected cost. A day wounded costs 1, wounded twice 2, "
                "incapacitated 4, and mortally wounded or at 0 HP 8 or more. A death costs 5,000, and 200 credits "
                "cost 3, or far less if the party has 10,000. Other stock costs more as it runs low.",
            ),
            rulings=(
                "A patient's line names only what comes next. Its time and risk allow for failures and later care. "
                "“Unaided” means that nothing more is done.",
                "Leaving a stabilized patient untreated past their hour counts as a death.",
                "A character who belongs to no player counts a tenth as much. A prisoner gets what the party leaves, "
                "unless they are dying. A deadline is for everyone but prisoners.",
                "A character whose pace was set to active stays active, and the plan says what resting would gain.",
                "When several are dying or poisoned, each attempt goes to whoever would lose most by waiting a round.",
                "Credits, doses and tanks go first to those who may die, and then to the worst hurt. Of two who are "
                "equally hurt, that is the weaker. Debt, or taking someone out of a tank, is only for a life.",
                "A patient's figures count on a hurt medic getting better by rest, or by the step that is advised now. "
                "They improve when a later treatment does it sooner.",
                "A stay in hospital that the credits don't cover ends when they run out, if nobody else is in one.",
                "A Force Point, a cybernetic part and gear are offered, and never planned on.",
                "A treatment that is likelier to harm than to work is advised only as the last hope for a life.",
                "A treatment with under 25% is advised only for a life that rest may well not save, as a free try "
                "against a danger, or where waiting would heal nothing.",
                "The plan is for the eight worst hurt, and each place has its own medpacs. It leaves out "
                "Character Points, teams and whatever is secret.",
            ),
            words="treat, prognosis, triage, plan, do it, within, chance, odds, hopeless, unaided",
        ),
        Topic(
            "confirm",
            (
                "A roll that can kill, and a treatment that can worsen a wound or lose an earned roll, first show "
                "their odds and wait for the patient's player or a GM. A risk under 0.1% needs no Confirm.",
                "Treating another player's character waits too, if it's hopeless, or has a 10% chance or more of "
                "barring medpacs or wasting the day's one attempt.",
                "Players can declare things that Medbay can't check: a modifier, a tank, surgery, a dose, gear, a "
                "proper place, a team, the stock, or a changed or deleted sheet. These are trusted and shown. With the "
                "setting gm_approval, they wait for a GM's Confirm instead.",
            ),
            rulings=(
                "A Confirm lapses when the patient, the medic, the settings or the odds change.",
                "Whoever asked can Cancel too. An entered total leaves no risk to confirm, but still needs approval.",
            ),
            words="approval, cancel, declaration",
        ),
        Topic(
            "foes",
            (
                "/foes add adds a group, from figures or as copies of a sheet. Players roll /damage on them, or on "
                "several at once: Raider 1, 3, a range such as Trooper 2-4, or Troopers for them all. The dead among "
                "them are passed over. /foes clear ends the fight.",
                "Foes never hold the clock, rest, treat anyone or ping. Only a GM sees their figures, and their dice "
                "in /history. /foes keep makes a foe a prisoner: an ordinary character, who can be treated.",
            ),
            rulings=(
                "A player's hit on a foe is their character's, who is named and has to be able to act.",
                "A foe who is knocked out doesn't wake with time.",
                "Foes and prisoners belong to whoever is GM.",
                "A prisoner is never a GM's default character or an advised medic, until /sheet give frees them.",
                "A hidden character who was brought in as a foe is hidden again by /foes clear, wounds and all.",
            ),
            words="fight, enemy, enemies, npc, prisoner, grenade, target",
        ),
        Topic(
            "places",
            (
                "/place says where the party is: in the field, a sickbay or a hospital. Every treatment and its odds "
                "follow it. Leaving a place ends any stay in its tanks or beds, after Confirm, unless you leave the "
                "patients there.",
                "/place with a character sends that character to a place of their own, with its tanks, staff and fees, "
                "until kind:party fetches them. They and the party can't treat each other, and a pace that is set for "
                "everyone leaves them out.",
                "/stock counts what the party shares. Fees apply only where credits are counted, and a bill that could "
                "be more than the party has needs Confirm, and then becomes debt.",
            ),
            rulings=(
                "A medic uses up what they carry first, and then the party's.",
                "Those who are away in the same kind of place are together. They have only what they carry, but the "
                "party's credits pay their fees.",
                "If the party goes to a kind of place where someone is away, the GM is asked whether it's the same "
                "one. If it is, they are together again, and it keeps its tanks, skill and prices.",
                "Someone who moves to a place of the same kind keeps their bed, or their tank if one is free.",
                "Hidden medics use none of the party's stock. A hidden patient costs the party nothing: no tank, fee, "
                "medpac or supplies, and none of a medic's time.",
            ),
            words="hospital, stock, credits, fees, price, sickbay, field, staff, debt, away, split, fetch",
        ),
        Topic(
            "travel",
            (
                "/sheet export, or Download on a sheet, gives one character as a private file. /sheet import takes it "
                "in any campaign of the same game, on any server.",
                "They arrive as they left: figures, wounds, ailments, lost parts, the days already rested and the "
                "day's treatments. Each timer has as long to run as it had. A tank, care, doses and powers stay "
                "behind.",
            ),
            rulings=(
                "A file can be old, so a player's import waits for a GM's Confirm. So does any import that replaces a "
                "character of the same name. The Confirm shows what changes.",
                "Exporting changes nothing, and the character stays where they are too.",
                "A foe can't travel, nor can someone who is dying or has a poison at work.",
                "The new table's house rules count as a change of settings: a roll that is owed stays owed, time "
                "already rested counts, and nobody dies or comes back. Days begin and end by the new clock.",
                "Time that a dose has gained is kept, and a recovery from surgery goes on. Time in a tank is lost, and "
                "its bill stays with the party that ran it up.",
                "The file holds no secret. Someone who is replaced keeps their player, their place and their secrets.",
                "A hidden character arrives hidden if a GM imports them.",
            ),
            words="export, download, import, transfer, another server",
        ),
        Topic(
            "secrets",
            (
                "Players can't tell that a hidden character or a waiting poison exists: they would get the same "
                "messages, buttons, suggestions and downloads if it didn't. A reply that names one is private to the "
                "GM. What falls due for one is in the GM's /due, and comes privately with the GM's next command.",
                "When a secret changes a visible character, the table is told the change and not its cause.",
            ),
            rulings=(
                "Hiding a character hides their past in /history too. What happened while they were hidden stays "
                "secret after they are revealed or deleted.",
                "The time menu asks the GM, in private, before a hidden character's last rounds pass.",
                "A hidden character is hidden from their owner, is never offered as a medic, and never holds the "
                "clock.",
                'A player may take a hidden character\'s name. The hidden one is then marked "(hidden)" for the GM.',
            ),
            words="hidden",
        ),
        Topic(
            "undo",
            (
                "/undo takes back the last action, whole: wounds, timers, stock, the clock, buttons and reminders. It "
                "can go back at least 100 actions, which stay in /history. /redo brings it all back, until something "
                "else changes.",
            ),
            rulings=(
                "A /check or a harmless hit counts as an action. A plain /roll doesn't, nor a command that only shows "
                "something.",
                "Undoing someone else's action, or the deadline's, needs Confirm.",
                "Whatever a running clock has brought since that action is undone too, so it's listed and needs "
                "Confirm.",
                "An undo stops a running clock and never starts one.",
                "If an undo would bind a channel that another campaign has since taken, it leaves the channels as they "
                "are.",
                "Creating, importing and deleting a campaign can't be undone.",
            ),
            words="redo",
        ),
        Topic(
            "limits",
            ("Anything past a limit is refused, and nothing changes.",),
            table=(
                ("What", "At most"),
                ("letters in a name", str(limits.MAX_NAME)),
                ("dice in a code", str(limits.MAX_DICE)),
                ("characters", str(limits.MAX_CHARACTERS)),
                ("definitions", str(limits.MAX_CATALOGUE)),
                ("GMs", str(limits.MAX_GMS)),
                ("channels", str(limits.MAX_CHANNELS)),
                ("foes in a group", str(MAX_IN_A_GROUP)),
                ("targets of one hit", str(MAX_TARGETS)),
                ("one jump", "10 years"),
            ),
        ),
    ]
