"""The vocabulary of date phrases, by the symbol that the grammar knows it as."""

import re
from typing import Any

from apps.phrases.dates.festivals import FESTIVALS
from apps.phrases.dates.parts import Length, Part, month
from apps.phrases.period import Unit

_MONTHS = (
    "january|jan february|feb march|mar april|apr may june|jun july|jul august|aug september|sept|sep october|oct "
    "november|nov december|dec"
)
_WEEKDAYS = "monday|mon tuesday|tues|tue wednesday|wed thursday|thurs|thur|thu friday|fri saturday|sat sunday|sun"
_CHINESE_WEEKDAYS = "一1 二2 三3 四4 五5 六6 日天七7"
_ORDINALS = (
    "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth fourteenth "
    "fifteenth sixteenth seventeenth eighteenth nineteenth twentieth"
)


def _numbered(names: str) -> list[tuple[int, str]]:
    return list(enumerate(names.split(), 1))


def _relative(number: int, unit: Unit = "days") -> Part:
    return Part("relative", number, unit)


# Spellings are separated by "|".
VALUES: dict[str, dict[str, Any]] = {
    "DATE": {
        "今天|今日|本日|今儿|今儿个|today": (_relative(0),),
        "昨天|昨日|昨儿|昨儿个|昨个|yesterday|yday|yest": (_relative(-1),),
        "前天|前日|前儿|前儿个": (_relative(-2),),
        "大前天": (_relative(-3),),
        "大大前天": (_relative(-4),),
        "明天|明日|明儿|tomorrow": (_relative(1),),
        "后天": (_relative(2),),
        "大后天": (_relative(3),),
        "wtd|week to date|当周": (_relative(0, "week"),),
        "mtd|month to date|当月": (_relative(0, "month"),),
        "qtd|quarter to date|当季": (_relative(0, "quarter"),),
        "ytd|year to date|今年|今年度|全年": (_relative(0, "year"),),
        "去年|去年度": (_relative(-1, "year"),),
        "前年": (_relative(-2, "year"),),
        "大前年": (_relative(-3, "year"),),
        "明年": (_relative(1, "year"),),
        "上半年|前半年|h1|1h": (Part("half", 1, cycle="year"),),
        "下半年|后半年|h2|2h": (Part("half", 2, cycle="year"),),
        "上半月|上半个月|前半月": (Part("half", 1, cycle="month"),),
        "下半月|下半个月|后半月": (Part("half", 2, cycle="month"),),
        "上旬": (Part("third", 1, cycle="month"),),
        "中旬": (Part("third", 2, cycle="month"),),
        "下旬": (Part("third", 3, cycle="month"),),
        "月初": (Part("start", cycle="month"),),
        "月底|月末": (Part("end", cycle="month"),),
        "季初|季度初": (Part("start", cycle="quarter"),),
        "年初|开年": (Part("start", cycle="year"),),
        "年底|年末": (Part("end", cycle="year"),),
        **{f"q{n}|{n}q": (Part("nth", n, "quarter", "year"),) for n in range(1, 5)},
    },
    "MONTH": {names: month(n) for n, names in _numbered(_MONTHS)} | {"元月": month(1)},
    "WEEKDAY": {
        **{names: Part("weekday", n, cycle="week") for n, names in _numbered(_WEEKDAYS)},
        **{
            "|".join(week + name for week in ("周", "星期", "礼拜") for name in names): Part("weekday", n, cycle="week")
            for n, names in _numbered(_CHINESE_WEEKDAYS)
        },
        "周末|双休日|周六日|weekend": Part("weekend", cycle="week"),
    },
    "FESTIVAL": {
        name: Part("festival", cycle="year", name=name, bare=name.isdigit() or name == "十一") for name in FESTIVALS
    },
    "SHIFT": {
        "本|这|this|current": 0,
        "上|last": -1,
        "上上": -2,
        "上上上": -3,
        "下|next|coming": 1,
        "下下": 2,
    },
    "UNIT": {
        "天|日|day|days|d": "days",
        "周|星期|礼拜|week|weeks|wk|wks": "week",
        "month|months|mo|mos|mth|mths": "month",
        "quarter|quarters|qtr": "quarter",
        "年|year|years|yr|yrs": "year",
    },
    # After a number these name a month or a quarter, unless 个 or a word such as 近 makes them a length.
    "NAMED": {"月|月份|月度": "month", "季度|季": "quarter"},
    "LENGTH": {
        "半个月|半月|half month|half a month": Length(15, "days"),
        "半年|half year|half a year": Length(6, "month"),
        "一个半月": Length(45, "days"),
        "一年半": Length(18, "month"),
        "fortnight|a fortnight": Length(2, "week"),
    },
    "ORDINAL_WORD": {name: n for n, name in _numbered(_ORDINALS)}
    | {f"twenty {name}": 20 + n for n, name in _numbered(_ORDINALS)[:9]}
    | {"thirtieth": 30, "thirty first": 31},
    "EDGE": {"初|start of|beginning of": "start", "底|末|end of": "end"},
}

CLASSES = {
    "@recent": "近|最近|过去|最新|刚过去|past|last|trailing|rolling|latest|recent|most recent|this past|these past",
    "@earlier": "前|之前|此前|前面|再前|往前|previous|prior|preceding|prev",
    "@ago": "前|之前|以前|ago|back",
    "@before": "before|prior to|preceding|leading up to",
    "@after": "后|之后|以后|after|following",
    "@within": "内|以内|之内|以来|来",
    "@few": "几|好几|些|数|十几|两三|三四|三五|四五|few|a few|several|some",
    "@couple": "couple|couple of|a couple|a couple of",
    "@hours": "小时|个小时|钟头|个钟头|hour|hours|hr|hrs|h",
    "@workdays": "工作日|个工作日|business days|working days|weekdays",
    "@full": "完整|完整的|整|自然|full|whole|complete|completed|calendar",
    "@from": "从|自|自从|由|打|from|starting|starting from|starting on|beginning",
    "@to": "到|至|一直到|直到|截至|截止|截止到|截至到|-|--|~|〜|–|—|——|to|through|thru|until|till|til|up to|up until"
    "|through to|thru to|up till|right up to|all the way to|all the way through",
    "@now": "今|现在|目前|当前|如今|now|date|present|the present|current date",
    "@onward": "以来|迄今|开始|起|onward|onwards|so far|thus far",
    "@ending": "ending|ended|ending on|ended on|up to|through|to",
    "@with_today": "含今天|包含今天|包括今天|含今日|算上今天|including today|incl today|incl. today",
    "@without_today": "不含今天|不包含今天|不包括今天|不含今日|不算今天|excluding today|not including today",
    "@during": "期间|这段时间|这期间|内|以内|之内|当天|当日|那天|那一天|这天|这一天|全天|整天"
    "|全月|整月|整个月|整周|全年|整年|为止|止|大促|inclusive",
    "@sale": "期间|这段时间|这期间|大促|促销|活动期|活动期间|促销期|大促期|档期|那段时间|那几天|那阵子"
    "|sale|sale period|period|promotion|promo|event",
    "@whole": "整个|all of|the whole of|the month of|month of",
    "@that": "那|那一|那个|当|所在|所在的|所在的那",
    "@vague": "前段时间|前一段时间|前阵子|前一阵|前一阵子|前些日子|前不久|不久前|早些时候|年货节|寒假|暑假|过年"
    "|the other day|a while ago|a while back|some time ago|prime day|easter",
}

_NOUNS = "campaign|plan|keyword|product|ad|ad group|item|row|search term|term|creative|audience|region"
_RANKS = r"most|least|best|worst|top|highest|lowest|biggest|largest|smallest|cheapest"
# What shows that a number counts or measures something: 6月3个计划, 上周一共, 2.5以上, "June 10 best keywords".
COUNTED = re.compile(
    r" ?(?:[个条款名位项种次笔单家件类组倍万千百亿元块毛折%‰]|大(?![促于概约])|天(?!猫)|成(?![交本])|以[上下]|多(?!少)"
    r"|(?<=一)(?:[共直些下起般样整]|(?:周|星期|礼拜)(?![一二三四五六日]))|"
    r"(?<=日)(?:[均度]|报(?!表)|趋势|走势|预算|限额)|(?<=天)[猫天气]"
    rf"|(?:percent|pct|[kwmx]|times|dollars|usd|yuan|rmb|days?|weeks?|months?|or (?:more|less)|(?:{_NOUNS})s)(?![a-z]))"
)
# What shows that an ordinal is a place in a list: "the 2nd campaign", "the 3rd highest".
RANKED = re.compile(rf"[ -](?:{_NOUNS}|{_RANKS}|one|place|result|position|last(?! (?:month|year)))(?![a-z])")

# A word is not read as part of a date before these.
NOT_BEFORE = {
    word: re.compile(pattern)
    for word, pattern in {
        "may": r" (?:i|we|you|be|have|not|also|need|want|as well)(?![a-z])",
        "march": r" (?:on|ahead|forward)(?![a-z])",
        "日": "均",
        "号": " ?(?:计划|单元|商品|宝贝|链接|店|创意|账户)",
        "内": "[容衣裤部]",
        "起": "[来量]",
        "来": "[源自看说的]",
        "底": "[部下]",
        "末": "[尾位]",
        "初": "[步始级一二三四五六七八九十]",
        "今": "[天日年儿]",
        "date": " range",
    }.items()
}
