# Model-written. Voice: a founder; colloquial, rambling British and Indian English, with some Chinese.
- Right, morning, before I dash off, how much did we fork out on ads last week, all in?: in 09-07..09-13; show spend
  And what did that bring in, sales-wise?: in 09-07..09-13; show revenue
  Go on then, same for the week before that.: in 08-31..09-06; show revenue
- Which three campaigns chewed through the most money in August? I've a nasty feeling I know.: in 2026-08; by campaign; top 3 spend
  The second one, how many orders did it rack up?: in 2026-08; only row 2; show orders
  And what sort of ROAS did we get out of it?: in 2026-08; only campaign 老客召回; show roi
- Do one thing, just tell me yesterday's spend and clicks, no?: in 09-16; show spend, clicks
  Day before yesterday also tell.: in 09-15; show spend, clicks
- Campaign-wise revenue for last month, kindly do the needful.: in 2026-08; by campaign; show revenue
  Leave out that Lookalike one, yaar.: in 2026-08; by campaign; not campaign Lookalike 3; show revenue
- I was chatting to my co-founder and neither of us had the foggiest what the conversion rate's been over the past fortnight.: in 14d; show cvr
  Chop that up by scene for me, would you?: in 14d; by scene; show cvr
- What d'you reckon we'll pull in over Christmas this year?: decline
- Give us the five products that raked in the most revenue over the last thirty days, there's a good chap.: in 30d; by product; top 5 revenue
  Actually, bump that up to eight.: in 30d; by product; top 8 revenue
  Now do it on orders instead.: in 30d; by product; top 8 orders
- Any keywords that swallowed more than 50 last week and didn't land a single order? Money down the drain, that.: in 09-07..09-13; by keyword; if spend > 50; if orders = 0
- Did sales pick up in August compared to July, or am I kidding myself?: in 2026-08; vs 2026-07; show revenue
  And set against August last year?: in 2026-08; vs 2025-08; show revenue
- Which all campaigns crossed five lakh impressions last month, more than five lakh I mean?: in 2026-08; by campaign; if impressions > 500000
  For those only, what is the CTR coming to?: in 2026-08; by campaign; only those; show ctr
- That Autopilot thingy, what's it been setting us back per click so far this month?: in 09-01..09-17; only campaign Low CPC Autopilot; show cpc
  How about Generic Hiking?: in 09-01..09-17; only campaign Generic Hiking Search; show cpc
- Walk me through the spend day by day for the last ten days, I want to see where it went pear-shaped.: in 10d; by date; show spend
  Chuck in the revenue alongside it.: in 10d; by date; show spend, revenue
- How's the Ridge doing for sales this month?: decline
- How big a slice of August's spend did each scene gobble up?: in 2026-08; by scene; share spend
- Whose revenue fell off a cliff last week versus the week before? Give me the three products with the biggest drop, in money terms.: in 09-07..09-13; vs 08-31..09-06; by product; bottom 3 revenue_change
- Dig out whichever campaign we spent most on last month and then show me its top two products by revenue.: in 2026-08; by campaign; top 1 spend >> in 2026-08; only those; by product; top 2 revenue
- Couple of things while I've got you, how many orders came in yesterday, and which three keywords got the most clicks last week?: in 09-16; show orders && in 09-07..09-13; by keyword; top 3 clicks
- Bar 品牌词防守, which is a bit of a cheat frankly, what was our overall ROI in August?: in 2026-08; not campaign 品牌词防守; show roi
- I am having one doubt, Pathfinder Shoes got how many orders from 1st September till 10th September?: in 09-01..09-10; only product Pathfinder Shoes; show orders
  Same thing for the Daypack also.: in 09-01..09-10; only product Ridge 20L Daypack; show orders
- What's Decathlon shelling out on tent ads these days?: decline
- The investors are breathing down my neck, so month-on-month isn't needed, just plain revenue for each month this year.: in 01-01..09-17; by month; show revenue
- Name and shame, please, the four campaigns with the most rubbish ROAS over the past month.: in 30d; by campaign; bottom 4 roi
  And the best four, to cheer me up?: in 30d; by campaign; top 4 roi
- Cast your mind back to Summer Clearance, what did we splash out on it in June?: in 2026-06; only campaign Summer Clearance; show spend
  Which products did that go on, how much apiece?: in 2026-06; only campaign Summer Clearance; by product; show spend
- How many times did people pop the Storm Shell in their basket last week?: in 09-07..09-13; only product Storm Shell Jacket; show carts
- What was our best day for takings in August, out of interest?: in 2026-08; by date; top 1 revenue
  And in July?: in 2026-07; by date; top 1 revenue
- Show me the campaigns that spent north of twenty grand in August but had a ROAS under 2.5.: in 2026-08; by campaign; if spend > 20000; if roi < 2.5
- After wages and rent and all that gubbins, what profit did we clear last month?: decline
- Since 1st of July till date, how much we have spent on hiking boots keyword?: in 07-01..09-17; only keyword hiking boots; show spend
  Month-wise break-up please.: in 07-01..09-17; only keyword hiking boots; by month; show spend
- Which five keywords were the dearest per click last month? Costing an arm and a leg, some of them.: in 2026-08; by keyword; top 5 cpc
  Only within Generic Hiking Search, mind.: in 2026-08; only campaign Generic Hiking Search; by keyword; top 5 cpc
- Stick trekking poles and rain poncho side by side for me, clicks and spend, last 30 days.: in 30d; by keyword; only keyword trekking poles, rain poncho; show clicks, spend
- Which two campaigns shot up the most in clicks, percentage-wise, August over July?: in 2026-08; vs 2026-07; by campaign; top 2 clicks_change_rate
- What's the average order value been like this quarter, then? I ought to know, really.: in 07-01..09-17; show aov
- How much of last month's revenue was down to the Merino Base Layer, as a percentage?: in 2026-08; by product; only product Merino Base Layer; share revenue
- Tot up the spend week by week from the 3rd of August through to the 13th of September, ta.: in 08-03..09-13; by week; show spend
  Just for Lookalike 3 now.: in 08-03..09-13; by week; only campaign Lookalike 3; show spend
- How did the Diwali Dhamaka campaign get on for revenue last October?: decline
- Last week Friday I was out of station, so what was the revenue that day?: in 09-11; show revenue
  Which two products got the most clicks?: in 09-11; by product; top 2 clicks
- Long story short, I need to know what each order cost us in ads last week, campaign by campaign.: in 09-07..09-13; by campaign; show cpa
  Line them up cheapest first.: in 09-07..09-13; by campaign; bottom cpa
- Take the best-selling product by revenue last week and show me how its clicks went each day that week.: in 09-07..09-13; by product; top 1 revenue >> in 09-07..09-13; only those; by date; show clicks
- Are there any products limping along on fewer than two hundred orders in August?: in 2026-08; by product; if orders < 200
  What did we blow on each of them?: in 2026-08; by product; only those; show spend
- That keyword, best gaiters 2026, did it get many impressions in July? Give me the number.: in 2026-07; only keyword best gaiters 2026; show impressions
- What time of day do we get the most clicks, morning or after tea?: decline
- Has our cost per click crept up last week on the week before?: in 09-07..09-13; vs 08-31..09-06; show cpc
  Scene by scene?: in 09-07..09-13; vs 08-31..09-06; by scene; show cpc
- Tell me na, July spend was how much, and August ROAS was how much?: in 2026-07; show spend && in 2026-08; show roi
- Setting aside the Carabiner and the Daypack, which three products had the highest click-through rate last month?: in 2026-08; by product; not product Click-Lock Carabiner, Ridge 20L Daypack; top 3 ctr
- Which campaigns landed anywhere between 3 and 5 on ROAS over the past week?: in 7d; by campaign; if roi >= 3; if roi <= 5
- Singles' Day last year was bonkers, remind me what we did in sales on the day itself.: in 2025-11-11; show revenue
  And what did we cough up for it?: in 2025-11-11; show spend
- Off the top of your head, what's the damage on ad spend this week so far?: in 09-14..09-17; show spend
- On which days in September did we manage at least 200 orders, give us the list.: in 09-01..09-17; by date; if orders >= 200
- Tell me August's sales but only from the punters who'd never have bought otherwise.: decline
- 哎我跟你说，刚下飞机脑子还是懵的，上个月广告上到底砸进去多少钱？: in 2026-08; show spend
  那换回来多少销售额呢: in 2026-08; show revenue
  掰开了按计划给我说说: in 2026-08; by campaign; show revenue
- 咱家那些货里头，近三个月成交金额挑大梁的是哪三样？: in 90d; by product; top 3 revenue
  头一个的投产比怎么样: in 90d; only row 1; show roi
- 老客召回那摊子事儿，上礼拜拢共成了多少单啊: in 09-07..09-13; only campaign 老客召回; show orders
  比前一个礼拜多了还是少了: in 09-07..09-13; vs 08-31..09-06; only campaign 老客召回; show orders
- 我就纳了闷了，八月份投产比连三都不到的计划都是哪些个: in 2026-08; by campaign; if roi < 3
- 晚上约了投资人吃饭，你把今年上半年一个月一个月的销售额给我捋一捋: in 01-01..06-30; by month; show revenue
- 你估摸着下个月要是多投一倍能多卖多少: decline
- 别的先不管，刨去货品全站推广，昨天一共花出去多少: in 09-16; not scene 货品全站推广; show spend
- 那个露营灯，就是复古的那款，八月有多少人次点了收藏: in 2026-08; only product 复古露营灯; show favorites
  气炉呢: in 2026-08; only product 分体式气炉; show favorites
- 说句实在的，上个月几个场景的成交额各占几成: in 2026-08; by scene; share revenue
- 八月跟七月一比，订单多出来最多的是哪两个计划，回头我得夸夸人家: in 2026-08; vs 2026-07; by campaign; top 2 orders_change
- 过去这二十天点击量拔尖的六个词儿念给我听听: in 20d; by keyword; top 6 clicks
  用不着那么多，留仨: in 20d; by keyword; top 3 clicks
- 睡袋长尾那个计划打八月十五号起到现在，平均点一下合多少钱: in 08-15..09-17; only campaign 睡袋长尾词; show cpc
- I'm on the train so keep it short, how many clicks did we notch up on the 9th of September?: in 09-09; show clicks
  And off the back of how many impressions?: in 09-09; show impressions
- Rattle off the six keywords that brought home the most revenue in July, if you'd be so kind.: in 2026-07; by keyword; top 6 revenue
  What were we paying a click on those?: in 2026-07; by keyword; only those; show cpc
- Basically what happened is my CA is asking, so total ad spend from April to June this year, please revert.: in 04-01..06-30; show spend
  Scene-wise also he wants.: in 04-01..06-30; by scene; show spend
- Is the 45L Backpack earning its keep? What's its ROAS over the last sixty days?: in 60d; only product Ridge 45L Backpack; show roi
  Carve it up between the campaigns.: in 60d; only product Ridge 45L Backpack; by campaign; show roi
- Which one campaign did we rein in the hardest, biggest fall in spend, last week against the week before?: in 09-07..09-13; vs 08-31..09-06; by campaign; bottom 1 spend_change
- Humour me, what share of last week's clicks did each campaign bag?: in 09-07..09-13; by campaign; share clicks
- My brother-in-law swears blind nobody clicks on fleece hoodie, so what was its click-through rate in August?: in 2026-08; only keyword fleece hoodie; show ctr
  And hydration vest, while we're at it?: in 2026-08; only keyword hydration vest; show ctr
- Fish out the keywords with upwards of a thousand clicks last month, a thousand or more, that is.: in 2026-08; by keyword; if clicks >= 1000
- Yesterday itself how much revenue 爆款加速 has made, boss?: in 09-16; only campaign 爆款加速; show revenue
  How does that stack up against the day before?: in 09-16; vs 09-15; only campaign 爆款加速; show revenue
- Which month this year did we part with the most cash on ads?: in 01-01..09-17; by month; top 1 spend
- How many tents have we got knocking about in the warehouse?: decline
- What were we paying per thousand impressions back in March, when things were quiet?: in 2026-03; show cpm
  Fast forward to August?: in 2026-08; show cpm
- 回头再聊别的，先告诉我上礼拜哪两样货最吃广告费: in 09-07..09-13; by product; top 2 spend
