"""The phrases of a request for keywords, as patterns over normalised text."""

import re

from apps.advisor.asking import Cues


def either(chinese: str, english: str) -> re.Pattern[str]:
    return re.compile(rf"{chinese}|(?<![a-z])(?:{english})(?![a-z])")


NOUN = r"(?:关键[词字]|搜索词|长尾词|投放词|词语|词)"
NOUNS = r"key ?word lists?|key ?words?|search (?:terms?|quer(?:y|ies))|terms|words|kws?|negatives"
SOME = r"(?:一[下些批]|几个|[些点下个])?"
PICK = r"(?:推荐|建议|挑选|拓展|扩展|挖掘|生成|提取|[选挑拓扩配找想出挖])"

SPEAKS_OF_WORDS = either("词|关键字", NOUNS)
# How it is done, or what was done: questions for the knowledge base and the reports.
ELSEWHERE = either(
    r"什么是|啥是|什么叫|是什么|是啥|意思|有(?:啥|什么|何)(?:用|作用|好处|坏处|影响)|为什么|为啥|区别|在哪|多少"
    r"|^(?:请问)?(?:怎么|怎样|如何)(?!.*我的)"
    r"|(?:^(?:否定)?(?:关键)?词|[选拓否]词|否定词?)[该要]?(?:怎么|怎样|如何)|价了|加了|[定除]了",
    r"what (?:is|are) (?:an? )?(?:negative|key)\w*(?: keywords?)?(?= ?\??$)|what is|what does"
    r"|why|did|mean|how (?:many|much)|how (?:do|does|to|can)(?!.* my )",
)

CUES: Cues = {
    "bids": either(
        r"(?:调整|优化|[调改])一?下?(?:出价|价格?)|调价|出价(?=的?(?:建议|推荐|[该要应怎如]))|(?:建议|推荐)出价",
        r"(?:adjust|change|tune|optimi[sz]e)(?= .*bids?)|bid(?= (?:suggestions?|recommendations?|changes|adjustments))",
    ),
    "raising": either(
        r"(?:提高|调高|上调|增加|抬高)一?[下点]?(?:出价|价格?)|出价(?:提高|调高)|[加提抬]一?[点下]?价|加大投入|加投"
        r"|出价(?:太|过|偏)低了?",
        r"under-?bid(?:ding)?|bid(?:ding)? (?:up|more|higher|too (?:little|low))"
        r"|(?:raise|increase)(?: (?:the |my )?bids?)?|higher bids?",
    ),
    "lowering": either(
        r"(?:降低|调低|下调|压低)一?[下点]?(?:出价|价格?)|出价(?:降低|调低)|[降压减]一?[点下]?价|出价(?:太|过|偏)高了?",
        r"over-?(?:bid|pay)(?:d?ing)?|bid(?:ding)? (?:down|less|lower|too (?:much|high))"
        r"|(?:lower|reduce|decrease|cut)(?: (?:the |my )?bids?)?|(?<=or )down",
    ),
    "excluding": either(
        r"(?:添?加|设置?)(?:[为到入]|哪些|什么)?否定?|否定掉?|否掉|否(?=词)|(?<=[该要以])否|排除掉?|屏蔽掉?|剔除"
        r"|删[除掉]|暂停|停掉|砍掉",
        r"negatives?|negate|exclude|excluding|exclusions?|block(?:ing)?|paus(?:e|ing)|remov(?:e|ing)|get rid of"
        r"|stop bidding on",
    ),
    "picking": either(rf"(?:挑选|拓展|扩展|挖掘|[选挑拓扩挖]){SOME}(?=新?{NOUN})", r"research|brainstorm"),
    "adding": either(
        r"添加|新增|增加|补充|加入|加上|[加补买][点些]?|(?<=[该以合得要])(?:投放?|用|选)|新(?=的?(?:关键)?词)",
        r"add|adding|added|new|additions|bid on|target|buy|use|try|missing",
    ),
    "advising": either(
        rf"推荐|建议|优化|调整|清理|梳理|精简|生成|提取|诊断|[配找想出]{SOME}(?=(?:新|否定?)?{NOUN})",
        r"suggest(?:ed|ions?)?|recommend(?:ed|ations?)?|ideas?|advice|optimi[sz](?:e|ation)|generate|propose|pick"
        r"|choose"
        r"|(?:clean|tidy)(?: up)?|prune|come up with|opportunities|(?:mine|comb|scan)(?= .*search terms)",
    ),
    "should": either(
        r"应该|应当|需不需要|要不要|该不该|需要|可以|还能|值得|适合|[该要]|给我|怎么|怎样|如何",
        r"should|could|ought|needs?|deserves?|worth|to|give me|find|how",
    ),
    "words": either(NOUN, NOUNS),
    "asking": either(r"哪些|哪个|哪几个|什么|啥|有没有", r"which|what|any"),
    "everything": either(r"全部|所有|都看", r"everything|all"),
    "aside": either(
        r"这个(?:商品|产品|宝贝)?(?:标题|商品|产品|宝贝)|(?:下面|以下|这句话?)的?|(?:商品|产品|宝贝)?标题|根据|针对"
        r"|基于|一些|几个|一批"
        r"|比较好|好的|合适的?|或者?|还是|以及|[给为帮做]我?|出价|只看|只要|看看|/|在?(?:浪费|白[烧花])了?(?:钱|预算)",
        r"(?:this|the|my) (?:product |listing )?(?:title|listing|product)|title|based on"
        r"|wast(?:e|ing) (?:my )?(?:money|budget)"
        r"|some|good|more|bids?|be|as|ones|or|on|can|do|you|i|we|have|for|from|ppc",
    ),
}


def places(*patterns: str) -> tuple[re.Pattern[str], ...]:
    return tuple(re.compile(pattern, re.DOTALL | re.IGNORECASE) for pattern in patterns)


# Where a title stands in the text as typed: between quotes or after a colon, or else among the words of the request.
MARKED_TITLES = places(
    r"[「『《“\"](?P<title>[^」』》”\"]+)[」』》”\"]",
    r"^[^:：\n]*(?:[词詞字]|keywords?|negatives)[^:：\n]*[:：\n]\s*(?P<title>.+)",
)
TITLES = places(
    r"^(?:(?:商品|产品|宝贝)?标题[是为:：]+)?(?P<title>.+)[,，.。;；\n]\s*(?=[^,，.。;；\n]*(?:词|keywords?))",
    rf"(?:^|[请我你能下])(?:给|为|帮|针对|根据|基于)(?!我(?![的家们]))(?P<title>.+?)(?={PICK}{SOME}(?:新|否定?)?{NOUN})",
    rf"^(?P<title>.+?)(?=(?:应该|[该要]|可以|适合)(?:投放?|[买用加选]|否定|添加)(?:什么|哪些|啥){NOUN})",
    rf"(?:推荐|生成|[找想]){SOME}(?:适合|关于)?(?P<title>.+?)(?=(?:相关)?的?(?:否定)?{NOUN}[吧呗?？。]?$)",
    rf"^(?P<title>.+?)(?=的?{NOUN}(?:推荐|建议)|{PICK}{SOME}{NOUN})",
    r"(?:key ?words?|negatives)\b.*?\b(?:for|about|from|to (?:sell|promote|advertise))\s+(?P<title>.+)",
    rf"^\S*{NOUN}(?:推荐|建议)?\s+(?P<title>.+)",
)
# News of a product is no part of its title.
LEAD_IN = re.compile(
    r"^(?:(?:我们?|店里)?(?:刚|最近)?(?:新上|上新|上架|新到|推出)了(?:一?[款个批件])?"
    r"|(?:i|we)(?:'ve| have)? (?:just )?(?:launched|listed|added) (?:an? )?(?:new )?)",
    re.IGNORECASE,
)
# A title holds no second request, and a plan that the account lacks is no product.
NO_TITLE = either(r"另外|顺便|多少|[?？].|(?:计划|单元)$", r"and also|how much|campaigns?$|^(?:the )?campaign|ad group")
FOLLOWS = either(
    r"^(?:那|只|换|改|再|看)|呢|价|否定|排除|添加|全部", r"only|just|about|instead|and|bid|negatives?|exclude|add|all"
)
