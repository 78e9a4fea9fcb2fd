"""How people ask why, and what to do. The patterns run in order over normalised text, each on what the last left."""

import re
from collections.abc import Callable
from functools import lru_cache

from apps.ads.vocabulary import Metric
from apps.advisor.advice.signs import may_want
from apps.advisor.asking import Cues

HOW = r"(?:怎么样?|如何|怎样|咋)(?:做|弄|搞|办)?(?:才能|才可以|才|能|可以|去)?(?:进一步|快速|有效)?"
RAISE = r"提高|提升|增加|拉高|拉升|改善|改进|优化|调整|调优|挽救|抢救|补救|救"
CUT = r"降低|减少|压低|控制|节省|节约"
NOT_YET = r"(?![了的得])"
WE = r"(?:i|we)"
BETTER = (
    r"(?:improve|optimi[sz]e|increase|raise|boost|grow|lift|fix|maximi[sz]e|scale(?: up)?|turn around|get (?:more"
    r"|better"
    r"|a better|a higher|higher)|reduce|lower|cut|decrease|bring down|minimi[sz]e|save|do better)"
)
ROWS = r"(?:campaigns?|plans?|products?|keywords?)"
MOVE = r"(?:move|shift|(?:re)?allocate|split|(?:re)?distribute|(?:re)?balance|adjust|put|spend|change|set)"
MONEY = r"(?:(?:my|our|the|more) )?(?:daily |ad )?(?:budgets?|money|bids)(?: and bids)?"
NONE = r"(?:没有?|无|不|零|0|拿不到|获取不到|得不到)(?:什么|啥|任何|一点|一个)?"
SCALE = r"(?:scale(?: up| back| down)?|cut(?: back)?|pause|kill|invest (?:more )?in)"
RESIZE = r"(?:应该|该|要|可以|值得|需要)(?:[加减砍降](?:点|少)?(?:预算|钱)|[放缩]量)"
A_MOVE = (
    r"(?:drop|dip|fall|decline|decrease|slump|slide|rise|increase|spike|jump|surge|uplift|lift|growth|change|swing)"
)
# It stands just after a word for a change.
MOVED = "|".join(
    f"(?<={word} )" for word in ["dip", "drop", "fall", "decline", "rise", "spike", "jump", "increase", "change"]
)
CHANCE = (
    r"(?:just |only )?(?:(?:normal|random|usual) (?:fluctuations?|variation|variance|noise)|noise|random|chance|a fluke"
    r"|a blip|normal|real|significant|a (?:real )?(?:problem|concern|trend)|(?:some|any)thing to worry about|worrying)"
)
VERY = r"(?:[这那]么|太|很|好|挺|特别|非常|有点儿?|比较|越来越)"
ARE_NOT = r"(?:(?:is|are|was|were|do|does|did|has|have)(?:n't|nt)|won't|not|no longer|stop(?:ped|s)?)"

PATTERNS = {
    # It asks about advertising at large, which is the knowledge base's to answer.
    "general": (
        r"一般|通常|常见|原理|哪些因素"
        r"|\b(?:usually|typically|generally|in general|common|what (?:causes|can cause))\b"
    ),
    # That nothing was changed, or that the asker is at a loss.
    "remark": (
        r"(?:我们?)?(?:啥|什么)[也都]没有?[改动调变做]过?"
        r"|(?:[也都并又])?没有?[改动调]过?(?:任何|什么|啥)?(?:设置|东西|出价|预算)"
        r"|[搞想看弄]不[懂通清]楚?|不(?:太)?(?:明白|理解|知道|清楚)|没搞懂"
        r"|\b(?:(?:did|have|has)(?:n'?t| not) (?:touch|chang|edit|do)\w* (?:anything|a thing)|(?:chang|touch)ed nothing"
        r"|nothing (?:has |was )?changed"
        r"|(?:(?:can|could|do)(?:n?'?t| ?not) |trying to )?(?:work out|figure out|understand)"
        r"|(?:(?:can|do)(?:n?'?t| ?not) (?:see|tell|know|get)|no (?:idea|clue)|not sure|any idea)(?= wh[ya]))\b"
    ),
    "advise": "|".join(
        [
            # Whether to keep, grow or stop something.
            r"还?(?:有救|有没有救|能救|救得(?:回来|了|活))"
            r"|还?(?:值得|值不值得|要不要|该不该|有没有必要|有必要)(?:继续|接着|再)?(?:[投开跑留][放着]?(?:下去)?"
            r"|[关停砍][掉了]|暂停)"
            r"(?![词产])(?:还是(?:继续|先)?[投开跑留关停][放着掉了]?)?",
            rf"\b(?:worth (?:keeping|running|scaling|continuing|pausing)(?: with)?"
            rf"|should {WE} (?:keep(?: running)?|stop"
            r"|turn off|switch off))\b",
            # Whether bids or budgets need a change.
            r"(?:预算|出价)(?:需不需要|要不要|该不该|需要|应该|[该要])(?:调整?|改|动)(?:一?下)?",
            rf"\b{MONEY} needs? (?:adjusting|changing|tweaking|work|(?:to be )?(?:adjusted|changed))\b"
            rf"|\b(?:should {WE}|do {WE} need to) (?:adjust|change|tweak) {MONEY}\b",
            # What comes first.
            r"\b(?:(?:top|first|main) )?(?:(?:\d|one|two|three|four|five) )?(?:things?|actions?|changes?|moves?)"
            rf" (?:that )?{WE} (?:should|can|could|need to) (?:do|make|take|try|fix)\b"
            rf"|\b(?:where (?:do|should) {WE}|where to) (?:start|begin)\b"
            rf"|\bwhat should {WE} (?:focus on|prioriti[sz]e|work on|tackle)(?: first)?\b",
            rf"(?:预算|出价|钱)(?:[和与、](?:预算|出价))?(?:应该|该|要)?{HOW}(?:重新)?(?:分配?|调整?|挪|安排|优化"
            rf"|花){NOT_YET}(?:比较|更|最)?(?:好|合理|合适)?",
            rf"(?:应该|该|要)?(?:{HOW}|帮我)(?:重新)?(?:分配|调整?|挪|安排|优化)(?:一下|下)?(?:预算"
            r"|出价)(?:[和与、](?:预算|出价))?",
            rf"哪些?个?计划{RESIZE}(?:[, ]*哪些?个?(?:计划)?(?:{RESIZE}|(?:应该|该|要)[加减砍降停]))?"
            r"|(?:应该|该)给哪些?个?计划[加减]预算",
            rf"\bwhich (?:campaigns?|plans?) (?:should {WE}|to) {SCALE}"
            rf"(?:,? (?:and|or) (?:which (?:ones )?(?:should {WE} |to )?)?{SCALE})?\b",
            r"(?:预算|出价)(?:分配|调整|优化)?的?(?:建议|方案)",
            r"(?:预算|钱)(?:应该|该|要)[往给向]哪(?:[些几]?个?计划|[里儿])?上?(?:挪|加|投|放|倾斜)",
            rf"(?:要不要|该不该|能不能|值不值得)(?:[加减砍](?:点|少)?(?:预算|钱)|[放缩]量)|{HOW}[压降拉提](?:下来|下去|上去|回来)(?!了)",
            rf"\bshould {WE} (?:{SCALE}|(?:raise|increase|lower|reduce) (?:the |my |our )?budgets?)\b",
            r"\bwhat would you (?:do|change)(?: (?:about|with))?\b|\b(?:quick wins?|low.hanging fruit)\b",
            rf"\b(?:(?:\d|two|three|four|five|some|a few) )?(?:things|steps|ways|actions)"
            rf"(?: (?:to|{WE} (?:can|could|should)) (?:do|take|try))? to (?:{BETTER}|bring|get|make)\b",
            rf"(?:应该|该|要)?(?:{HOW}|有(?:什么|啥|没有)(?:办法|方法|招)(?:能|可以)?)(?:{RAISE}|{CUT}|调|降本|省钱"
            rf"|省|降){NOT_YET}",
            rf"{HOW}(?=[把让使]|多[出卖来赚]|少花|花更?少)|{HOW}[做达提]到 ?[\d.]+(?:以上)?"
            r"|(?:哪里|哪儿)在?浪费了?钱?|有(?:什么|啥|没有)好?(?:办法|方法|招)(?:没有?(?=\W*$))?"
            r"|(?:提|做|拉|搞|弄)(?:上去|上来|起来)(?=[?吗呢啊]|$)",
            rf"(?:有什么|有啥|有没有|有哪些|给点|给些|提点|提些|给个)?(?:{RAISE})?的?(?:建议|意见)"
            rf"|(?:{RAISE})(?:方案|空间|方向)",
            rf"(?:哪里|哪儿|哪些地方|什么地方)(?:还)?(?:可以|需要|能|该)(?:{RAISE})"
            rf"|有(?:什么|啥)(?:可以|需要|能)(?:{RAISE})的(?:地方)?",
            r"(?:应该|该)?(?:怎么办|咋办|怎么破|咋整|(?:怎么|咋)弄(?=\W*$))"
            r"|(?:接下来|下一步)?(?:应该|该)(?:怎么做|做什么|做点什么)"
            rf"|优化{NOT_YET}",
            rf"(?<=[想要我])(?:{RAISE}|{CUT}){NOT_YET}",
            rf"\b(?:how|where) (?:(?:can|could|do|should|would) {WE}|to)(?: best)? {MOVE} {MONEY}\b",
            rf"\bwhich {ROWS} (?:should get|deserves?|needs?) (?:more|less) (?:budget|money)\b",
            rf"\b(?:re(?:allocate|balance|distribute)|optimi[sz]e) {MONEY}\b"
            r"|\b(?:budget|bid) (?:advice|suggestions?|recommendations?)\b",
            rf"\b(?:(?:how|what|where) (?:can|could|do|should|would|might) {WE}(?: do to| change to)?|how to"
            r"|help (?:me|us)(?: to)?"
            rf"|(?:best )?ways? to|{WE} (?:want|need) to|^can {WE}) {BETTER}\b",
            rf"\b(?:what (?:can|should|do) {WE} (?:do|change)(?: next| now| about)?|what next|next steps"
            r"|optimi[sz](?:e|ation))\b",
            rf"\b(?:any )?(?:advice|suggestions?|recommendations?|tips|ideas)"
            rf"(?: (?:to|on how to) (?:{BETTER}|make|get)| (?:on|for) improving)?\b",
            rf"\bwhat (?:do|would) you (?:suggest|recommend|advise)\b|\bhow (?:can|do) {WE} (?:make|get|bring)\b"
            rf"|\bhow (?:can|do) {WE}(?= (?:spend|pay) less| sell more)"
            rf"|\bwhere (?:am i|are we) wasting (?:money|budget|spend)\b|^{BETTER}(?= (?:my|our)\b)",
        ]
    ),
    "unshown": "|".join(
        [
            rf"{NONE}(?:展现|曝光|展示|流量)量?(?![率成])"
            r"|(?:展现|曝光|展示|流量)量?(?:一直|都|突然|怎么)?(?:[为是]|变成)?(?:0(?![\d.])|零|没了|没有了|归零)",
            r"不(?:跑量|起量|出量|跑了|投了)|跑不(?:动|出去|出量|起来|出来)|没有?量|起不来量|停投|断流|没在[投跑]"
            r"|看不到我?的?广告",
            r"\b(?:no|zero|0) (?:impressions?|traffic|views|delivery|exposure)\b"
            r"|\bimpressions (?:at |to )?(?:zero|0)\b|\b(?:go(?:ne)?|went) (?:dark|silent|quiet)\b",
            rf"\b{ARE_NOT} (?:show(?:ing|n)?(?: up)?|being (?:shown|served)|serv(?:e|ing)|deliver(?:ing)?|running"
            r"|(?:get(?:ting)?|ha(?:ve|ving)|receiv(?:e|ing)) (?:any )?(?:impressions|traffic|views))\b",
        ]
    ),
    "unspent": (
        rf"(?:一分钱?[都也]|预算|钱)?(?:怎么|为什么)?[花烧]不(?:出去|动|掉|完)|{NONE}(?:消耗|花费|花钱)"
        rf"|\b{ARE_NOT} spending(?: (?:its|their|the|my|any) (?:budget|money))?\b|\b(?:no|zero) spend\b"
    ),
    "unclicked": rf"{NONE}人?点击量?(?![率成单])|\b(?:no|zero|{ARE_NOT} getting(?: any)?) clicks\b",
    "unsold": (
        rf"{NONE}(?:成交|转化|订单|出单|单)(?![率价金成额])|卖不(?:动|出去)"
        rf"|\b(?:no|zero|{ARE_NOT} getting(?: any)?) (?:orders|sales|conversions)\b"
        rf"|\b{ARE_NOT} (?:converting|selling)\b"
    ),
    "because": (
        r"是不?是?(?:因为|由于)|是?受到?了?(?:什么|啥|哪些)(?:因素)?的?影响|[跟和与](?:什么|啥)有关系?"
        r"|\b(?:because of|due to|caused by)\b|\bwhere(?: is|'s| are| did| does)(?= .{1,60} com(?:e|ing) from)"
    ),
    "checkup": "|".join(
        [
            r"诊断|体检|把把?脉|(?:哪里|哪儿|哪)?出了?(?:什么|啥)?(?:问题|状况|毛病)|问题(?:出)?在哪[里儿]?"
            r"|有(?:什么|啥)(?:问题|毛病)|(?<!是)(?:怎么|咋)了|哪里不对",
            r"\b(?:diagnos(?:e|is|tics?)|troubleshoot|health ?check|check-?up|what(?: is|'s|s| went| has gone"
            r"| is going) wrong"
            r"|what(?: has|'s)? happen(?:ed|ing) (?:to|with)"
            r"|what(?: is|'s|s) (?:going on|up|the matter|the problem) with)\b",
        ]
    ),
    "why": "|".join(
        [
            r"为(?:什么|啥子?|何|毛|嘛)会?"
            r"|(?:是|有)?(?:什么|啥|哪些)?(?:原因|缘故)(?:是什么|是啥|有哪些|在哪[里儿]?|何在)?(?:导致|造成"
            r"|引起)?了?",
            r"(?:怎么|咋)(?:回事|搞的)|怎么会|(?:什么|啥)情况(?=.*[降跌涨掉少])|归因分析|解释"
            r"|(?<=[了走滑降跌涨掉低高])[, ]?是?(?:什么|啥)情况",
            r"(?:(?<=[好很么]多)|(?<=不少|厉害|一半))[, ]?是?(?:什么|啥)情况",
            r"是?(?:哪些?个?(?:计划|商品|关键词)|谁)在?(?:[拖害搞闹]的|拖了?后腿|的[锅错]|的问题)|怪谁"
            r"|[差输少]在了?哪[里儿]?",
            # To analyse a change is to explain it, unless rows or amounts are asked for.
            r"(?:分析|研究|拆解)一?下?(?=[^哪最多各每]*(?:下[滑降跌]|上[涨升]|[暴大][涨跌]|变[差少低贵高])了?\W*$)",
            r"\b(?:(?:walk|talk|take) (?:me|us) through|analy[sz]e|dig into|unpack|account for|attribute)"
            rf"(?= (?:the|this|that|our|my) (?:\w+ ){{0,2}}{A_MOVE}\b)",
            r"\b(?:break down |what (?:are|were) )?the (?:main |key )?drivers?\b|\bwhat gives\b",
            r"是?哪[里儿]?的(?:问题|毛病)",
            r"\b(?:statistically significant|(?:just|only) (?:noise|a fluke|a blip))(?=\W*$)",
            # Whether a change is real is the first thing that a diagnosis says.
            r"(?<=[了降跌涨滑大动])[, ]?(?:这?(?:是不是|是|算|属于)(?:正常的?|偶然的?|随机)(?:波动|现象)?|正常(?=吗)"
            r"|要紧(?=吗)|需?要担心(?=吗))"
            r"(?:[, ]?还是真?的?[有出]了?问题了?)?",
            rf"(?:{MOVED}){CHANCE}(?: or {CHANCE})?(?=\W*$)",
            r"是?(?:哪些?个?(?:计划|商品|关键词|因素)|什么|谁)(?:导致|造成|引起|拖累|拉低|拉高|带动)了?",
            r"\b(?:why|how come|(?:root |main )?(?:reasons?|causes?)(?: behind| for)?|explain|explanation"
            r"|investigate|look into)\b",
            rf"\b(?:what|which {ROWS})(?: is|'s|s| has| are| was)? (?:caus(?:ed|ing)|behind|explains|led to"
            r"|hurt(?:ing)?|dragg(?:ed|ing)|to blame for|responsible for)\b",
            r"\bwhat(?: is|'s|s)? (?:drove|driving|made|pushed)\b"
            rf"(?=.*\b(?:up|down|{A_MOVE})\b| (?:that|this|it)\W*$)",
        ]
    ),
    # These ask why only in surprise at something: ROI怎么降了, but not ROI怎么变化的.
    "how": (
        r"(?:怎么|咋)(?![样么办算看查])|是?(?:什么|啥)问题"
        r"|\bwhat(?: has|'s|s| is)? (?:happen(?:ed|ing)(?! (?:is|was)\b)|going on|changed(?=\W*$))\b"
    ),
    "fall": (
        r"上不去|起不来|掉下去|往下[走掉滑跌]|走下坡路?|(?:降|跌|掉|少)(?=[得的](?:这么|那么)?(?:厉害|多|狠|快))"
        r"|\b(?:drops|worse off|slid(?:e|ing)?|off a cliff)\b"
    ),
    "rise": (
        rf"暴增|激增|猛增|飙高|居高不下|降不下来|飙了|爆了|往上[走涨窜]|(?<=[花烧][得的]){VERY}[快多猛]"
        r"|(?<=[花烧]了)[这那]么多钱?|\b(?:skyrocket(?:ed|ing)?|through the roof|extra|additional)\b"
    ),
    # A campaign that is said to be switched on is one that the asker has in mind.
    "live": (
        r"(?:明明)?(?:开着|开启了|在投放?中?|状态正常)的?(?=[, ]?(?:但|却|可|就是|怎么|为))"
        r"|\b(?:active|enabled|live)(?= but\b)"
    ),
    "worsen": (
        r"(?:没有?达到?|不到|低于)目标|不达标"
        r"|\b(?:(?:below|under|missing) (?:my |our |the )?(?:target|goal)|not (?:performing|doing"
        r"|working)(?: well)?)\b"
        r"|不(?:太|怎么|是很|够|大)?(?:好|理想|行)了?|不佳"
        r"|变糟|拉胯|(?<=[这那]么)[差烂]|(?<=越来越)差"
        r"|\b(?:terrible|awful|soft|weak|sluggish|suffer(?:ed|ing)?|struggling)\b"
    ),
    "change": r"波动(?:这么|那么|很|太)?大?|差了?(?:[这那]么|很|好)多|异常|不稳定|忽高忽低|\bfluctuat\w+\b",
    "quality": r"生意|\b(?:(?:more )?profitable|wasted(?: spend| money)?)\b",
    # Words of degree and complaint, which change nothing here.
    "harmless": "|".join(
        [
            r"\bor (?:just )?(?:leave|keep|pause|kill|cut|stop) it(?: alone| as it is| running)?(?=\W*$)",
            r"(?<=也)分析|这阵子|这段时间|近来"
            r"|\b(?:(?:in|over|for) )?(?:the|these) (?:last|past) (?:few|couple(?: of)?) days\b",
            r"特别|非常|(?<=[高低多少涨降跌掉贵差])(?:不少|[好很许]多|一大?截)|\bcom(?:e|ing) from\b",
            r"钱?没少[花烧]钱?|\b(?:looks?|looking|seems?|creep(?:s|ing)?|crept|(?:campaigns and )?factors)\b",
            r"花更?少的?钱|(?<![花烧少的])钱(?=\|*[花烧])|(?<=[降跌掉涨])[这那]么(?:多|厉害|狠|快)"
            r"|[拉提救调]一[拉提救调]|(?<=多)[出来](?:点|些|几)(?=单)|越来越|突然间?|忽然|一下子|持续|不断|明显"
            r"|大幅度?|严重|急剧|反而"
            r"|这几天|这两天|最近(?![\d一二两三四五六七八九十半几 ])|导致|造成"
            r"|[这那]么(?:多|厉害|狠|快)(?<=[了得的]...)"
            r"|(?<=[了得的])(?:[这那]么|很|好|太)?(?:多|厉害|狠|快|不少)(?!少)|一半|变得|会",
            r"\b(?:sudden(?:ly)?|sharp(?:ly)?|significant(?:ly)?|steadily|dramatically|so much|a lot|too|keeps?|kept"
            r"|getting|become|became"
            r"|(?:way|far)(?= (?:fewer|less|more|lower|higher|worse|up|down|too)\b)"
            r"|big|huge|these days|any ?more|this (?=(?:low|high|bad|much)\b)|any|further|by half)\b",
        ]
    ),
    "amount": r"多少|\b(?:how (?:much|many)|what (?:is|was|are|were)|show|list)\b",
}
CUES: Cues = {kind: re.compile(pattern) for kind, pattern in PATTERNS.items()}

SILENCES = {"unshown": Metric.IMPRESSIONS, "unspent": Metric.SPEND, "unclicked": Metric.CLICKS}
ASKING = ("advise", "checkup", "why", "how", "because", *SILENCES)
# "Why aren't my ads showing?" has its subject between the two words of the cue.
INVERTED = re.compile(
    r"\b(is|are|was|were|do|does|did|has|have|wo)n'?t (.{1,80}?) (?=(?:show|serv|deliver|run|get|spend|being|convert"
    r"|sell))"
)
# 没上周好 is 比上周差.
NOT_AS = re.compile(r"(?:没有?|不如)([^,没不]{1,6}?[周月天年日号拜])(?:那么)?([好高多])")
OPPOSITES = {"好": "更差", "高": "低", "多": "少"}
# Each of these holds both a metric and its direction.
FUSED: dict[re.Pattern[str], str | Callable[[re.Match[str]], str]] = {
    re.compile(r"\bover-?spen[dt](?:ing)?\b"): "spend more",
    re.compile(
        r"\b(?:pay(?:ing)?|paid) (?:(?:so|much|a lot|way|far) )*(more|less)"
        r" (?:per|a|for each) (click|order|conversion)\b"
    ): r"cost per \2 \1",
    re.compile(
        r"\b(?:burn|go|run|blow|eat|spend|us)\w* (?:through |up )?(?:(?:my|our|the) )?(?:budget|money|cash)"
        r" (?:(?:so|much|too|way|a lot) )*(?:fast|quick)\w*(?: than (?:usual|normal|before))?"
    ): "spend more",
    # These are levels, though they could be dates.
    re.compile(r"\b(?:went|gone|moved|changed) from (\d+\.\d+) to (\d+\.\d+)\b"): lambda found: (
        "rose" if float(found[2]) > float(found[1]) else "fell"
    ),
    # 一个点击都没有 is 没有点击.
    re.compile(
        r"(?:是不是停了[, ]*)?一[个点次分笔]?儿?(点击|展现|曝光|流量|消耗|花费|订单|成交)量?[都也]没有?"
    ): r"没有\1",
}
SURPRISE = re.compile(r"[了还又在不没]|[这那]么|越来越|一直|老是|\bwhat")
# 花不出去 complains, where 没有花费 may only ask for a figure.
COMPLAINT = re.compile(r"[花烧跑]不|起不来|dark|silent|quiet")
# 计划突然没消耗了 tells what befell one, and asks for no list.
BEFELL = re.compile(r"^[^哪]*(?:突然|忽然|了\W*$)(?!.*[的哪])|^(?!.*\b(?:which|with|that)\b).*\bsuddenly\b")
OWN = re.compile(r"我|咱|账[户号]|店|\b(?:my|our|i|we|account)\b")


@lru_cache(maxsize=64)
def may_ask(text: str) -> bool:
    """Three agents ask this of every request."""
    return any(CUES[kind].search(text) for kind in ASKING) or may_want(text)


def in_order(text: str) -> str:
    for pattern, plain in FUSED.items():
        text = pattern.sub(plain, text)
    text = NOT_AS.sub(lambda found: f"比{found[1]}{OPPOSITES[found[2]]}", text)
    return INVERTED.sub(r"\2 not ", text)
