import random
import time
from itertools import combinations, pairwise

import pytest

from desktop_app.ui.plan.graph.layout import Node, lay_out
from desktop_app.ui.plan.graph.ordering import without_cycles, without_shortcuts


def nodes(*after):
    return [Node(frozenset(prerequisites)) for prerequisites in after]


def overlap(one, other):
    return (
        one.x < other.x + other.width
        and other.x < one.x + one.width
        and one.y < other.y + other.height
        and other.y < one.y + one.height
    )


def test_a_link_that_a_longer_path_implies_is_hidden():
    assert without_shortcuts([[], [0], [0, 1], [0, 2]]) == [set(), {0}, {1}, {2}]


def test_of_two_sections_that_wait_for_each_other_the_upper_stays_on_top():
    assert without_cycles([[1], [0], [1]]) == [set(), {0}, {1}]


def test_a_wide_stage_wraps_inside_one_frame():
    layout = lay_out(nodes([], *[[0]] * 11, range(1, 12)), 320)

    assert len(layout.frames) == 1
    assert len(layout.links) == 2
    assert all(card.x >= 0 and card.x + card.width <= 320 for card in layout.cards.values())


def test_branches_written_out_of_order_do_not_cross():
    layout = lay_out(nodes([], [], [], [2], [1], [0], [3, 4]), 320)

    hops = [hop for link in layout.links for hop in pairwise(link.points)]
    for (top, bottom), (other_top, other_bottom) in combinations(hops, 2):
        if (top[1], bottom[1]) == (other_top[1], other_bottom[1]):
            assert (top[0] - other_top[0]) * (bottom[0] - other_bottom[0]) >= 0


@pytest.mark.parametrize("seed", range(15))
def test_cards_never_overlap_and_links_run_down_past_them(seed):
    chance = random.Random(seed)
    graph = [Node(frozenset(chance.sample(range(n), min(n, chance.randrange(4)))), n // 7) for n in range(40)]

    layout = lay_out(graph, chance.choice([320, 700]))

    assert len(layout.cards) == 40
    assert not any(overlap(*pair) for pair in combinations([*layout.cards.values(), *layout.captions.values()], 2))
    for position, node in enumerate(graph):
        assert all(layout.cards[earlier].y < layout.cards[position].y for earlier in node.after)
    for link in layout.links:
        for x, y in link.points[1:-1]:
            assert not any(c.x < x < c.x + c.width and c.y < y < c.y + c.height for c in layout.cards.values())


def test_a_chain_longer_than_the_stack_is_laid_out_quickly():
    started = time.process_time()
    layout = lay_out(nodes([], *([n] for n in range(2999))), 320)

    assert time.process_time() - started < 3
    assert len({card.x for card in layout.cards.values()}) == 1
