"""The words with which anything can be asked.

They stay searchable, and count in the ranking. But among a few dozen documents even 怎么办 is rare, and a passage that
shares only such words with a question does not answer it.
"""

import re

from apps.core.text import fold
from apps.search.terms import terms_of

ENGLISH = (
    "a an the i me my we us our you your it its this that these those there is are am was were be been do does did "
    "have has had can could will would should may might must how what when where which who why to of in on at for "
    "from by with about as and or if so not no please tell get need want much many any some s t"
)
CHINESE = (
    "怎么办|怎么样|怎么做|怎么|怎样|如何|为什么|为啥|什么|多少|多久|哪里|哪些|哪个|哪|请问|是不是|能不能|可不可以|有没有|可以|应该|"
    "一般|一下|告诉|帮我|我们|[我你您他她它的了吗呢吧啊呀是谁啥咋该要有在]"
)
ASKING = re.compile(rf"\b(?:{ENGLISH.replace(' ', '|')})\b|{CHINESE}")


def subject_terms(question: str) -> set[str]:
    """The terms that say what a question is about."""
    return set(terms_of(ASKING.sub(" , ", fold(question))))
