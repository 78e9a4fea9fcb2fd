# By language, kind of line and style. A slot is filled with the advertiser's own words: {a}, {b} and {c} are facts, {offer}
# is a price, discount or delivery, and {keyword} is one of the account's. The words around them must claim nothing, and
# must suit goods and services alike, in the singular or the plural, whether a fact is a noun, an adjective or a clause.
# In each style the fullest pattern that fits comes first.
zh:
  title:
    plain: ["{name} {a} {b} {c}", "{name}，{a}，{b}", "{name}，{a}", "{name} {a}", "{name}"]
    keyword: ["{keyword}，{a}，{b}", "{keyword} {a}", "在找{keyword}？点击了解"]
    benefit: ["{a}，{b}，来看{name}", "{a}，来看{name}", "【{a}】{name}"]
    question: ["在找{name}？{a}，{b}", "{name}怎么选？{a}", "想了解{name}？{a}", "在找{name}？来看看", "{name}怎么选？点击了解", "在找{name}？"]
    offer: ["{offer}：{name}，{a}", "{name}，{offer}", "【{offer}】{name}"]
    action: ["{name}，{a}，点击了解", "来看看{name}：{a}", "{name}，点击查看详情", "来看看{name}", "了解{name}"]
  point:
    plain: ["{a}，{b}，{c}", "{a}，{b}", "{a}"]
    benefit: ["选{name}，看这几点：{a}、{b}、{c}", "{name}的亮点：{a}，{b}", "{name}：{a}"]
    offer: ["{a}，{b}，{offer}", "{a}，{offer}", "{offer}"]
    action: ["{name}，{a}，{b}，点击查看详情", "{a}，进一步了解{name}", "关于{name}，点击查看详情"]
en:
  title:
    plain: ["{name}: {a}, {b}", "{name}: {a}", "{name} - {a}", "{name}"]
    keyword: ["{keyword}: {a}, {b}", "{keyword}: {a}", "Explore Our {keyword}"]
    benefit: ["{a}, {b}: Our {name}", "{a} - {name}", "{a}"]
    question: ["Why Our {name}? {a}", "{name} on Your List?", "Seen Our {name}?"]
    offer: ["{offer}: {name}, {a}", "{name}: {offer}", "{offer} - {name}"]
    action: ["Discover Our {name}: {a}", "Take a Look at Our {name}", "Discover Our {name}", "Explore Our {name}", "See Our {name}"]
  point:
    plain: ["{a}. {b}. {c}.", "{a}. {b}.", "{a}."]
    benefit: ["Why our {name}? {a}. {b}. {c}.", "About our {name}: {a}. {b}.", "{name}: {a}."]
    offer: ["{a}. {b}. {offer}.", "{name}: {a}. {offer}.", "{offer}."]
    action: ["{a}. {b}. Take a closer look at our {name}.", "{a}. See the details.", "Find out more about our {name}."]
