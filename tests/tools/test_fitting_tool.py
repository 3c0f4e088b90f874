from random import Random

import numpy as np

from core.computer import fitted
from core.computer.weights import Weights
from tools.fitting import terms
from tools.fitting.__main__ import main
from tools.fitting.critic import Critic
from tools.fitting.policy import Policy


def shape(table):
    return {trait: list(row) for trait, row in table.items()}


def test_a_seed_repeats_a_module_with_the_terms_of_the_shipped_one(tmp_path):
    modules = []
    for seed in 1, 1, 2:
        main(seed, rounds=2, games=8, output=tmp_path / "fitted.py")
        exec((tmp_path / "fitted.py").read_text(), names := {})
        modules.append((names["PLAY"], names["SWAP"]))
    assert modules[0] == modules[1] != modules[2]
    assert list(map(shape, modules[0])) == [shape(fitted.PLAY), shape(fitted.SWAP)]
    assert {*terms.PLAY, "wins"} == set(Weights._fields)


def test_the_policy_learns_what_pays_in_which_circumstance():
    policy, random = Policy({"risk": (0, "crowd")}), Random(0)
    for _ in range(10):
        results = []
        for step in range(100):
            crowd = step % 2
            risked = policy.choose([{}, {"risk": 1}], {"always": 1, "crowd": crowd}, step, random)
            results.append(risked * (-0.1 if crowd else 0.1))
        policy.learn(np.array(results, np.float32), decay=0)
    row = policy.result()["risk"]
    assert row["always"] > 0.5
    assert row["always"] + row["crowd"] < -0.5


def test_the_critic_learns_to_guess_a_result():
    sights = np.random.default_rng(0).random((500, 4), np.float32)
    critic, results = Critic(0), (sights[:, 0] > 0.5).astype(np.float32)
    for _ in range(40):
        critic.learn(sights, results, 0.003)
    assert np.abs(critic.guess(sights) - results).mean() < 0.2
