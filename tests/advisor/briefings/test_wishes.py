from datetime import UTC, date, datetime, time, timedelta
from zoneinfo import ZoneInfo

import pytest

from apps.advisor.briefings.wishes import wish_in
from apps.core.timetable import Timetable

# Model-written.
READINGS = {
    "show morning": "今天的早报|早报|给我看看今天的早报|来份早报|今日简报|晨报|看下日报|帮我生成今天的日报吧"
    "|早安，今天早报有什么|打开早报"
    "|morning briefing|Today's morning briefing|show me my briefing|brief me|daily report please"
    "|What's in today's briefing?"
    "|Can I get the morning digest?|今天的早報|每日简报|give me my daily rundown"
    "|catch me up on how yesterday went",
    "show morning -1": "昨天的早报|yesterday's briefing",
    "show evening": "晚报|今晚的晚报|发一下今天的晚报|晚间简报|evening briefing|end-of-day summary|tonight's briefing",
    "show weekly": "周报|上周的周报|帮我写一份周报|本周简报|weekly briefing|give me the weekly report"
    "|last week's briefing",
    "start morning 08:00": "每天8点给我发早报|每天早上八点发早报|早报改到8点|send me the morning briefing at 8"
    "|every day at 8am send my briefing|Send the morning briefing every day at 08:00",
    "start morning 07:30": "把早报时间改成七点半|每天7点半推早报|每天7:30推送早报|move my morning briefing to 7:30"
    "|以后7点30分发日报",
    "start morning 18:00": "每天下午6点发日报|daily report at 6pm",
    "start evening 21:00": "每晚9点给我发晚报|晚报改到21点|每天晚上九点发简报|evening briefing at 9"
    "|send a briefing every night at 9 pm",
    "start evening": "订阅晚报|subscribe me to the evening briefing|恢复晚报",
    "start weekly 09:00 0": "每周一9点给我发周报|每周一上午九点发周报"
    "|Send the weekly briefing every Monday at 09:00|每星期一 09:00 发周报",
    "start weekly 17:00 4": "每周五下午5点发周报|weekly report on Fridays at 5pm",
    "stop morning": "取消早报|别再给我发早报了|不要早报了|暂停早报|stop the morning briefing|turn off my daily briefing"
    "|don't send me briefings any more",
    "stop weekly": "退订周报|Pause the weekly briefing",
    "tell morning": "早报几点发|早报什么时候发？|when is my morning briefing sent",
    "": "写日报用 昨日消耗/点击/成交笔数/ROI|周报要交了救命 上周展现|早报是什么|周报怎么写|what is a briefing"
    "|last week's report"
    "|daily spend report|weekly summary of ROI by campaign|早报计划昨天花了多少|人民日报的广告|上传报表"
    "|report|每天8点提醒我ROI"
    "|how do I export a daily report|早报和晚报有什么区别|每日报表|上周报表|每天8点和9点发早报",
}


@pytest.mark.parametrize("reading", READINGS)
def test_phrasings(reading):
    def read(text):
        if not (wish := wish_in(text)):
            return ""
        parts = [wish.does, wish.kind, wish.at and f"{wish.at:%H:%M}", wish.weekday, -wish.days_ago or None]
        return " ".join(str(each) for each in parts if each is not None)

    assert {text: read(text) for text in READINGS[reading].split("|") if read(text) != reading} == {}


def test_an_impossible_hour_is_not_guessed_at():
    assert wish_in("每天25点发早报").has_bad_time


@pytest.mark.parametrize(
    ("start", "at", "hours"),
    [(date(2025, 3, 8), time(2, 30), [2, 3, 2]), (date(2025, 11, 1), time(1, 30), [1, 1, 1])],
)
def test_a_skipped_or_repeated_hour_is_due_once_a_day(start, at, hours):
    zone = ZoneInfo("America/New_York")
    since, last, sent = datetime.combine(start, time(), zone).astimezone(UTC), None, []
    for now in (since + timedelta(minutes=10 * step) for step in range(6 * 70)):
        if day := Timetable(at, zone).due_day(now, since, last):
            last = day
            sent.append(now.astimezone(zone).hour)
    assert sent == hours


def test_the_31st_is_a_short_months_last_day():
    timetable = Timetable(time(9), ZoneInfo("UTC"), day=31)
    assert timetable.next_after(datetime(2025, 2, 1, tzinfo=UTC), None).date() == date(2025, 2, 28)
