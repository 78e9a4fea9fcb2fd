"""Written and checked copy, as a card's blocks."""

from collections.abc import Iterator, Sequence

from django.utils.translation import gettext as _
from django.utils.translation import ngettext, pgettext

from apps.advisor.copy.placements import Kind, Limit, placements
from apps.advisor.copy.screen.checking import Flag
from apps.advisor.copy.tools import Batch, Brief, Checked, CheckedLine, Written
from apps.advisor.prose import sentences
from apps.agents.data.summary import joined
from apps.cards.blocks import Block, Buttons, Chip, Chips, Line, Lines, Question, Remark, Span, Text
from apps.core.text import localised


def batch_blocks(brief: Brief, batch: Batch, notes: Sequence[str]) -> list[Block]:
    authors = {each.by for each in batch.lines}
    if authors == {"model"}:
        opening = _("Copy for “%(product)s”, written by the model from your facts.")
    elif "model" in authors:
        opening = _("Copy for “%(product)s”, written by the model, with more lines composed from patterns.")
    else:
        opening = _("Copy for “%(product)s”, composed from patterns and your own words. No model wrote it.")
    blocks: list[Block] = [Text(text=opening % {"product": batch.product})]
    for kind in batch.limits:
        title = pgettext("copy", "Titles") if kind == "title" else _("Selling points")
        if lines := [line_of(each, len(authors) > 1) for each in batch.lines if each.kind == kind]:
            blocks.append(Lines(title=title, items=lines))
    if batch.left_out:
        words = listed([f"“{each.words}”{cited(each)}" for each in batch.left_out])
        blocks.append(Text(text=_("Left out, as restricted words: %(words)s.") % {"words": words}, tone="warning"))
    if not batch.fact_count:
        blocks.append(
            Text(text=_("Tell me a few facts about it, such as its material, size or price, and I will use them."))
        )
    passed = _("The check found no restricted words in these lines, and no claim that you did not give.")
    said = [*notes, *notes_on(brief, batch), sentences(passed, disclaimer())]
    again = [Question(label=each, ask=each) for each in (_("Another batch"), pgettext("copy", "Shorter"))]
    return [*blocks, *(Text(text=each, tone="note") for each in said if each), Buttons(items=again), chips_for(brief)]


def line_of(line: Written, is_mixed: bool) -> Line:
    author = [_("From a pattern")] if is_mixed and line.by == "patterns" else []
    return Line(spans=[Span(text=line.text)], notes=[*author, str(line.style.label), f"{line.size}/{line.most}"])


def notes_on(brief: Brief, batch: Batch) -> Iterator[str]:
    if len(batch.lines) < sum(brief.counts.values()):
        yield _("No more different lines fit. More facts, or more room, would give more.")
    if all(each.by == "patterns" for each in batch.lines):
        if brief.language not in ("", batch.language):
            yield _("Patterns cannot translate. Give the facts in the language that you want.")
        if brief.tone:
            yield _("Only a model can change the tone.")
    if used := [
        word for word in batch.keywords if any(word.casefold() in each.text.casefold() for each in batch.lines)
    ]:
        yield _("The account's best keywords that fit: %(words)s.") % {"words": listed(used)}
    if brief.placement:
        yield limits_of(brief.placement, list(batch.limits))


def limits_of(key: str, kinds: Sequence[Kind]) -> str:
    placement = placements()[key]
    frames = {"title": _("titles up to %(limit)s"), "point": _("selling points up to %(limit)s")}
    limits = listed([frames[kind] % {"limit": limit_in_words(placement.limit(kind))} for kind in kinds])
    said = _("%(placement)s: %(limits)s.") % {"placement": localised(placement.name), "limits": limits}
    return sentences(said, _("A Chinese character counts as two.") if placement.title.unit == "width" else "")


def limit_in_words(limit: Limit) -> str:
    return (_("%(most)d characters") if limit.confirmed else _("%(most)d characters (unconfirmed)")) % {
        "most": limit.most
    }


def chips_for(brief: Brief) -> Chips:
    names = {key: localised(each.name) for key, each in placements().items()}
    options = [
        Question(label=name, ask=pgettext("copy", "Write them for %(placement)s") % {"placement": name})
        for key, name in names.items()
        if key != brief.placement
    ]
    value = names.get(brief.placement) or pgettext("copy", "Any")
    return Chips(items=[Chip(label=pgettext("copy", "Placement"), value=value, options=options)])


def checked_blocks(checked: Checked) -> list[Block]:
    kinds = [flag.kind for line in checked.lines for flag in line.flags]
    terms, facts = kinds.count("term"), kinds.count("fact")
    found = ngettext("Found %(count)d restricted wording.", "Found %(count)d restricted wordings.", terms)
    claims = ngettext("%(count)d claim needs proof.", "%(count)d claims need proof.", facts)
    is_long = any(line.size and line.most and line.size > line.most for line in checked.lines)
    verdict = sentences(
        found % {"count": terms} if terms else _("Found no restricted words."),
        claims % {"count": facts} if facts else "",
        _("A line is longer than a title of this placement can be.") if is_long else "",
    )
    lines = Lines(items=[marked(each) for each in checked.lines])
    return [Text(text=verdict), lines, Text(text=disclaimer(), tone="note")]


def marked(line: CheckedLine) -> Line:
    spans, at = [], 0
    for flag in line.flags:
        spans += [Span(text=line.text[at : flag.start]), Span(text=flag.words, marked=True)]
        at = flag.end
    remarks = [
        Remark(
            words=flag.words,
            label=flag.label,
            text=sentences(flag.reason, flag.advice) + cited(flag),
            tone="error" if flag.kind == "term" else "warning",
        )
        for flag in {each.words: each for each in line.flags}.values()
    ]
    notes = [f"{line.size}/{line.most}"] if line.most else []
    return Line(spans=[*spans, Span(text=line.text[at:])], notes=notes, remarks=remarks)


def cited(flag: Flag) -> str:
    if not flag.articles:
        return ""
    words = ngettext(
        " (Advertising Law, Article %(numbers)s)", " (Advertising Law, Articles %(numbers)s)", len(flag.articles)
    )
    return words % {"numbers": pgettext("list of articles", ", ").join(map(str, flag.articles))}


def disclaimer() -> str:
    return _("This is a screen by a list of words, not legal advice.")


def listed(items: Sequence[str]) -> str:
    return joined(list(dict.fromkeys(items)))
