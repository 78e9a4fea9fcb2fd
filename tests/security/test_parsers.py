"""Real inputs, mutated and repeated up to the size limits: each parser gives a result or a `Problem`, and soon."""

import re
import signal
from contextlib import contextmanager, suppress
from datetime import date
from functools import cache

import pytest
from django.conf import settings

from apps.ads.language.dialogue import options_for
from apps.ads.language.reading import read
from apps.ads.language.unclear import Unclear
from apps.ads.language.wording import query_words
from apps.agents.workflow import MAX_QUESTION
from apps.core.errors import Problem
from apps.core.text import storable
from apps.core.yamls import parse_yaml
from apps.phrases.dates import match_period
from apps.phrases.numerals import match_number
from apps.phrases.spelling import normalise
from apps.stories.console.skill import MAX_KILOBYTES, read_skill, write_skill
from apps.stories.definition import Story
from apps.stories.validation import faults_of
from tests.ads.language.shop import NAMES
from tests.ads.language.test_properties import EARLIER
from tests.ads.reports import test_fuzz as reports
from tests.instance import CHECKOUT
from tests.phrases import test_dates as dates
from tests.security import awkward
from tests.stories.console.samples import STORY

# Of this process's own processor time, so a busy machine changes nothing. It tells a hang from work, and is no target.
HANG_SECONDS = 10
WORD = re.compile(r"[A-Za-z]+|\d+|\s+|.", re.DOTALL)
FIGURES = ["0", "00", "13", "32", "366", "1899", "9999", "10000", "9" * 20, "1e9", "-1", "0.0", "²", "٣", "零", "万亿"]
SIGNS = [*"\"'`,.:;-+*/\\|%~&!?#<>()[]{}「」，。 \t\n\r", "\u200b", "\u2028", "ﷺ", "İ", "😀", "e\u0301"]
DAYS = [dates.TODAY, date(2024, 2, 29), date(2026, 1, 1), date(2026, 12, 31), date(2027, 1, 3)]


class Hang(BaseException):
    pass


@contextmanager
def trying(given):
    def interrupt(*_):
        raise Hang

    before = signal.signal(signal.SIGVTALRM, interrupt)
    signal.setitimer(signal.ITIMER_VIRTUAL, HANG_SECONDS)
    try:
        with suppress(Problem):
            yield
    except (Exception, Hang) as error:
        raise AssertionError(f"{type(error).__name__} for {given!r:.1500}") from error
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        signal.signal(signal.SIGVTALRM, before)


def mutated(samples, chance, extra=()):
    """Words are dropped, doubled, or exchanged for another sample's, and figures for extreme ones."""
    words = WORD.findall(chance.choice(samples))
    for _ in range(chance.randint(1, 4)):
        at, other = chance.randrange(len(words) + 1), WORD.findall(chance.choice(samples))
        start, figures = chance.randrange(len(other)), [n for n, word in enumerate(words) if word.isdigit()]
        if figures and chance.random() < 0.3:
            words[chance.choice(figures)] = chance.choice(FIGURES)
            continue
        pieces = [
            [],
            words[at : at + 3] * 2,
            other[start : start + chance.randint(1, 6)],
            [chance.choice([*SIGNS, *extra])],
        ]
        words[at : at + chance.choice([0, 0, 1, 3])] = chance.choice(pieces)
    return "".join(words)


def stretched(samples, chance, size, extra=()):
    """A few words of a sample, or a sign, repeated until the whole has `size` characters."""
    words = WORD.findall(chance.choice(samples))
    at = chance.randrange(len(words))
    piece = chance.choice(["".join(words[at : at + chance.randint(1, 4)]), chance.choice([*SIGNS, *FIGURES, *extra])])
    return "".join([*words[:at], piece * ((size - len("".join(words))) // len(piece)), *words[at:]])


@pytest.fixture
def inputs(chance, effort, tried):
    def make(samples, *, changed, long, size, extra=()):
        for _ in range(changed * effort):
            tried("mutated")
            yield mutated(samples, chance, extra)
        for _ in range(long * effort):
            tried("stretched")
            yield stretched(samples, chance, size, extra)

    return make


def test_questions(inputs, chance):
    lines = (CHECKOUT / "tests/ads/language/readings.txt").read_text().splitlines()
    samples = sorted({each.strip() for line in lines if " => " in line for each in line.split(" => ")[0].split(">>")})
    for text in inputs([each for each in samples if each], changed=400, long=15, size=MAX_QUESTION):
        setting = chance.choice(EARLIER)
        with trying(text):
            try:
                said = [query_words(ask.query, NAMES) for ask in read(text, setting)]
            except Unclear as problem:
                said = [str(problem), *(question for _label, question in options_for(problem, text, setting))]
            assert said
            assert all(said)


def test_dates_and_numbers(inputs, chance):
    samples = re.findall(r"\[([^\]=]+)=", dates.CHINESE + dates.ENGLISH_AND_FIGURES + dates.IN_SENTENCES)
    for given in inputs(samples, changed=500, long=5, size=MAX_QUESTION):
        text, today = normalise(given), chance.choice(DAYS)
        with trying((text, today)):
            for at in range(len(text)):
                for match in filter(None, (match_period(text, at, today), match_number(text, at))):
                    assert at < match.end <= len(text)


REPORTS = [
    reports.TEXT,
    '日期,计划名字,花费,展现量,点击量,点击率,总成交金额\n2026/5/1,春装,"1,200.50",1.2万,30,0.25%,¥88\n合计,,1200.5,,,,\n',
    "报表周期：2026年5月1日至2026年5月7日\n关键词\t花费(分)\t点击量\n帐篷\t120\t3\n天幕\t--\t0\n",
    'Reporting starts;Reporting ends;Campaign name;Amount spent (EUR)\n11.05.2026;17.05.2026;"A";1.234,50\n',
    'Week,Campaign,Cost\n2026-W18,A,(1.50)\n"May 4, 2026",A,$2\n',
    "Month,Campaign,Cost\nMay 2026,A,1\n202606,A,2\n",
]


@pytest.mark.parametrize("sample", REPORTS)
def test_a_sample_report_is_sound(sample):
    assert reports.read_all(sample)[0].rows


def test_reports(inputs):
    for text in inputs(REPORTS, changed=300, long=12, size=100_000):
        with trying(text):
            reports.check(text)


@cache
def stories():
    files = sorted((settings.ASSETS / "fixtures/stories").glob("*.yaml"))
    return [STORY, *(parse_yaml(file.read_text()) for file in files)]


YAML = ["&a ", "*a ", "&a [*a] ", "<<: ", "!!set ", "? ", "- ", "> ", "1. ", "\n  ", "\n- ", "\n## ", "```", "---\n"]


def test_story_files(inputs, scoped):
    samples = [write_skill("a_story", Story.read(each)) for each in stories()]
    for text in inputs(samples, changed=80, long=4, size=MAX_KILOBYTES * 1024, extra=YAML):
        with trying(text):
            faults_of(read_skill(text.encode()[: MAX_KILOBYTES * 1024])[1])


def test_story_definitions(chance, effort, tried, scoped):
    """One value is exchanged: for an awkward one, for another of the story's own, or for its own text mutated."""
    for _ in range(150 * effort):
        story = chance.choice(stories())
        places = list(awkward.places(story))
        path, there = chance.choice(places)
        options = [chance.choice(awkward.like(there)), chance.choice(places)[1]]
        if isinstance(there, str) and there:
            options += [mutated([there], chance), stretched([there], chance, chance.choice([200, 2000]))]
        value = chance.choice(options)
        tried("mutated")
        with trying((path, value)):
            definition = Story.read(awkward.with_value(story, path, value))
            faults_of(definition)
            assert read_skill(storable(write_skill("a_story", definition)).encode())[0] == "a_story"


def test_characters_that_grow_when_normalised_are_refused_at_once(api, advertiser):
    with pytest.raises(Unclear, match="too much"):
        read("花" + "ﷺ" * 999, EARLIER[0])
    assert api(advertiser).post("/ask", {"input": "花" + "ﷺ" * 999}).status_code == 413


@pytest.mark.parametrize("pattern", ["((a+)a?)+b", "((a|aa)c?)+b", ".*" * 20 + "[bc]", "a{999999999}"])
def test_a_slots_pattern_cannot_hang_its_check(pattern, scoped):
    story = Story.read(STORY | {"slots": [{"name": "code", "pattern": pattern, "default": "a" * 60 + "!"}]})
    with trying(pattern):
        faults = faults_of(story)
    assert "slots.1" in [each.place for each in faults]
