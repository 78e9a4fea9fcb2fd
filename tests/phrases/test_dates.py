import re
from datetime import date, timedelta

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from apps.phrases.dates import match_period
from apps.phrases.dates.words import CLASSES, VALUES
from apps.phrases.period import Period

TODAY = date(2026, 6, 17)  # a Wednesday

# Model-written. A phrase is marked [words=first-last], as mmdd in 2026 and yymmdd otherwise; "?" is no single period.
CHINESE = """
[最近一个礼拜=0610-0616]; [这两天=0615-0616]; [这7天=0610-0616]; [7天内=0610-0616]; [近半年=251219-0616]
[近 三十 天=0518-0616]; [最近这半个月=0602-0616]; [过去的两个星期=0603-0616]; [近3月=0319-0616]
[最近三个月以来=0319-0616]; [近俩月=0418-0616]; [上上个月=0401-0430]; [上周末=0613-0614]; [周末=0613-0614]
[上礼拜五=0612]; [上个星期天=0614]; [上周一到周三=0608-0610]; [上周一到五=0608-0612]; [上周五到这周一=0612-0615]
[周一到现在=0615-0617]; [6月1日到昨天=0601-0616]; [6 月 1 号=0601]; [6月1到10号=0601-0610]; [6月1-10日=0601-0610]
[3到5月=0301-0531]; [去年3-5月份=250301-250531]; [本月1号到10号=0601-0610]; [上个月1到15号=0501-0515]
[6月以来=0601-0617]; [从5月20号开始=0520-0617]; [5月20日起=0520-0617]; [本月至今=0601-0617]; [年初至今=0101-0617]
[从月初到现在=0601-0617]; [12月20日到1月5日=251220-0105]; [5月上旬=0501-0510]; [上月下旬=0521-0531]
[5月上半月=0501-0515]; [上半年=0101-0617]; [一季度=0101-0331]; [去年q4=251001-251231]; [5月第二周=0508-0514]
[6月前10天=0601-0610]; [5月最后一周=0525-0531]; [去年今天=250617]; [去年的这个月=250601-250630]
[6/1到6/10期间=0601-0610]; [今年618=0618]; [去年双11=251111]; [双十二当天=251212]; [五一期间=0501]; [春节=0217]
[除夕=0216]; [端午节=250531]; [双11前一周=251104-251110]; [清明=0405]; [38节=0308]; [3天前=0614]; [大前天=0614]
[昨儿个=0616]; [前一天=0616]; [5号=0605]; [5月20号到月底=0520-0531]; [5月1日至5月7日之间=0501-0507]
[二零二五年十一月十一号=251111]; [25年12月=251201-251231]; [今年前三个月=0101-0331]; [6月1号(周一)=0601]
[近7天(含今天)=0611-0617]; [本月截至昨天=0601-0616]; [这一周=0615-0617]; [这一个月=0518-0616]; [上一个月=0501-0531]
[本年度=0101-0617]; [上季度=0101-0331]; [这个礼拜=0615-0617]; [2025全年=250101-251231]; [5月份整月=0501-0531]
[五月一号到十号=0501-0510]; [6.1号到6.5号=0601-0605]; [昨天到今天=0616-0617]; [五月二十到二十五=0520-0525]
[下个月=0701-0731]; [上周一至周日=0608-0614]; [26年5月=0501-0531]; [10号到15号=0610-0615]; [15号到20号=0615-0617]
[最近的7天=0610-0616]; [最近7个自然日=0610-0616]; [过去这一周=0610-0616]; [最近1周=0610-0616]; [这半年=251219-0616]
[近一个季度=0319-0616]; [上个星期三到星期五=0610-0612]; [上星期=0608-0614]; [上周周末=0613-0614]; [上周六日=0613-0614]
[上周六和周日之间=0613-0614]; [上上周五=0605]; [上个周末=0613-0614]; [这个月头三天=0601-0603]; [上月最后一天=0531]
[5月的最后3天=0529-0531]; [六月头一周=0601-0607]; [今年1到5月=0101-0531]; [1-5月=0101-0531]
[2025年11月到2026年2月=251101-0228]; [去年11月到今年2月=251101-0228]; [去年12月到1月=251201-0131]
[11月到2月=251101-0228]; [5月28到6月3=0528-0603]; [5月28号到3号=0528-0603]; [2026年6月1日至2026年6月7日=0601-0607]
[自6月1日起至今=0601-0617]; [从上周三到目前为止=0610-0617]; [今年以来=0101-0617]; [这个月到现在=0601-0617]
[本月截止目前=0601-0617]; [五一到现在=0501-0617]; [春节以来=0217-0617]; [双11到双12=251111-251212]
[第一季度=0101-0331]; [25年q4=251001-251231]; [上一季度=0101-0331]; [前年=240101-241231]; [一月份=0101-0131]
[十二月=251201-251231]; [6月1日~6月3日这三天=0601-0603]; [昨天一天=0616]; [上周一周=0608-0614]
[上个月一个月=0501-0531]; [jun 1 – jun 7=0601-0607]; [31号=0531]; [2月29日=240229]
"""
ENGLISH_AND_FIGURES = """
[last 2 weeks=0603-0616]; [past fortnight=0603-0616]; [trailing 30 days=0518-0616]; [l7d=0610-0616]
[last 7d=0610-0616]; [mtd=0601-0617]; [month-to-date=0601-0617]; [past week=0610-0616]; [last thirty days=0518-0616]
[last couple of days=0615-0616]; [last 3 full months=0301-0531]; [the week before last=0601-0607]
[june 1-10=0601-0610]; [1-10 june=0601-0610]; [since june 5=0605-0617]; [h1=0101-0617]; [first week of may=0501-0507]
[the first 10 days of june=0601-0610]; [the last week of may=0525-0531]; [0601=0601]; [20260601=0601]
[6.1-6.10=0601-0610]; [0601-0610=0601-0610]; [2026.6.1=0601]; [2026-06-01~2026-06-10=0601-0610]; [618=250618]
[black friday=251128]; [cyber monday 2025=251201]; [mother's day=0510]; [thanksgiving last year=251127]
[last christmas=251225]; [three days ago=0614]; [the previous 7 days=0610-0616]; [prior week=0608-0614]
[this week so far=0615-0617]; [so far this month=0601-0617]; [since the start of the month=0601-0617]
[monday to wednesday last week=0608-0610]; [week of june 8=0608-0614]; [the 5th=0605]
[june 1st through the 10th=0601-0610]; [between may 3 and may 9=0503-0509]; [from march to may=0301-0531]
[jan-mar 2026=0101-0331]; [last friday=0612]; [the 1st to the 10th of may=0501-0510]; [1st-10th may=0501-0510]
[the day before yesterday=0615]; [q1 to q2=0101-0617]; [last 7 days of may=0525-0531]; [5.28-6.3=0528-0603]
[5/28~6/3=0528-0603]; [2026/5/28 - 2026/6/3=0528-0603]; [20260528-20260603=0528-0603]; [25q4=251001-251231]
[2026h1=0101-0617]; [the past two weeks=0603-0616]; [last 30days=0518-0616]; [last 7-days=0610-0616]
[the last 90 days=0319-0616]; [last 12 months=250617-0616]; [last year=250101-251231]; [last calendar month=0501-0531]
[the last full week=0608-0614]; [the current month=0601-0617]; [this past weekend=0613-0614]; [the weekend=0613-0614]
[last mon-fri=0608-0612]; [mon-wed=0615-0617]; [from monday until today=0615-0617]; [since last tuesday=0609-0617]
[since the 10th=0610-0617]; [from june 3 onwards=0603-0617]; [june 1st - 7th, 2026=0601-0607]; [1 june 2026=0601]
[june the 3rd=0603]; [the first of june=0601]; [the second half of may=0516-0531]; [first half of 2025=250101-250630]
[the first quarter of this year=0101-0331]; [q4 last year=251001-251231]; [q4'25=251001-251231]
[may '25=250501-250531]; [last may=0501-0531]; [may last year=250501-250531]; [the month before last=0401-0430]
[two months ago=0401-0430]; [a week ago today=0610]; [this day last year=250617]; [the week ending june 14=0608-0614]
[the 7 days to june 10=0604-0610]; [the last day of may=0531]; [the first monday of june=0601]
[from the 1st to the 15th of last month=0501-0515]; [from may 20 to the end of the month=0520-0531]
[from dec 20 to jan 5=251220-0105]; [ytd=0101-0617]; [w/c june 8=0608-0614]; [the previous month=0501-0531]
[yesterday - today=0616-0617]; [tue june 9=0609]; [june 1-10 last year=250601-250610]
[dec 20 to jan 5, 2026=251220-0105]
"""
UNCLEAR = """
[过去24小时=?]; [the last few days=?]; [a few weeks ago=?]; [6月10日到6月1日=?]; [2月30日=?]; [前几天=?]; [前段时间=?]
[13月=?]; [上个月底=?]; [6月1日周二=?]; [近7个工作日=?]; [近7-14天=?]; [最近三五天=?]; [最近十来天=?]; [近一两周=?]
[近一个多月=?]; [5、6月=?]; [early june=?]; [feb 30=?]; [june 31=?]; [last 48 hours=?]; [last 2-3 days=?]
[上个月的周末=?]
"""
IN_SENTENCES = """
compare [month to date=0601-0617] to [last month=0501-0531]; compare [may=0501-0531] to [year to date=0101-0617]
[近7天=0610-0616]花费; [近7日=0610-0616]roi; in [the past month=0518-0616]; spend in [may=0501-0531]
[may=0501-0531] spend; [上周=0608-0614]一共花了; [上周=0608-0614]三个计划; [上周=0608-0614]日均花费
[上周=0608-0614]天猫; [6月=0601-0617]3个计划; [6月=0601-0617]一共; [5月=0501-0531]前10的计划; [上月=0501-0531]报表
top 5 [june=0601-0617] campaigns; compare [this week=0615-0617] to [last week=0608-0614]
compare [june 1 to 10=0601-0610] with [may 1 to 10=0501-0510]; [5月=0501-0531]和[6月=0601-0617]
[本周=0615-0617]比[上周=0608-0614]; [昨天=0616][前天=0615]; [5月=0501-0531] [去年5月=250501-250531]
roi between 2 and 5 [last month=0501-0531]; spend over 20 [last month=0501-0531]; [last week=0608-0614] top 3
[5月=0501-0531]前5名; [上个月=0501-0531]前三的; [6月=0601-0617]5大计划; [本周=0615-0617]日报; [今日=0617]均价
[6月=0601-0617]日均; [上周=0608-0614]每天; [上周=0608-0614]天天; [本月=0601-0617]周报; [上周=0608-0614]2个
[上周=0608-0614]一般; [昨天=0616]到底花了多少; [上月=0501-0531]到店; [上周=0608-0614]起量
花费超过[2000=000101-001231]; [上月=0501-0531]环比; [上周=0608-0614]同比; [昨天=0616]至少100; [5月=0501-0531]至少3单
[上周五=0612]点击; [上周三=0610]成交; [yesterday=0616]'s spend; [last week=0608-0614]'s top 3
in [june=0601-0617], 3 campaigns; in [may=0501-0531] first campaign; in [june=0601-0617], the second highest
[last week=0608-0614] to see; [today=0617] to 5; [last month=0501-0531] may be; the top 10 [last week=0608-0614]
compared to [last week=0608-0614]; [this week=0615-0617] compared to [last week=0608-0614]
[last month=0501-0531] one by one; [june=0601-0617] one by one; [近7天=0610-0616]猫粮
the difference between [april=0401-0430] and [may=0501-0531]; [7日=?]roi
"""
NO_DATES = """
may i see spend; which campaigns may overspend; 哪一周; 日均花费; 周报; 月度; 7天; 最近; 去年同期; 上月同期
same period last year; 每周一; the 2nd campaign; sun hat sales; i sat down; 5号计划; 第3天; 第一个月; 目前7个计划
按周; 按月; 一天; 一个月; 花费2000元; 大于1.5倍; 点击率1.5%; 3-5个; a second; the first one; per day; by month
week over week; month on month; the last one; this campaign; the day with most; which day of the week; the week
roi from 2 to 3; the 3 best days; it may; day 1
"""


def marked_up(text):
    out, at = "", 0
    while at < len(text):
        match = match_period(text, at, TODAY)
        if not match:
            out, at = out + text[at], at + 1
            continue
        days = sorted({match.period.start, match.period.end}) if match.period else []
        reading = "-".join(day.strftime("%m%d" if day.year == TODAY.year else "%y%m%d") for day in days)
        out, at = f"{out}[{text[at : match.end]}={reading or '?'}]", match.end
    return out


@pytest.mark.parametrize(
    "cases",
    [CHINESE, ENGLISH_AND_FIGURES, UNCLEAR, IN_SENTENCES, NO_DATES],
    ids=["chinese", "english", "unclear", "in sentences", "no dates"],
)
def test_phrases(cases):
    wanted = re.split(r"; |\n", cases.strip())
    assert [marked_up(re.sub(r"\[|=[^\]]*\]", "", case)) for case in wanted] == wanted


@pytest.mark.parametrize(
    ("unit", "texts"),
    [
        ("week", ["本周", "上周", "wtd", "week 23"]),
        ("month", ["5月", "本月至今", "月初到现在", "本月截至昨天", "two months ago"]),
        ("quarter", ["q1", "本季度"]),
        ("year", ["2025年", "ytd", "年初至今"]),
        ("days", ["近一周", "past month", "3到5月", "5月以来", "上半年", "昨天", "6月1日到昨天"]),
    ],
)
def test_calendar_units_are_named(unit, texts):
    assert {text: match_period(text, 0, TODAY).period.unit for text in texts} == dict.fromkeys(texts, unit)


@pytest.mark.parametrize(
    ("flag", "with_it", "without"),
    [
        (
            "relative",
            ["前7天", "之前7天", "前一个月", "the week before", "prior week"],
            ["上周", "近7天", "前天", "3天前"],
        ),
        (
            "bare",
            ["6.1", "6/1", "0601", "618", "2025", "1.5到2.5", "between 1.5 and 2.5", "2.5 this year"],
            ["6.1号", "2025年", "2026-06-01", "618期间", "去年618", "since 6/1", "june 2025"],
        ),
    ],
)
def test_flags(flag, with_it, without):
    assert [text for text in with_it + without if getattr(match_period(text, 0, TODAY), flag)] == with_it


@pytest.mark.parametrize(
    ("text", "anchor", "day"),
    [
        ("5号", "3月", date(2026, 3, 5)),
        ("the 5th", "april 1", date(2026, 4, 5)),
        ("7日", "3月1日", date(2026, 3, 7)),
        ("2号", "3月28日到4月3日", date(2026, 4, 2)),
        ("20号", "近7天", date(2026, 5, 20)),
        ("5月5号", "3月", date(2026, 5, 5)),
        ("30号", "2月", None),
    ],
)
def test_a_lone_day_takes_the_month_named_before(text, anchor, day):
    match = match_period(text, 0, TODAY, match_period(anchor, 0, TODAY).period)
    assert match.period == (day and Period(start=day, end=day))


def test_a_range_keeps_its_ends():
    april, may = (Period.around(date(2026, month, 1), "month") for month in (4, 5))
    assert match_period("from april to may", 0, TODAY).ends == (april, may)


def spellings(day):
    y, m, d, name = day.year, day.month, day.day, day.strftime("%B").lower()
    figures = [day.isoformat(), f"{y}/{m}/{d}", f"{y}.{m}.{d}", f"{day:%Y%m%d}", f"{m}/{d}/{y}"]
    return [*figures, f"{y}年{m}月{d}日", f"{y % 100:02} 年 {m} 月 {d} 号", f"{name} {d}, {y}", f"{d} {name[:3]} {y}"]


DAYS = st.dates(date(2000, 1, 1), date(2060, 1, 1))
RANGES = ["从{}到{}", "{}至{}期间", "{}~{}", "{} - {}", "from {} through {}", "between {} and {}"]


@settings(derandomize=True, deadline=None, max_examples=60)
@given(DAYS, st.integers(0, 800), st.sampled_from(RANGES))
def test_every_spelling_of_a_range_reads_back(start, length, form):
    end = start + timedelta(length)
    for first, last in zip(spellings(start), spellings(end), strict=True):
        text = form.format(first, last)
        assert match_period(text, 0, end)[:2] == (len(text), Period(start=start, end=end)), text


@settings(derandomize=True, deadline=None)
@given(DAYS, st.integers(0, 150), st.integers(0, 150))
def test_a_range_without_years_is_the_latest(today, back, length):
    end = today - timedelta(back)
    start = end - timedelta(length)
    for text in [f"{start.month}月{start.day}日到{end.month}月{end.day}日", f"{start:%b %d} to {end:%b %d}".lower()]:
        assert match_period(text, 0, today)[:2] == (len(text), Period(start=start, end=end)), text


WORDS = sorted({spellings.split("|")[0] for group in [CLASSES.values(), *VALUES.values()] for spellings in group})
FIGURES = ["0", "1", "5", "31", "99", "2025", "999999", "9" * 30, "十", "第", "个", "号", "the", "of", *"-./ "]


@settings(derandomize=True, deadline=None, max_examples=300)
@given(st.lists(st.sampled_from(WORDS) | st.sampled_from(FIGURES), max_size=8), st.sampled_from(["", " "]), DAYS)
def test_any_text_gives_a_whole_phrase_or_none(words, gap, today):
    text = gap.join(words)
    for at in range(len(text) + 1):
        if match := match_period(text, at, today):
            assert at < match.end <= len(text)
            assert not re.fullmatch(r"[a-z]{2}|[0-9]{2}", text[match.end - 1 : match.end + 1])
