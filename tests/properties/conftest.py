import random

import pytest

from domain.dice.seeds import Seeds
from domain.rulesets.registry import RULESETS
from service.journal import blocks


@pytest.fixture(params=RULESETS)
def ruleset(request):
    return request.param


def _seed_the_server(monkeypatch, seed):
    rng = random.Random(seed)
    monkeypatch.setattr(
        "service.commands.sending.new_seeds",
        lambda: Seeds(rng.randbytes(32).hex(), rng.randbytes(32).hex()),
    )


@pytest.fixture(autouse=True)
def same_dice(monkeypatch):
    """For the tests that take no `seed`."""
    _seed_the_server(monkeypatch, 0)


@pytest.fixture
def seed(round_seed, api, monkeypatch):
    """Seeds the players and the server's dice. Each database plays other campaigns."""
    seed = 2 * round_seed + (api.store.database.dialect == "sqlite")
    _seed_the_server(monkeypatch, seed)
    return seed


@pytest.fixture(autouse=True)
def small_blocks(monkeypatch):
    """So that a short campaign has many snapshots, some of them inside an advance."""
    monkeypatch.setattr(blocks, "BLOCK_EVENTS", 12)
    monkeypatch.setattr(blocks, "_EVENTS_A_CHARACTER", 1)
    monkeypatch.setattr(blocks, "_ENTRIES_AN_EVENT", 1_000)
