"""Deciding which nodes of a chain are worth working out, within a budget. This is LAO* search.

A node that hasn't been worked out is hoped to be as good as the first one with the same troubles. The best moves are
found, the likeliest such nodes that they lead to are worked out, and so on until the best moves lead to none.
"""

from collections import defaultdict

from rules.advice import solving
from rules.advice.chain import Chain, Node

WORTH_A_CHOICE = 0.004
"""A node that is less likely than this gets no treatments."""
IN_DANGER = 10
"""A node at which the patient could die counts as this many times as likely."""
SECOND_BEST = 0.1
"""How likely each first move is taken to be, so that the options that aren't advised have fair figures too."""
MOST_STEPS, RATIONS_EXPLORED = 400, 3


def explore(chain: Chain, rations: int, budget: float) -> None:
    """Leave the chain whole and solved, after about `budget` rehearsals."""
    limit, batch = chain.case.work + budget, list(chain.roots)
    while batch:
        for node in batch:
            if node in chain.roots or chain.case.work < limit:
                chain.expand(node, fully=True)
        if chain.case.work >= limit:
            break
        _solve_hopefully(chain, few := min(rations, RATIONS_EXPLORED))
        importance = _importance(chain, few)
        chain.case.work += len(chain.nodes) / 3
        least = max(WORTH_A_CHOICE, max(importance.values(), default=0) / 6)
        batch = sorted((node for node in importance if importance[node] >= least), key=lambda node: -importance[node])
    close(chain)
    solving.solve([node for node in chain.nodes if node.moves], rations)


def _solve_hopefully(chain: Chain, rations: int) -> None:
    first = {node.like: node for node in reversed(chain.nodes) if node.moves}
    hoped = [node for node in chain.nodes if not (node.moves or node.ends)]
    for node in hoped:
        node.values = [0]
        node.moves = first[node.like].moves if node.like in first else []
    solving.solve([node for node in chain.nodes if node.moves], rations)
    for node in hoped:
        node.moves = []


def _importance(chain: Chain, rations: int) -> dict[Node, float]:
    """For each node that lacks moves, about how likely the best moves are to reach it, with any share of the stock."""
    found, going = defaultdict[Node, float](float), defaultdict[tuple[Node, int], float](float)
    shares = dict.fromkeys([0, min(rations, 1), min(rations, 2), rations])
    for root, chance in chain.roots.items():
        for share in shares:
            going[root, share] += chance / len(shares)
        for move in root.moves:
            for way in move.ways:
                going[way.node, max(rations - move.rations, 0)] += chance * SECOND_BEST * way.chance
    for _ in range(MOST_STEPS):
        if not going:
            break
        node, share = next(iter(going))
        chance = going.pop((node, share))
        if not (node.moves or node.ends):
            found[node] += chance * IN_DANGER if node.deadly else chance
        elif node.moves and chance > WORTH_A_CHOICE / IN_DANGER:
            move = solving.best_move(node, share)
            for way in move.ways:
                going[way.node, share - move.rations] += chance * way.chance
    return found


def close(chain: Chain, most_alike: int = 1) -> None:
    """Give moves to every node that lacks them: the ways of waiting, or past `most_alike`, those of a node like it."""
    explored = {(n.like, n.lately): n for n in reversed(chain.nodes) if n.moves and n.tended and n.lately is not None}
    waiting = defaultdict[object, list[Node]](list)
    for node in chain.nodes:  # It grows on the way.
        if node.moves or node.ends:
            continue
        # It can have another's treatments only if their failures have barred or hindered the same.
        if (node.like, node.lately) in explored:
            node.moves = explored[node.like, node.lately].moves
        elif len(alike := waiting[node.like]) == most_alike:
            node.moves = alike[-1].moves
        else:
            chain.expand(node, fully=False)
            if not _is_brief(chain, node):
                alike.append(node)


def _is_brief(chain: Chain, node: Node) -> bool:
    """Such a wait leaves the patient's particulars as they were, so another who borrowed it would gain those."""
    in_peril = node.scene.characters[chain.case.who].in_peril
    return not in_peril and all(way.seconds <= node.scene.game.round_seconds for way in node.moves[0].ways)
