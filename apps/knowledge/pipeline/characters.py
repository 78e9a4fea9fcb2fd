"""Characters that look like others, and so are not found by those who type the others."""

import unicodedata

# PDF writers often name a glyph by the radical that shares it. NFKC knows the Kangxi radicals, but not these.
RADICALS = "⺟母 ⺠民 ⻁虎 ⻄西 ⻅见 ⻆角 ⻉贝 ⻋车 ⻑長 ⻓长 ⻔门 ⻘青 ⻙韦 ⻚页 ⻛风 ⻜飞 ⻝食 ⻢马 ⻣骨 ⻤鬼 ⻥鱼 ⻦鸟 ⻧卤 ⻨麦 ⻩黄 ⻪黾 ⻬齐 ⻮齿 ⻰龙 ⻳龟"  # noqa: E501
# Kangxi radicals, compatibility ideographs and Latin ligatures. All of NFKC would also turn 10² into 102.
COMPATIBLE = [*range(0x2F00, 0x2FD6), *range(0xF900, 0xFADA), *range(0xFB00, 0xFB07)]
ORDINARY = {
    **{code: unicodedata.normalize("NFKC", chr(code)) for code in COMPATIBLE},
    **{ord(pair[0]): pair[1] for pair in [*RADICALS.split(), "⼾户"]},
}


def ordinary(text: str) -> str:
    return text.translate(ORDINARY)
