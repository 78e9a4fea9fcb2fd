# What English words mean; the format is that of zh.yaml. Spaces and hyphens inside a phrase do not matter.

metric.spend: >-
  {|ad |ads |advertising |media |marketing }{spend|spends|spending|cost|costs|expense|expenses|expenditure|outlay}, spent, spender, spenders, amount spent,
  money spent, burn, burned, burnt, burning, burn through, burned through, costing, blow, blew, invested, investment, paid, pay, paying, shell out, shelled out,
  splash{|ed} out, fork{|ed} out, cough{|ed} up, blown, blowing, chuck{ed|ing}, sunk, pour{ed|ing}, outgoings, spendings,
  part{|ed|ing} with, set{|s|ting} {us|me} back, charge{|d|s}, billed, debited
metric.impressions: impression{|s}, impr, imprs, imp, imps, {|ad }views, exposure{|s}, eyeballs, times shown, visibility, {ad|ads}{| were| was| get| got| been| are} {shown|seen|displayed|served}, {saw|see|seen} {our|my|the} ads
metric.clicks: "{|link |ad }click{|s}, clicked, click volume, click throughs"
metric.orders: >-
  order{|s}, conversion{|s}, purchase{|s}, transaction{|s}, conv, convs, {order|conversion|purchase} {count|volume}, number of sales, sale
metric.revenue: >-
  revenue{|s}, rev, gmv, turnover, income, takings, {sales|conversion|conv|purchase} {value|amount|revenue}, gross {sales|revenue|merchandise value}, earn, earned,
  earning{|s}, earner{|s}, sales, top line revenue
metric.carts: "{add|adds|added} to {cart|basket}{|s}, cart{|s}, {cart|basket} {add|adds|additions}, atc{|s}, {in|into} {their|the} {basket|cart}{|s}, add{|ed|s} to {a|the|their|your} {cart|basket}{|s}"
metric.favorites: favo{|u}rite{|s|d}, fav{|s}, faves, wishlist{|s| adds}, saves, bookmarks
metric.ctr: ctr{|s}, click {through|thru} {|rate|rates|ratio}, click rate{|s}
metric.cvr: cvr{|s}, cr, {conversion|conv|order|purchase} rate{|s}, {percentage|percent|share|proportion|fraction} of{| our| my| the} clicks{| that| which} {convert|converted|turned into orders|turn into orders|became orders}
metric.cpc: cpc{|s}, ppc, ecpc, click {price|prices|cost|costs}, price per click, cost of a click, {pay|paying|paid|spend|spending|costing|cost}{| us}{| for} {a|one} click
metric.cpm: cpm{|s}, ecpm, cost per {mille|thousand|1000|1k}{| impressions| views}, per {thousand|1000|1k} {impressions|views}, {paying|pay|paid} per {thousand|1000|1k} {impressions|views}
metric.cpa: cpa{|s}, cpo, cac, cost per {acquisition|action|result}, {acquisition|order|conversion} cost{|s}, {pay|paying|paid|costing|cost}{| us}{| for} {an|one} order
metric.roi: roi{|s}, roas, return{| on ad spend| on investment| on spend| on advertising spend}, bang for {|the |my |our }buck, payback
metric.acos: acos, {ad|advertising} cost of sale{|s}, cost of sale{|s}, {cost|spend} to {sales|revenue}{| ratio}, cost ratio, {spend|cost} as a {percentage|percent|share} of {sales|revenue}
metric.aov: aov{|s}, {order|basket|ticket} {value|values|size}, average {basket|ticket}
vague.orders.revenue: sell, sells, sold, selling, seller{|s}
vague.orders.cvr: convert{|s|ed|ing|er|ers}
unclear.clicks.impressions: traffic
howmuch: money, dollar amount, cash, dosh, dough, moolah, damage, bill, tab
earned: make, made, making, bring in, brought in, bringing in, brings in, pull in, pulled in, take in, took in, get back, got back, getting back, rake in, raked in, raking in, bring back, brought back, pulling in, bringing home
overview: >-
  perform{|s|ed|ing|ance|er|ers}, doing, stats, statistics, metrics, kpis, results, summary, summari{s|z}e, overview, snapshot,
  recap, rundown, details, scorecard, how {did|do|does|is|are|was|were|has|have}, hows, howd
overview.same: numbers, figures, data, topline, top line
quality: efficiency, effectiveness

dim.campaign: "{|ad }campaign{|s}, plan{|s}, camp{|s}, campaign name{|s}, campaings, campains"
dim.scene: scene{|s}, scenario{|s}, channel{|s}, {campaign|ad|promotion} type{|s}
dim.ad_group: ad group{|s}, ad set{|s}
dim.product: product{|s}, item{|s}, sku{|s}, asin{|s}, listing{|s}
dim.keyword: keyword{|s}, kw{|s}, word{|s}, term{|s}
dim.search_term: search {term|terms|query|queries}, queries, searches
dim.audience: audience{|s}
dim.creative: creative{|s}
dim.region: region{|s}, province{|s}, location{|s}, geo{|s}, geography
dim.device: device{|s| type| types}
dim.date: day{|s}, date{|s}
dim.week: week{|s}
dim.month: month{|s}
each dim.date: daily, day {by|to} day
each dim.week: weekly, week {by|to} week
each dim.month: monthly, month {by|to} month
each: each, every, per, /, different, individual, each of, for each
by: by, based on, in terms of, according to, measured by, judging by, going by
split: >-
  breakdown, broken {down|out}, break {down|out}, breakout, split{|s}, group{|ed}, segment{|ed}, distribution, level,
  wise, itemi{s|z}e{|d}, slice{|d}, pivot, granularity, side by side, drill {down|into},
  break up, broken up, chop{|ped} up, carve{|d} up, divv{y|ied} up, bifurcat{e|ion}, divide{|d} up
split.apart: separately, individually, respectively, apiece, one by one, in turn
each dim.campaign: campaign by campaign, plan by plan
each dim.scene: scene by scene, channel by channel
each dim.product: product by product, item by item
each dim.keyword: keyword by keyword
trend: trend{|s|ed|ing| line}, over time, time series, timeline, trajectory, curve, evolution, evolve{|d}, history
metric.spend each dim.campaign: where {did|does|is} {the|my|our|all the} money {go|going}

most.many: most, the most, hardest, heaviest, sharpest, steepest
most.high: highest, biggest, largest, greatest, max, maximum, peak{|ed}
least.many: least, fewest
least.high: lowest, smallest, min, minimum
rate most.many: fastest, quickest
best: best, strongest, winner{|s}, winning, top {performing|performer|performers}, most {effective|successful}, star, standout, champion, finest
worst: worst, weakest, poorest, laggard{|s}, least {effective|successful}, lousiest, dud, duds, stinker{|s}, most {rubbish|dismal|awful|terrible|useless}
dearest: most {expensive|costly}, priciest, costliest, dearest
cheapest: cheapest, least {expensive|costly}
metric.roi best: most {efficient|cost effective|cost efficient}
metric.roi worst: least {efficient|cost effective|cost efficient}
most.high metric.revenue: best {seller|sellers|selling}, top {seller|sellers|selling}
most.high change: "{|top |biggest |largest }mover{|s}"
most.high rise: "{|top |biggest }{gainer|riser}{|s}"
most.high fall: "{|top |biggest }{decliner|faller}{|s}"
top: top, leading, lead, leads, led, leader{|s}
ordinal.1: "{just|only}{| the} one"
next: next, another, following
first: first
bottom: bottom
last: last
nth: "#, number, no."
sort: rank{|s|ed|ing|ings}, sort{|ed}, ordered, in order{| of}, leaderboard, league table, re{sort|rank|order}
sort by: order{| them| it| those| these} by
sort.high: desc, descending{| order}, {|from }{high|highest|largest|biggest|most} to {low|lowest|smallest|least}, {highest|largest|biggest|most} first
sort.low: asc, ascending{| order}, {|from }{low|lowest|smallest|least} to {high|highest|largest|biggest|most}, {lowest|smallest|least|cheapest} first
sort.best: "{|from }best to worst, best first"
sort.worst: "{|from }worst to best, worst first"
foremost: "{at|on}{| the} top, up top"
reverse: reverse{|d| order}, other way {round|around}, flip
higher: higher, high, more, bigger, larger, greater, more expensive, pricier, dearer, expensive
lower: lower, low, less, fewer, smaller, cheaper, cheap
better: better, stronger, outperform{|s|ed}
worse: worse, weaker, poor, poorly, bad, badly, underperform{|s|ed|ing|ers}
which: which, which one, who, whichever, one that, the one
which.many: which ones, the ones, ones, anything, {are|were|is|was} there any, {did|do|does|have|has} any
which dim.date: when
count: how many
few: few, handful, several
money: $, dollar{|s}, buck{|s}, kuai, quid
money.USD: usd, us dollar{|s}, in dollars
money.CNY: yuan, rmb, cny, renminbi
money.EUR: €, eur, euro{|s}
money.GBP: £, gbp, pound{|s}, sterling
money.INR: ₹, inr, rs, rupee{|s}
money.AUD: aud
times: x, times

cmp.>: ">, over, above, {more|greater|higher|bigger|larger} than, exceed{|s|ed|ing}, in excess of, north of, beyond, topped, topping, upwards of, past, cross{|ed|ing}, clear{ed|ing}, breach{ed|ing}, surpass{|ed|ing}, broke"
cmp.>=: ">=, ≥, =>, at least, {no|not} {less|fewer|lower} than, not {below|under}, {a |}minimum of, greater than or equal to, at or above, reach{es|ed|ing}, hit{|s}"
cmp.<: "<, under, below, {less|fewer|lower|smaller|cheaper} than, south of, short of, sub, beneath, shy of"
cmp.<=: "<=, ≤, at most, {no|not} {more|higher|greater} than, not {above|over|exceeding}, up to, {a |}maximum of, less than or equal to, at or below"
cmp.=: =, ==, equal{|s| to}, exactly
cmp.!=: "!=, ≠, not equal to"
cmp.better: better than, beat{|s|ing}
cmp.worse: worse than
bound.>=: +, {or|and} {more|above|higher|over|up|greater}
bound.<=: "{or|and} {less|fewer|below|lower|under}"
between: between, ranging from, in the range{| of}
to: to, through, "-", "~"
within: range, inclusive
ratio: divided by
no: >-
  no, without{| any| a single}, not a single, never, {did|do|does|have|has|had}{ not|nt}{| get| have| make| generate| bring| bring in| produce| drive| receive}{| any| a single},
  failed to{| get}, not getting{| any}, {are|is}{ not|nt}{| getting}{| any}
none: none, nothing, nil
has: with, has, have, had, having, got, gets, getting, w/
losing: "{losing|lost|lose|loses} money, unprofitable, loss making, in the red, below break even, not breaking even"
average: average, avg, mean, on average, {account|overall} average
daily: daily {average|avg|mean}, {average|avg|mean} daily, {average|avg|mean} per day, per day on average, a day on average

than: than, vs, versus, v, against, compared {to|with|against}, relative to, in comparison {to|with}, as opposed to, set against, stacked against, next to, measured against
compare: compare{|d|s}, comparison, comparing, difference{|s}, differ, diff, delta, stack up, stacked up, variance, gap
compare earlier.period: period {over|on} period, sequentially
compare earlier.year: yoy, year {over|on} year, y/y
compare earlier.month: mom, month {over|on} month, m/m
compare earlier.week: wow, week {over|on} week, w/w
compare earlier.days: dod, day {over|on} day
base: base, baseline, base period, comparison period, reference period
earlier.period: "{previous|prior|preceding|last|earlier} period, period before{| that| it}, before{| that}, previously, prior, previous"
earlier.year: same {period|time|dates|days|day|week|month} {last year|a year ago|a year earlier|of last year}, this time last year, {a |}year {earlier|before}, {|the }same {period|month|week|dates} {of|in} the {prior|previous|preceding} year
earlier.month: same {period|time|dates|days|day|point} {last month|a month ago|of last month}, this time last month
earlier.week: same {period|time|days|day|point} {last week|a week ago|of last week}, this time last week
rise: >-
  rise{|s|n}, rose, rising, increas{e|es|ed|ing}, grow{|s|n|ing|th}, grew, gain{|s|ed|ing}, up, jump{|s|ed}, climb{|ed|ing}, spike{|s|d}, surge{|d}, uplift, lift, uptick,
  soar{|ed}, rocket{|ed}, shot up, picked up, crept up, balloon{|ed}
fall: >-
  fall{|s|en|ing}, fell, decreas{e|es|ed|ing}, declin{e|es|ed|ing}, dropped, dropping, drops, drop off, down, dip{|s|ped}, shrank, shrunk, shrink{|ing}, slip{|ped},
  slump{|ed}, tank{|ed}, plunge{|d}, lost, loss{|es}, reduction,
  slid, slide down, sank, dived, nosedive{|d}, plummet{|ed}, crash{|ed}, tumble{|d}, tail{|ed} off, fell off, fallen off, took a hit,
  fell off a cliff, cut back, scaled back
drop: drop
improve: improv{e|es|ed|ing|ement|ements}
worsen: worsen{|ed|ing}, deteriorat{e|ed|ing|ion}
change: chang{e|es|ed|ing}, move{|d|s|ment}, swing{|s}, shift{|s|ed}
rise rate: growth rate
change rate: rate of change, change rate
rate: in relative terms, relatively, proportionally, relative
doubled: double{d|s}
halved: halve{d|s}
percent: percent, percentage{|s}, "%", pct, percentage terms
share: share{|s}, proportion{|s}, portion, fraction, contribution{|s}, mix, account{|s|ed} for, {make|makes|made} up, composition, how much of, {slice|chunk|cut|piece|part} of, weight, weightage

exclude: >-
  exclud{e|es|ed|ing}, excl, ex, except{| for}, other than, apart from, aside from, besides, not {counting|including}, {leave|leaving|take|taking|strip|stripping|filter|filtering} out,
  ignor{e|ing}, omit{|ting}, skip{|ping}, remov{e|ing}, minus, but not, not, non, get rid of, {dont|do not} {count|include}, hide, w/o, outside{| of}, net of, sans,
  bar the, barring, ditch{|ing}, lose the, bin, disregard{|ing}, set aside, setting aside, forget about, never mind, save for, with the exception of, less the, knock out, chuck out, cut out
excluded: aside, left out, removed, taken out
contains: contain{|s|ing}, matching, mention{|s|ing}, {name|names} {contains|contain|containing|includes|include}, with the word
related: related, in {the|their|its} name{|s}
any: any
unfilter: "{no|without|clear|remove|drop}{| the| all| any} {filter|filters|condition|conditions}, unfiltered"
uncompare: "{no|without|remove|drop}{| the| a} comparison"
total: total{|s}, cumulative
sum: in total, altogether, all together, combined, together, sum{|med}, in all, added {up|together}, add up, aggregate{|d}, all in, all told, grand total, across all, sum up, {add|adds|added|tot|totted|come|comes|came} up to, {add|tot|sum|roll} {them|those|it|these|that}{| all} up, tot up, totted up, between them, in aggregate, lumped together, lump sum, collectively, the whole lot, all up, put together
account: overall, {whole|entire} {account|store|shop}, account {wide|level|total}, blended, store wide, across the {account|board}, as a whole
all: all, everything, full, complete

those: those, these, them, they, their, theirs, theyre, both of them
it.weak: it, its
this: that, this, the above, the same, {that|this} same, the said, the latter, the aforementioned
among: "{among|amongst|of|out of|from|within} {those|these|them|which}, within {it|that}, in there"
rest: "{|the }rest, {|the }other{|s}, remaining, everything else"
again: "{what|how} about, same{| thing| again| question| but| for| list}, again, what of, now"
instead: instead, make {it|that|this}, {change|switch|swap|set}{| it| that| this| the period| the date| the dates| the metric} {to|for}, rather, {expand|extend|widen|narrow}{| it| that} to, switch, {raise|lower|bump|drop|move|push|bump up|take|lift|tighten|loosen|relax|put|set|change} {the threshold|the bar|the cutoff|the cut off|the limit|it|that}{| up| down} {to|at}, {stretch|widen|shorten|cut|trim|knock}{| it| that}{| out| down| up} to, extend{| the list}{| to}, expand{| the list}{| to}, shorten{| the list}, amend, revise, substitute, replace, bump up to
only: only, {limit|limited|restrict|restricted|filter|filtered}{| it| that} to, solely, alone, keep, focus on, zoom in on
just: just
add: add, adding, include, including, along with, alongside, plus, throw in, together with, append, attach, tack on, tag on, chuck in, bolt on, stick in
add.too: also, too, as well
correct: no wait, i mean, i meant, scratch that, or rather, wait no, sorry no, no sorry, correction
phrasal.down: break, breaking, drill, narrow, run, jot, write, boil, cut
phrasal.up: pull, pulling, bring, look, looking, whip, draw, line, end, ended, rack, racked, eat, eats, eating, ate, wrap, dig, put, chew, chewing
phrasal.out: leave, take, strip, kick, filter

chart.any: chart{|s|ed}, graph{|s|ed}, plot{|ted}, visuali{s|z}e, visuali{s|z}ation, visual{|ly}, diagram
chart.line: line {chart|graph|plot}, as a line, as lines
chart.bar: "{bar|column} {chart|graph|plot}, bar{|s}, histogram"
chart.pie: pie{| chart| graph}, {donut|doughnut}{| chart}
chart.dual: "{two|dual|2|second|secondary}{| y} {axes|axis}{| chart}, combo chart"
chart.none: table, no chart, export, download

and: and, "&", as well as, n
or: or
but: but, yet, while, although, though, despite, whereas
stop: and also, and then, additionally, after that, secondly, one more thing, and separately
sep: then
yesno: whether, if

platform.google: google{| ads}, adwords
platform.meta: meta{| ads}, facebook{| ads}, fb
platform.amazon: amazon{| ads}
platform.microsoft: microsoft{| ads}, bing{| ads}
platform.tiktok: tiktok{| ads}

cannot.forecast: forecast{|s|ed}, predict{|ed|ion}, project{ed|ion}, will, going to, gonna be, expect{|ed}, estimate{|d}, future, on track, what if
cannot.rival: competitor{|s}, competition, rival{|s}, industry, benchmark{|s}, market, peers, other {shops|stores|sellers|brands|advertisers}
cannot.why: why, reason{|s}, cause{|s|d}, how come, diagnos{e|is}, explain, what went wrong, anomal{y|ies}
cannot.advice: >-
  should, recommend{|ation|ations}, suggest{|ion|ions}, advice, advise, optimi{s|z}e, how {to|can i|do i|can we|do we}, tips, define, definition, meaning, worth,
  would you {do|change}, {things|steps} to {do|take} to, {whats|what is|what counts as} a {good|healthy|decent}
cannot.action: pause, turn {off|on}, stop, delete, create, launch, raise, enable, disable, kill, resume, top up
cannot.metric: >-
  profit{|s|able|ability}, margin{|s}, refund{|s|ed}, returns, return rate, stock, inventory, quality score{|s}, bid{|s}, budget{|s}, balance, visitors, sessions, followers, reviews, bounce rate,
  reach, frequency, {impression|click} share, organic, ltv, lifetime value, median, standard deviation, tax{|es}, vat, gst, exchange rate,
  video views, engagement, installs, position, target{|s}, goal{|s}, tacos, units, view through, new customers,
  cancel{|led|ed|lation|lations},
  first time, {new|repeat|returning} {buyers|shoppers}, {repeat|returning} customers
cannot.dimension: >-
  hour{|s|ly}, time of day, age{|s}, gender{|s}, city, cities, countr{y|ies}, weekday{|s}, weekends, day of {|the }week, quarterly, quarter{|s}, placement{|s}, match type{|s}, status, active, paused,
  in a row, consecutive, categor{y|ies}

de: "'s"
of: of, in, for, from, on, inside, within, among, amongst, across, at, during, out of, belonging to, in respect of, with respect to, with regard to, as regards, pertaining to, relating to, concerning
the: the, my, our, your
both: both
harmless: >-
  a, an, i, im, ive, id, ill, we, weve, wed, us, me, you, u, youre, mine, ours, is, are, was, were, be, been, being, am, do, does, did, done, can, could, would, may {i|we|be|have}, {i|we|you|it} may, might, must, shall,
  what, whats, whatd, how, how much, much, many, where, whose, there, theres, here, heres, thats, as, so, about, around, roughly, approximately, approx, like, into, out, off, back, via, regarding, re,
  um, umm, uh, uhh, er, erm, hm, hmm, ah, oh, ok, okay, k, alright, all right, right, well, yeah, yep, yes, sure, cool, great, nice, good, fine, perfect, awesome, interesting, got it, lol, anyway, btw, by the way,
  actually, basically, really, honestly, literally, simply, maybe, perhaps, probably, kind of, sort of, kinda, sorta, you know, quick, quickly, real quick, briefly, brief, asap, very, quite, pretty, still, even, already,
  want, wanted, wants, wanna, need, needs, needed, love, wonder, wondering, curious, know, see, seeing, seen, think, guess, hope, hoping, mind, possible, able, try, trying, let, lets, gotta, interested,
  get, gotten, go, goes, going, gone, went, come, comes, came, coming, taking, took, use, used, using, ran, running, drive, drives, drove, driven, driving, generat{e|es|ed|ing}, deliver{|s|ed|ing}, produc{e|es|ed|ing},
  receiv{e|es|ed|ing}, achiev{e|ed|ing}, brought, brings, bringing, pulled, pulls, record{|ed}, log{|ged}, saw, land{|ed}, sit, sits, sitting, stand, stands, look like, looks like, looked like, looks, looked, fare{|d}, manage{|d},
  attributed, attributable, incurred, booked, contribute{|d|s}, serve{|d}, shown, happen{|ed}, yield{|ed}, seem{|s|ed}, called, named, name{|s}, ad, ads, advertising, marketing, promotion{|s}, media, account, store, shop, business,
  number of, amount{|s}, count{|s}, value{|s}, figure, volume, metric, kpi, result, info, information, list of, view, format, form, column{|s}, row{|s}, thing{|s}, stuff, bit, some, single, whole, entire, exact, actual, current, currently,
  recent, recently, lately, latest, so far, to date, period, time, timeframe, window, date range, calendar, basis, terms of, side, front, at all, people, customers, users, threshold, cutoff, hang on, hold on, wait,
  at a glance, ballpark, rough, general, main, key, core, headline, usual, corresponding, respective, associated, mate, buddy, dude, man, guys, folks, there we go, no worries, no rush, if possible, if you can, if you could,
  if you dont mind, when you can, when you get a {chance|sec|second|minute|moment}, {a|one} {sec|second|minute|moment}, for me, for us, go ahead and, up for me, {what|how} {is|was} it, is it possible to, was it, is it, would it be,
  eaten, eat up, gobbled, swallowed, soaked, sucked, chewed, clocked, notched, scored, netted, fetched, attracted, drew, drawn, gave, given, giving, post{ed|ing}, register{ed|s},
  how many times, somewhere, anywhere, track{|ing|ed}, shaping up, holding up, getting on, get on, got on, coming along, pan out, panned out, turn out, turned out, wind up, wound up, works out, worked out,
  do the needful, the needful, revert, yaar, na, ji, bro, sir, madam, innit, blimey, crikey, gosh, god, jeez, damn, bloody, ouch, oof, yikes, phew, ugh, oops, whoa, huh, aha, haha, righto, lovely, brilliant, smashing, splendid, super,
  reckon, suppose, fancy, dying, keen, eager, itching, bother{|ing|ed}, remember, forgot, forget, forgotten, recall, feel{|s|ing}, felt, say, says, said, asking, asked, ask, talk{|ing}, speaking, mean to, sure thing, no idea,
  frankly, obviously, seriously, precisely, specifically, essentially, genuinely, properly, truly, totally, absolutely, certainly, definitely, ideally, hopefully, typically, ever, itself, themselves, ourselves, myself, anyhow,
  on earth, the heck, the hell, at the end of the day, to be honest, tbh, fyi, imo, bottom line, long story short, off the top, while {youre|you are} at it, while were at it, for starters, to start{| with}, first of all, first off, first things first,
  one thing, quick one, quick q, one more, lastly, finally, peek, glance, gander, squiz, idea, sense, picture, lowdown, scoop, deal, story, situation, tally, little, tiny, wee, nice and, simple, plain, straight, raw, proper,
  whatever, wherever, somehow, will you, would you, wont you, will do, thatll do, be a dear, do me a favo{|u}r, humo{|u}r me, bear with me, lot, bunch, lads, chaps, everyone, shoppers, buyers, punters,
  schedule, statement, {i|we} {should|would} be {|most |very }{grateful|obliged}{| if}, grateful, if you would, as to, herewith, hereby, accordingly, therefore, thereof, duly, relevant, applicable, at your {|earliest }convenience,
  e{m|mm|mmm|mmmm}, hmmm, ngl, lmao, omg, idk, bruh, rn, ya, yup, nope, lowkey, gonna need, or nah, or not, or what, scared, afraid, worried, nervous,
  chap, theres a good {chap|lad}, ta, he, she, him, her, thingy, thingie, couple of things, while ive got you, out of {interest|curiosity}, off the top of your head, if youd be so kind, keep it {short|brief|simple}, the foggiest, neither of us, none of us,
  how big, in money terms, in absolute terms, home, fast forward, cast your mind back, off the back of, going on, stick, pop, bag{|ged}, snag{|ged}, grabbed, won, win, gobbl{e|ing}, swallow{|ing}, limping along, do one thing, kidding myself, if any, if at all, of course,
  back then, for now, for a change, for a start, as usual, once more, no doubt, im afraid, after all, by any chance, any chance, any idea, as it were, so to speak, or so, or thereabouts, give or take, exactly how,
  {over|in|for|during} {the|that} same {period|window|timeframe|dates|days},
  will {be enough|suffice|be fine|be all}, {is|are} enough, that will be, enough, often, frequently, {id|i would|we would} appreciate, helpful, useful, it would help, further,
  {two|three|a few} {things|questions}, next question, {two|three} {figures|numbers}
request: >-
  please, pls, plz, kindly, show, showing, tell, give, gimme, list, display, find, fetch, check, double check, confirm, verify, provide, send, share with me, grab, report on, calculate, compute, work out, figure out, identify,
  help, remind, review, analy{s|z}e, flag, highlight, surface, print, return me, state, prepare, build, pick, select, pull up, bring up, look up, look at, take a look at, have a look at, walk me through, run me through, let me know,
  chuck me, ping me, shoot me, hit me with, throw me, dig out, fish out, rattle off, read out, lay out, spell out, spit out, knock up, rustle up, furnish, extract, fill me in,
  set out, enquire{|d}, inquire{|d}, require{|d|s}, supply, tabulate, compile, ascertain, establish, indicate, specify, let me have, submit, forward
purpose: so that, so {i|we} {can|could|know|have}, in order to, to help {me|us}, because, cos, coz, cuz, {as|since} {i|we} {need|have|am|are|want}, for the {purpose|purposes} of, further to, with a view to, {before|after|while|once} {i|we}, ahead of {my|our|the}, in preparation for, to prepare for, in case, before {my|our}
occasion: meeting{|s}, call, standup, stand up, presentation, sync, qbr, catch up, {weekly|monthly|quarterly|daily} {meeting|call|sync|review|standup|check in}, check in
aside: >-
  boss, manager, client{|s}, ceo, cfo, cmo, director, board, finance, accountant, accounting, auditor{|s}, audit, colleague, partner, investor{|s}, stakeholder{|s}, leadership, management,
  {|weekly |monthly |daily |quarterly |annual |status |month end }{report|reports|reporting|update|deck|newsletter}, slide{|s}, spreadsheet, sheet, email, memo, notes, ppt, excel, invoice{|s}, reconcil{e|ing|iation}, books, ledger, records, accrual{|s},
  month end close, thanks, thank you, thx, ty, cheers, appreciate{|d}, many thanks, thanks a lot, thanks so much, regards, best regards, hi, hello, hey, hiya, yo, dear, {|good }morning, good {afternoon|evening}, sorry, apologies, urgent{|ly},
  hurry, deadline, question, curiosity, reference, sanity check, {|im |i am }{writing|preparing|prepping|putting together|working on}, new here, in the car,
  co founder, cofounder, wife, husband, agency, bank, investor update, neck, nagging, pestering, chasing, hounding, lunch, coffee, train, flight,
  invoiced, brother, sister, in law, ca, office, plane,
  team{|s}, department, post mortem, postmortem, retro{|spective}, planning, pitch, proposal, briefing, offsite, agenda, vp, hq, vendor, supplier, supervisor, owner
