"""Conditions by name, and the phrase net that finds them in free text."""

import random
import subprocess
import sys
from importlib import import_module
from pathlib import Path

import pytest

from coachkit.body import conditions
from coachkit.body.phrases import grammar, word_lists
from coachkit.command.errors import CoachError
from support import ROOT


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("Kidney Disease", "kidney_disease"),
        ("pregnancy", "pregnant"),
        ("GLP-1", "weight_loss_drug"),
    ],
)
def test_a_name_is_read_as_a_model_types_it(typed, name):
    assert conditions.parse(typed, "conditions") == name


@pytest.mark.parametrize("typed", ["asthma", "not pregnant", "", None, 3, ["pregnant"]])
def test_anything_else_is_refused_with_the_names(typed):
    with pytest.raises(
        CoachError, match=f"conditions must be one of {', '.join(conditions.NAMES)}"
    ):
        conditions.parse(typed, "conditions")


def labelled(name):
    """Model-labelled flags, each with the conditions that it tells of."""
    lines = (Path(__file__).with_name("flags") / name).read_text("utf-8").splitlines()[1:]
    rows = (line.split("\t") for line in lines)
    return {flag: set(names.split()) - {"none"} for flag, names in rows}


@pytest.mark.parametrize(("name", "share"), [("development.tsv", 1), ("held-out.tsv", 0.95)])
def test_protected_phrases_are_found_with_few_false_alarms_and_no_silent_miss(name, share):
    flags = labelled(name)
    protected = [flag for flag in flags if flags[flag]]
    missed = [flag for flag in protected if flags[flag] - conditions.in_flag(flag)]
    alarms = [flag for flag in flags if conditions.in_flag(flag) and not flags[flag]]
    assert len(missed) <= (1 - share) * len(protected), missed
    assert len(alarms) <= (len(flags) - len(protected)) / 10, alarms
    assert conditions.unclassified(missed) == missed


@pytest.mark.parametrize(
    ("flag", "found", "judged_by_caller"),
    [
        ("Kidney disease", {"kidney_disease"}, False),
        ("history_of_ed", {"eating_disorder"}, False),
        ("avoid_weight_focus", set(), False),
        ("health_flag", set(), True),
        ("not pregnant or breastfeeding", set(), True),
        ("not pregnant, still breastfeeding", {"breastfeeding"}, False),
        ("type 2 diabetes on insulin", {"glucose_lowering_drug"}, False),
        ("on insulin; something odd", {"glucose_lowering_drug"}, True),
        ("stage 3 CKD, not on dialysis", {"kidney_disease"}, False),
        ("wife is pregnant", set(), True),
        ("已停止哺乳", set(), True),
    ],
)
def test_what_a_flag_names_and_whether_the_caller_must_judge_it(flag, found, judged_by_caller):
    assert conditions.in_flag(flag) == found
    assert conditions.unclassified([flag]) == [flag] * judged_by_caller


def test_no_other_sentence_takes_a_condition_away():
    others, rng = list(labelled("development.tsv")), random.Random(1)
    for flag in ("pregnant", "哺乳期", "tengo bulimia", "on dialysis"):
        for before, after in zip(rng.sample(others, 100), rng.sample(others, 100)):
            text = f"{before}. {flag}. {after}"
            assert conditions.in_flag(flag) <= conditions.in_flag(text), text


def test_the_end_of_a_very_long_flag_is_read():
    assert conditions.in_flag("no asthma, " * 3000 + "pregnant") == {"pregnant"}


def test_every_phrase_has_one_known_heading_across_the_languages():
    seen = {}
    for path in Path(word_lists.__file__).parent.glob("*.txt"):
        for heading, (phrases, *pair) in word_lists.sections(str(path)):
            assert heading in {*grammar.LETTERS, "filler"}
            for phrase in () if pair else phrases:
                assert seen.setdefault(phrase.lstrip("~"), heading) == heading, phrase
    assert seen["embarazada"] == seen["懷孕"] == "pregnant"


def test_condition_names_load_no_word_list():
    code = (
        "import sys; from coachkit.body import conditions as c; c.unclassified(c.NAMES);"
        "sys.exit('coachkit.body.phrases' in sys.modules)"
    )
    subprocess.run(
        [sys.executable, "-c", code], cwd=ROOT / "weight-loss-planner/scripts", check=True
    )


def test_the_call_of_the_first_release_keeps_its_values():
    old = import_module("coachkit.health_flags")
    assert old.conditions(["Pregnant", "暴食症", "on insulin"]) == {"pregnancy", "eating_disorder"}
