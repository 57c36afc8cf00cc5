"""The truth about small positions, from the engine alone."""

from functools import cache
from random import Random

from cruel_widget import Position


def small_positions(rules, count, cards=11):
    rng = Random(f"{rules} {cards}")
    for _ in range(count):
        suits = rng.choices("CDHS", weights=[4, 3, 2, 1], k=cards)
        deck = ["KQJT98765432"[suits[:i].count(suit)] + suit for i, suit in enumerate(suits)]
        rng.shuffle(deck)
        piles = [[] for _ in range(6)]
        for card in deck:
            rng.choice(piles).append(card)
        yield Position(piles, rules)


@cache
def game_graph(start):
    """Each position that can be reached, with those that one move leads to."""
    graph, queue = {}, [start]
    while queue:
        position = queue.pop()
        if position not in graph:
            graph[position] = [position.play(move) for move in position.legal_moves()]
            queue += graph[position]
    return graph


def beyond(position, start):
    """What can be reached from one position of `start`'s game."""
    graph, seen, queue = game_graph(start), set(), [position]
    while queue:
        if (each := queue.pop()) not in seen:
            seen.add(each)
            queue += graph[each]
    return seen


@cache
def winnable_from(start):
    graph, parents = game_graph(start), {}
    for position, children in graph.items():
        for child in children:
            parents.setdefault(child, []).append(position)
    winnable, queue = set(), [position for position in graph if position.status == "won"]
    while queue:
        position = queue.pop()
        if position not in winnable:
            winnable.add(position)
            queue += parents.get(position, [])
    return winnable
