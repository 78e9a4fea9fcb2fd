from django_scopes import scope

from apps.evaluation.cases.frozen import freeze
from apps.evaluation.labels.actions import label_case
from apps.evaluation.labels.judgement import Judgement
from apps.evaluation.reviews.actions import ask_review
from tests.evaluation.cases.making import make_case, make_turn

GOOD, BAD = {"verdict": "good"}, {"verdict": "bad", "category": "quality"}
QUESTIONS = ["发票多久能开出来", "怎么给账户充值", "创意审核要几天", "可以退款吗", "什么是质量得分", "如何修改登录密码"]


def case_of(asker, *said, **options):
    with scope(organisation=asker.organisation):
        return make_case(asker, *said, **options)


def give(member, case, **said):
    with scope(organisation=member.organisation):
        return label_case(member, case, Judgement(**said))


def review_of(asker, *answers, subject="test", **options):
    with scope(organisation=asker.organisation):
        turns = [make_turn(asker, QUESTIONS[0], each) for each in answers]
        return ask_review(subject, turns[0], QUESTIONS[0], *map(freeze, turns), **options)
