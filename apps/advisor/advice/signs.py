"""Words that each give one piece of evidence about a question, wherever they stand. None decides anything alone."""

import re

from apps.advisor.keywords.cues import either

# It asks for a cause.
CAUSE = either(
    r"为(?:什么|啥|何)|原因|因素|缘故|缘由|根[源因]|症结|元凶|罪魁祸首|[搞想看弄]不[懂通明]|纳闷|奇怪|[咋么]回事"
    r"|什么鬼|闹哪样"
    r"|[哪啥么][^,]{0,6}(?:问题|毛病|岔子|环节|拖|导致|造成|引起|影响的)|问题[^,]{0,3}哪|发生了?(?:什么|啥)",
    r"why|how come|reasons?|caus(?:e[sd]?|ing)|behind|drivers?|driving|drove|blame|culprits?|responsible|factors?"
    r"|explain\w*|explanation|accounts? for|happen\w*\b(?! (?:is|was)\b)|going on"
    r"|(?:gone|went|going) wrong|what gives|what broke"
    r"|what(?:'?s| is) (?:up|wrong|with|the (?:deal|story|matter|problem|issue))|what(?: has|'s)? changed|bottom of"
    r"|shed\w* (?:\w+ )?light|stumped|mystery|at a loss|(?:no|any) clue|source of|theor(?:y|ies)|(?:want|need) answers"
    r"|how (?:did|have|has) .{1,40} so (?:much|many|high|low|little|few|bad)"
    r"|(?:what|which \w+)(?:'?s| is| has| are)? (?:kill|hurt|eat|tank|push|pull|drag|trigger|made|making)\w*",
)
# It wonders, which asks for a cause only after a movement has been told.
WONDER = either(
    r"(?:怎么|咋)(?![样么办算看查]|变化|走)|(?:什么|啥)(?:情况|状况)|正不?正?常[吗么不]|正不正常|要紧|担心"
    r"|有问题[吗么]|分析|拆解|排查|复盘|捋|[说讲]{2}"
    r"|(?<=[,.])[^,.]{0,6}(?:怎么看|[看瞧查瞅](?:[看瞧查瞅]|一?下))(?=[吧呗呢啊?.! ]*$)",
    r"understand|make sense|(?:figure|work|find) out|(?:dig|look)\w* into|(?:walk|talk|take) (?:me|us) through|unpack"
    r"|analy[sz]e|normal|worr(?:y|ied|ying)|concern(?:ed|ing)?|puzzl\w+|baffl\w+|confus\w+|thoughts"
    r"|you (?:think|make of)"
    r"|(?:a look|help|any (?:idea|clue)s?|check)(?=\W*$)",
)
# A movement, and then a clause that asks something.
ASKS_AFTER = re.compile(
    r"(?:[降跌掉涨滑差贵]|[少低高]了|\b(?:down|up|drop\w*|dip\w*|f[ae]ll\w*|declin\w+|spik\w+|jump\w*|worse|low"
    r"|high)\b)"
    r"[^,.?!]{0,40}[,.?!][^,.?!]{0,20}(?:什么|啥|怎么(?!样)|咋(?!样)|\b(?:what|how(?! much| many| about))\b)"
)
# It offers a cause, so the figure to explain is the first.
GUESS = either(
    r"(?<=[了降跌滑涨差低高多截少]),? ?这?(?:是(?=[^,]{2,14}还是)|是不是|会不会是|是因为)",
    r"(?:is|was|could) (?:it|that|this)(?: be)?(?= .+ or | the | because| down to)",
)

# It seeks a course of action. What is to be done is told by one of the four below.
SEEKS = either(
    r"怎么(?!样)|怎样|如何|咋(?!样)|应?该|要不要|值不?值?得|需不需要|需要(?=.*[吗么])|有必要|办法|方法|[法路]子"
    r"|最(?:值|划算|合[适理])|[啥么个支妙高]招|建议|方案|思路|对策|策略|主意|想(?![知看了问查])"
    r"|希望|能不能|(?:可以|能)(?=.*[吗么])|帮我|还是",
    r"should(?:n'?t)?|ought|how (?:can|could|do|would|might|to|best)|(?:what|where|anything)(?: \w+){0,2} (?:can|could"
    r"|would|to)|ways?|recommend\w*|suggest\w*|advi[cs]e|ideas?|tips?|pointers|help|plan (?:to|for)|strategy|worth"
    r"|(?:want|need|like|trying|looking|have) to|(?:want|need)(?= more| better| cheaper)|deserves?|levers?"
    r"|can (?:i|we)|best move|makes? sense to",
)
BETTER = either(
    r"提[高升]|改[善进]|优化|增加|降低|减少|[压拉抬做冲][高低]|[拉提压降救冲]一?[点些下拉提压降救冲]|涨一?涨"
    r"|冲(?=单|销|量)|(?:[上下回][去来]|起来)(?![了的])|止[损跌血]"
    r"|挽[回救]|扭[转亏]|恢复|翻倍|[多少][出卖赚花亏]|[高低多少好]一?[点些](?!击)|更[高低多好]|省(?:点|钱)",
    r"(?:improv|optimi[sz]|increas|rais|reduc|maximi[sz]|minimi[sz]|sav|squeez|revers|rescu|doubl)(?:e|ing)"
    r"|(?:boost|grow|lift|fix|lower|recover)(?:ing)?|cut(?:ting)?|rein in|turn (?:\w+ ){1,2}around"
    r"|(?:get|bring|push|driv|mak)\w*(?= (?:\w+ ){0,5}(?:up|down|back|more|better|higher|cheaper|further)\b)"
    r"|(?<=need |want )(?:more|better|cheaper)(?= orders| sales| clicks| conversions| traffic| revenue| results| ro)",
)
SHARE_OUT = either(
    r"分配|[么何咋][分花投用]|挪|倾斜|[投放花加用][在到给]?哪|往哪|[加减砍追][点些加]?(?=预算|钱)",
    r"put(?:ting)?|split(?:ting)?|(?:re)?(?:allocat|distribut|balanc|divid|mov)(?:e|ing)"
    r"|(?:shift|spread|invest)(?:ing)?"
    r"|spend(?= it| my| our| the)|go(?=\W*$)|(?:more|less|extra)(?= budget| money)",
)
SPARE = either(r"[多新]批|[多剩余富].{0,3}(?:预算|钱)|预算有限", r"(?:spare|extra|leftover|more) (?:budget|money)")
MONEY = either("预算|钱", r"budgets?|money|dollars|(?<=ad )spend")
RESIZE = either(
    r"[关停砍][掉了]?(?![键于注系])|暂停|[加减][点些]?(?:钱|预算|投)|加[大码]|[放缩]量|继续投|保留|留着",
    r"(?:paus|scal|ax)(?:e|ing)|(?:kill|keep)(?:ing)?|cut(?:ting)?|(?:turn|switch|shut)\w* (?:\w+ )?(?:off|down)"
    r"|double down|pull (?:back|the plug)",
)
# These seek a course of action, whatever the verb.
MEANS = either(
    r"(?:什么|啥|有没有)好?(?:办法|方法|[法路]子|招|思路|对策)|应?该(?:怎么|如何|咋)(?![看算查解理回])",
    r"what (?:would|will|does) it take|how should (?:i|we) (?:handle|run|manage|approach)",
)
WHERE_BEST = re.compile(r"哪.{0,12}(?:好|合适|划算|值)|\b(?:where|which)\b.{0,30}\b(?:best|should)\b")
ANYTHING = either(
    r"[做干改调动][点些]?(?:什么|啥)|(?:怎么|咋|如何)(?:办|整|弄|搞|做|处理|应对|解决|调整?|改|救)(?![的回])"
    r"|[从先]哪[里儿]?[入下着]手|对策"
    r"|(?:优化|调整|改进|改善)(?:方案|思路|策略|建议)|支个?招|出个?主意",
    r"(?:i|we|you|to) (?:be )?(?:do|doing|change|changing|try|tweak|fix|tackle|focus)(?= about| with| on| first| now"
    r"| next| differently| here| to | it| this| that|\W*$)|(?:next|best) (?:move|step)|(?:action|game) plan"
    r"|you (?:recommend|suggest|advise)|your (?:advice|recommendation)|(?<=the )(?:fix|remedy|solution|cure)|levers?",
)

UNSHOWN = either(
    r"[搜找看刷]不[到见着][^,]{0,5}广告|广告[^,]{0,6}(?:[搜找看刷]不[到见着]|不展示|不出来|不跑|停了)"
    r"|[没不][^,少变降涨]{0,3}(?:跑起来|跑出去|投出去)",
    r"(?:nothing|none|nobody|no one|not|\w+n't|never|barely|hardly)(?: \w+){0,4} (?:serv(?:e|ed|ing)|deliver(?:ed|ing)"
    r"|showing|appearing|(?:see|find)(?:ing)? (?:my|our) ads?)",
)

MOVEMENT = either(
    r"[降跌掉涨滑飙崩垮]|下来了|超[了支]|缩水|腰斩|跳水|萎|惨|拉[垮了]|变[差少贵低高]|不如|没以前|不行|起不来",
    r"(?:tank|plung|plummet|crash|collaps|crater|tumbl|nosediv|slump|slipp|sink|soar|balloon|dwindl|stall|dri|dry|bleed"
    r"|underperform|deteriorat|erod)(?:e|ed|ing)|sank|shr[aiu]nk\w*|a (?:\w+ )?(?:hit|dive"
    r"|beating)|south|downhill|stuck",
)
OURS = either("我|咱|[账帐][户号]|店|老板|客户", r"my|our|i|we|us|account|boss|client")
# It tells of what has happened or is going on.
LATELY = either(
    r"最近|近来|近期|这[几两]天|这阵子?|这段时间|突然|忽然|一下子|一直|[老总]是|越来越|现在|比(?:以前|之前|平时)",
    r"lately|recent(?:ly)?|sudden(?:ly)?|these days|overnight|now|keeps?|than (?:usual|before)|used to|few days",
)
PAST = either(
    r"(?<![为除])了|[这那]么|[得的](?:厉害|很)", r"did|has|have|was|were|went|\w+'ve|\w{3,}ed|fell|rose|so|down|up"
)
AT_LARGE = either(
    r"如果|要是|假如|会不会(?!是)|一般|通常|新手|行业|是什么意思|什么是|区别|怎么算|计算|公式|重要|多少算|技巧",
    r"if(?! you| i were)|when(?:ever)?|why (?:do|does|would|can|might)(?! (?:my|our|i|we|that|it)\b)|tend|often"
    r"|advertisers|beginners?|best practices?|means?|difference|calculat\w+|important|matters?(?! with)|a good"
    r"|an? (?:new )?(?:campaign|account)",
)
# What the reports do not hold, and what other agents or the help articles are for.
OTHER_MATTER = either(
    r"词|标题|文案|卖点|质量分|匹配|归因|学习期|广告法|审核|违规|被[拒封冻罚扣限]|驳回|封|冻结|怎么[定设]|发票|充值"
    r"|余额|扣费|退款|物流|发货|快递|密码|登录|报表|后台|对不上|不一[致样]"
    r"|更新|延迟|[简早日周月]报|提醒|通知|工单|智能出价|设置(?![都也没])|在哪[里儿]?[看改调]|导[出入]|上传",
    r"key ?words?|negatives?|search terms?|headlines?|titles?|copy|quality score|match\w*|attribution|learning|law"
    r"|polic\w+"
    r"|reject\w*|disapprov\w+|suspend\w*|invoices?|bill\w*|charged|refund\w*|shipp\w+|cancel\w*|password|log ?in"
    r"|reports?"
    r"|dashboard|differ(?:s|ent)?|updat\w+|late|delay\w*|briefing|alert|notify|ticket|bidding|set(?: up)?|export"
    r"|upload",
)
# Means to an end: how to use them is in the help articles.
CRAFT = either(
    r"主图|图片|素材|创意|视频|直播|落地页|详情页|人群|定向|分时|大促|双 ?(?:11|十一)|618|冷启动|新品|新计划|测[款图]",
    r"creatives?|images?|photos?|videos?|landing|pages?|audiences?|targeting|retargeting|dayparting|black friday"
    r"|test\w*"
    r"|structure|launch\w*",
)

GATE = re.compile("|".join(each.pattern for each in (CAUSE, WONDER, GUESS, ASKS_AFTER, UNSHOWN, ANYTHING, MEANS)))
DEEDS = (BETTER, SHARE_OUT, RESIZE)
# Nobody asks one question at greater length.
LONGEST = 240


def may_want(text: str) -> bool:
    if len(text) > LONGEST:
        return False
    seeks = SEEKS.search(text) and any(each.search(text) for each in DEEDS)
    return bool(seeks or GATE.search(text) or (SPARE.search(text) and WHERE_BEST.search(text)))
