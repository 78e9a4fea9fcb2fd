# Model-written. The voice: a shop owner dictating on the phone, with fillers and no punctuation, mostly in Chinese.

- 呃昨天一共花了多少钱: in 09-16; show spend
  那前天呢: in 09-15; show spend
  成交金额呢: in 09-15; show revenue
- 那个帮我看一下上个礼拜的投产比是多少: in 09-07..09-13; show roi
  嗯按场景拆开看看: in 09-07..09-13; by scene; show roi
- 这个月到现在总共卖了多少钱啊: in 2026-09; show revenue
  跟上个月同期比呢: in 2026-09; show revenue; vs 08-01..08-17
- 我问一下啊最近七天哪三个计划最烧钱: in 7d; by campaign; top 3 spend
  这几个的投产怎么样: in 7d; by campaign; only those; show roi
  第二个每天的花费给我拉一下: in 7d; by date; only row 2; show spend
- 八月份销售额最高的五个宝贝是哪几个: in 2026-08; by product; top 5 revenue
  改成前十吧: in 2026-08; by product; top 10 revenue
  那七月份呢: in 2026-07; by product; top 10 revenue
- 嗯老客召回那个计划上个月花了多少出了多少单: in 2026-08; only campaign 老客召回; show spend, orders
  爆款加速呢: in 2026-08; only campaign 爆款加速; show spend, orders
- 就是那个近三十天每天的消耗给我画个图: in 30d; by date; show spend
  换成点击量: in 30d; by date; show clicks
- 上周有哪些词花了五百块以上一单都没出的: in 09-07..09-13; by keyword; if spend >= 500; if orders = 0
- 上个月投产不到二的计划有哪些啊: in 2026-08; by campaign; if roi < 2
  它们分别花了多少钱: in 2026-08; by campaign; only those; show spend
- 哎上周的花费比上上周涨了没有: in 09-07..09-13; show spend; vs 08-31..09-06
- 下个月大概能卖多少你给我估一下: decline
- 去年双十一那天成交了多少钱: in 2025-11-11; show revenue
  那今年六一八呢: in 06-18; show revenue
- 月亮椅最近半个月的转化率怎么样: in 15d; only product 月亮椅; show cvr
  蛋卷桌呢: in 15d; only product 蛋卷桌; show cvr
- 呃各个场景上个月的花费占比是多少: in 2026-08; by scene; share spend
- 今年每个月的销售额给我列一下我等会儿开会要用: in 01-01..09-17; by month; show revenue
  只看人群推广的: in 01-01..09-17; by month; only scene 人群推广; show revenue
- 不算品牌词防守的话上个月整体投产是多少: in 2026-08; not campaign 品牌词防守; show roi
- 高点击率测款这个计划这周花了多少: in 09-14..09-17; only campaign 高点击率测款; show spend
  上周呢: in 09-07..09-13; only campaign 高点击率测款; show spend
- 新客拉新那个计划昨天花了多少: decline
- 同行他们的投产一般都做到多少啊: decline
- 嗯八月比七月成交金额掉得最多的是哪个计划: in 2026-08; by campaign; vs 2026-07; bottom 1 revenue_change
- 上周花费环比涨幅最大的三个宝贝: in 09-07..09-13; by product; vs 08-31..09-06; top 3 spend_change_rate
- 昨天花了多少钱然后再看一下上周点击最多的三个关键词: in 09-16; show spend && in 09-07..09-13; by keyword; top 3 clicks
- 上个月花钱最多的那个计划里面哪个宝贝成交金额最高: in 2026-08; by campaign; top 1 spend >> in 2026-08; by product; only those; top 1 revenue
- 现在平均一个点击多少钱啊就看最近三天: in 3d; show cpc
- 那个那个八月中旬的加购和收藏有多少: in 08-11..08-20; show carts, favorites
  下旬呢: in 08-21..08-31; show carts, favorites
- 九月一号到九月十号每个计划的花费和投产: in 09-01..09-10; by campaign; show spend, roi
  把爆款加速去掉: in 09-01..09-10; by campaign; not campaign 爆款加速; show spend, roi
- 六月份以来一共烧了多少钱了: in 06-01..09-17; show spend
  按月看一下: in 06-01..09-17; by month; show spend
- 上周五的订单量是多少来着: in 09-11; show orders
- 帐篷核心词下面上个月点击单价最贵的五个词: in 2026-08; by keyword; only campaign 帐篷核心词; top 5 cpc
  第一个词带来多少成交金额: in 2026-08; only row 1; show revenue
- 八月份销售额同比怎么样: in 2026-08; show revenue; vs 2025-08
- 我们上个月净利润有多少: decline
- 嗯登山杖这个月卖了几单: in 2026-09; only product 碳纤维登山杖; show orders
  客单价多少: in 2026-09; only product 碳纤维登山杖; show aov
- 上个月花费超过三万的计划都有谁: in 2026-08; by campaign; if spend > 30000
- 近一个月花费在一万到两万之间的宝贝给我找出来: in 30d; by product; if spend >= 10000; if spend <= 20000
- 啊对了这个月哪天的成交金额最高: in 2026-09; by date; top 1 revenue
- 上个月投产最差的三个计划是啥: in 2026-08; by campaign; bottom 3 roi
  那上周呢: in 09-07..09-13; by campaign; bottom 3 roi
  这三个的点击率和转化率看一下: in 09-07..09-13; by campaign; only those; show ctr, cvr
- 关键词推广上个月占了总花费的百分之多少: in 2026-08; by scene; only scene 关键词推广; share spend
- 看下展现量: in 7d; show impressions
- 七夕那天花了多少卖了多少钱: in 08-19; show spend, revenue
- 嗯这个季度每周的投产走势: in 07-01..09-17; by week; show roi
- 上个月广东省的花费是多少: decline
- 卡式炉这个词最近两周点了多少次花了多少钱: in 14d; only keyword 卡式炉; show clicks, spend
  按天看: in 14d; by date; only keyword 卡式炉; show clicks, spend
- 麻烦看下上周点击率百分之五以上的关键词: in 09-07..09-13; by keyword; if ctr >= 0.05
- 老客召回和爆款加速上周的成交成本分别是多少: in 09-07..09-13; by campaign; only campaign 老客召回, 爆款加速; show cpa
- 双11蓄水那个计划去年十月花了多少钱: in 2025-10; only campaign 双11蓄水; show spend
- 上个月的费比是多少啊: in 2026-08; show acos
  哪个宝贝的加购最多: in 2026-08; by product; top 1 carts
- 呃那个冲锋裤上周卖了多少钱: decline
- 华南那个计划八月份投产多少: in 2026-08; only campaign 新客拉新-华南; show roi
  环比呢: in 2026-08; only campaign 新客拉新-华南; show roi; vs 2026-07
- 7天速干袜上个月出了多少单: in 2026-08; only product 7天速干袜; show orders
- 上个月花了两万五以上而且投产低于二点五的计划: in 2026-08; by campaign; if spend >= 25000; if roi < 2.5
- 今年三月份的花费跟去年三月比怎么样: decline
- 嗯除了货品全站推广上周订单最多的两个计划是哪两个: in 09-07..09-13; by campaign; not scene 货品全站推广; top 2 orders
- 你帮我查一下人群推广上个礼拜花了多少: in 09-07..09-13; only scene 人群推广; show spend
  每个计划分别多少: in 09-07..09-13; by campaign; only scene 人群推广; show spend
  那这周呢: in 09-14..09-17; by campaign; only scene 人群推广; show spend
- 嗯最近十天出单最多的三个宝贝: in 10d; by product; top 3 orders
  那曝光呢: in 10d; by product; top 3 impressions
  好那第一个花了多少钱: in 10d; only row 1; show spend
- 昨天的点击率比前天高还是低: in 09-16; show ctr; vs 09-15
- 黑胶天幕今年一共卖了多少钱: in 01-01..09-17; only product 黑胶天幕; show revenue
  一个月一个月的给我看下: in 01-01..09-17; by month; only product 黑胶天幕; show revenue

- um how much did we spend yesterday: in 09-16; show spend
  and the day before yesterday: in 09-15; show spend
- okay so give me the top five products by sales last month: in 2026-08; by product; top 5 revenue
  uh what's the roi on those: in 2026-08; by product; only those; show roi
  and how many orders did the third one get: in 2026-08; only row 3; show orders
- hey how many orders have we had so far this month: in 2026-09; show orders
  break that down by campaign: in 2026-09; by campaign; show orders
- so uh did sales go up last week compared to the week before: in 09-07..09-13; show revenue; vs 08-31..09-06
- which campaign had the worst roas in august: in 2026-08; by campaign; bottom 1 roi
  what about july: in 2026-07; by campaign; bottom 1 roi
- can you tell me like how much low cpc autopilot spent in the past week: in 7d; only campaign Low CPC Autopilot; show spend
  and clicks: in 7d; only campaign Low CPC Autopilot; show clicks
- show me daily sales for the last ten days please: in 10d; by date; show revenue
- um any keywords that spent over a thousand last month with no orders: in 2026-08; by keyword; if spend > 1000; if orders = 0
- how much are we gonna make next week: decline
- how much did the ridge bring in last month in sales: decline
- alright what was the conversion rate on the storm shell jacket in august: in 2026-08; only product Storm Shell Jacket; show cvr
  how about the daypack: in 2026-08; only product Ridge 20L Daypack; show cvr
- i need total spend since august first for the accountant: in 08-01..09-17; show spend
  without lookalike 3: in 08-01..09-17; not campaign Lookalike 3; show spend
- let's see which three products grew the most in revenue in august versus july: in 2026-08; by product; vs 2026-07; top 3 revenue_change
- how much did summer clearance spend last week: in 09-07..09-13; only campaign Summer Clearance; show spend
  okay what about in june: in 2026-06; only campaign Summer Clearance; show spend
- uh give me yesterday's sales and also last month's spend by scene: in 09-16; show revenue && in 2026-08; by scene; show spend
- what were our top three keywords by clicks in the last thirty days: in 30d; by keyword; top 3 clicks
  actually make it five: in 30d; by keyword; top 5 clicks
- you know what just tell me the cost per order last week thanks: in 09-07..09-13; show cpa
- what did we spend on rainy days last month: decline
- so what percent of our sales came from each scene last month: in 2026-08; by scene; share revenue
- how many clicks did we get on monday: in 09-14; show clicks
