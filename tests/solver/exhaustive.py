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


def winnable_from(start):
    return distances_from(start).keys()


@cache
def distances_from(start):
    """The moves to the nearest win, for each position that has one: plain breadth-first search."""
    graph, parents = game_graph(start), {}
    for position, children in graph.items():
        for child in children:
            parents.setdefault(child, []).append(position)
    distances = {position: 0 for position in graph if position.status == "won"}
    for position in (queue := list(distances)):
        for parent in parents.get(position, []):
            if parent not in distances:
                distances[parent] = distances[position] + 1
                queue.append(parent)
    return distances
