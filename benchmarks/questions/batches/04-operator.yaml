# Model-written. Voice: a young e-commerce operator chatting; slang, typos, traditional characters, mixed Chinese and English.
- 宝 昨儿个一共烧了多少米: in 09-16; show spend
  出了几单啊那: in 09-16; show orders
  前天捏: in 09-15; show orders
- 最烧钱的仨计划是哪几个啊 上周的哈: in 09-07..09-13; by campaign; top 3 spend
  这仨roi咋样: in 09-07..09-13; by campaign; only those; show roi
  它们的ppc也给我瞅瞅: in 09-07..09-13; by campaign; only those; show cpc
- 近7天gmv top5的宝贝甩我一下 急急急: in 7d; by product; top 5 revenue
  算了 来10个吧: in 7d; by product; top 10 revenue
  月亮椅踢掉 看腻了: in 7d; by product; not product 月亮椅; top 10 revenue
- 幫我睇下上個月每個場景嘅花費: in 2026-08; by scene; show spend
  換成點擊率: in 2026-08; by scene; show ctr
- 转化律多少来着 爆款加速 这个月的: in 09-01..09-17; only campaign 爆款加速; show cvr
  一天一天的给我拉出来: in 09-01..09-17; only campaign 爆款加速; by date; show cvr
- 家人们谁懂啊 老板又催了 上周投产笔多少: in 09-07..09-13; show roi
  跟上上周比是涨了还是跌了: in 09-07..09-13; vs 08-31..09-06; show roi
- 有没有那种花了50块以上一单都没出的词 近七天: in 7d; by keyword; if spend >= 50; if orders = 0
- 明天能爆单不 给我算一卦: decline
- last week的spend帮我by campaign拉一下 thx: in 09-07..09-13; by campaign; show spend
  只要人群推广的哈 忘说了: in 09-07..09-13; by campaign; only scene 人群推广; show spend
- 蛋卷桌被加购了多少次 emmm 就近半个月吧: in 15d; only product 蛋卷桌; show carts
  钛杯嘞: in 15d; only product 钛杯450ml; show carts
  收藏呢 顺便: in 15d; only product 钛杯450ml; show favorites
- 8月消耗破3w的计划都有谁 超过3w的那种: in 2026-08; by campaign; if spend > 30000
  它们各自成交额多少哇: in 2026-08; by campaign; only those; show revenue
- ppc贵到离谱 近30天最贵的5个关键次是啥: in 30d; by keyword; top 5 cpc
  最便宜的5个呢: in 30d; by keyword; bottom 5 cpc
- 上周gmv环比掉得最狠的3个品 按掉的金额算: in 09-07..09-13; vs 08-31..09-06; by product; bottom 3 revenue_change
- 隔壁牧高笛上周roi多少 想偷看一眼: decline
- 近兩週曝光走勢來一個 按天: in 14d; by date; show impressions
  只看高点击率测款: in 14d; by date; only campaign 高点击率测款; show impressions
- 618那天卖了多少钱来着 我失忆了: in 06-18; show revenue
  去年双11呢: in 2025-11-11; show revenue
- 三个场景各吃掉了百分之多少的消耗啊 8月: in 2026-08; by scene; share spend
- lookalike那个计划 上礼拜 cpa 多少: in 09-07..09-13; only campaign Lookalike 3; show cpa
  换autopilot那个康康: in 09-07..09-13; only campaign Low CPC Autopilot; show cpa
- 云顶昨天卖了几单: decline
- 上周花钱最猛的那个计划 里面哪2个宝贝成交额最高: in 09-07..09-13; by campaign; top 1 spend >> in 09-07..09-13; only those; by product; top 2 revenue
- 昨天点击多少 哦对还有上周roi前三的计划也要: in 09-16; show clicks && in 09-07..09-13; by campaign; top 3 roi
- 品牌词防守不算哈 那个太水了 近30天整体投产多少: in 30d; not campaign 品牌词防守; show roi
- ＲＯＩ垫底的４个计划，８月份，我要去挨骂了😭: in 2026-08; by campaign; bottom 4 roi
  7月的也来一份: in 2026-07; by campaign; bottom 4 roi
- 卡式炉这词最近10天点击和花废多少: in 10d; only keyword 卡式炉; show clicks, spend
  围炉煮茶捏: in 10d; only keyword 围炉煮茶; show clicks, spend
- 这周到现在每天花多少 画个图呗: in 09-14..09-17; by date; show spend
- 點擊率超過3%的關鍵詞有哪些 上週 麻煩啦: in 09-07..09-13; by keyword; if ctr > 0.03
- 9.1到9.10 秋冬上新 gmv+订单数: in 09-01..09-10; only campaign 秋冬上新; show revenue, orders
  拆到宝贝: in 09-01..09-10; only campaign 秋冬上新; by product; show revenue, orders
- 昨天直播间进了多少人啊: decline
- 8月比7月点击涨幅最猛的五个词 冲: in 2026-08; vs 2026-07; by keyword; top 5 clicks_change_rate
- 销量王马灯 上月 展现量 有多少呀: in 2026-08; only keyword 销量王马灯; show impressions
- 7天速干袜近30天出了多少单 感觉凉了: in 30d; only product 7天速干袜; show orders
  环比呢: in 30d; vs 07-19..08-17; only product 7天速干袜; show orders
- 华东华南俩拉新计划pk一下roi 上个月 各是多少: in 2026-08; by campaign; only campaign 新客拉新-华东, 新客拉新-华南; show roi
- 今年每个月的gmv给我整一个 做ppt用: in 01-01..09-17; by month; show revenue
  消耗也加上 俩都要: in 01-01..09-17; by month; show revenue, spend
- 近30天哪天单量最炸: in 30d; by date; top 1 orders
- 炉具那个计划里 点击最多的3个词 上周 速速: in 09-07..09-13; only campaign 炉具Top10冲量; by keyword; top 3 clicks
  第二个花了多少: in 09-07..09-13; only row 2; show spend
- 上个月roi不到3还花了2k以上的品 都给我揪出来: in 2026-08; by product; if roi < 3; if spend >= 2000
- 把那几个不太行的计划的那个数给我一下: decline
- 客单价多少啊咱家 上周六: in 09-12; show aov
  周日嘞: in 09-13; show aov
- 老客召回占了全店多少gmv 百分比 就8月: in 2026-08; by campaign; only campaign 老客召回; share revenue
- 8月销售额同比咋样 涨没涨: in 2026-08; vs 2025-08; show revenue
  分场景康康: in 2026-08; vs 2025-08; by scene; show revenue
- hiking boots跟trail runners这俩词的cvr分别多少 近一个月: in 30d; by keyword; only keyword hiking boots, trail runners; show cvr
- 露营帐篷这个词上周给黑胶天幕这个宝贝带了几单: decline
- 吃饭前最后一问 全站推广近3天花了几个钱: in 3d; only scene 货品全站推广; show spend
- 加購最多的六個寶貝 八月中旬的: in 08-11..08-20; by product; top 6 carts
  這幾個的轉化率呢: in 08-11..08-20; by product; only those; show cvr
- 从8月24到9月13 一周一周看下投产: in 08-24..09-13; by week; show roi
- 帐蓬核心词昨天消耗多少鸭: in 09-16; only campaign 帐篷核心词; show spend
- 上周ppc在1块到2块之间的计划 有哪些捏: in 09-07..09-13; by campaign; if cpc >= 1; if cpc <= 2
- 近30天点击第一的那个词 它每天的花费拉一下: in 30d; by keyword; top 1 clicks >> in 30d; only those; by date; show spend
- 上周的花费 啊不对 上个月的花费: in 2026-08; show spend
  roi最能打的俩计划是谁: in 2026-08; by campaign; top 2 roi
- 上周女生点的多还是男生点的多: decline
- 搪瓷碗9月以来gmv多少 另外鹅绒睡袋8月加购多少: in 09-01..09-17; only product 收藏版搪瓷碗; show revenue && in 2026-08; only product 鹅绒睡袋800FP; show carts
- 上周哪个计划比前一周多烧的钱最多 就要一个: in 09-07..09-13; vs 08-31..09-06; by campaign; top 1 spend_change
- 曝光过40w的宝贝有啥 8月 不含正好40w的: in 2026-08; by product; if impressions > 400000
- yo how much did we burn yday lol: in 09-16; show spend
  n clicks?: in 09-16; show clicks
- gimme top 5 kws by gmv, last wk pls: in 09-07..09-13; by keyword; top 5 revenue
  ctr for those?: in 09-07..09-13; by keyword; only those; show ctr
- roas on the merino thing, last 14 days, ty: in 14d; only product Merino Base Layer; show roi
  daily pls: in 14d; only product Merino Base Layer; by date; show roi
- campaings w/ spend over 6k last week, go: in 09-07..09-13; by campaign; if spend > 6000
- aug impresions per scene btw, boss is asking: in 2026-08; by scene; show impressions
  same but 7月: in 2026-07; by scene; show impressions
- whats our tiktok follower count rn: decline
- ngl kinda scared, 3 lowest cvr products this month?: in 09-01..09-17; by product; bottom 3 cvr
  w/o the carabiner: in 09-01..09-17; by product; not product Click-Lock Carabiner; bottom 3 cvr
- orders last week vs the wk before, up or nah: in 09-07..09-13; vs 08-31..09-06; show orders
- cpc for low cost camping gear, past 30d: in 30d; only keyword low cost camping gear; show cpc
- summer clearance gmv in june was how much again: in 2026-06; only campaign Summer Clearance; show revenue
  split by product plz: in 2026-06; only campaign Summer Clearance; by product; show revenue
- mtd spend + revenue, everything except 爆款加速, just the total: in 09-01..09-17; not campaign 爆款加速; show spend, revenue
- add to carts for pathfinder, last monday of aug i mean aug 31: in 08-31; only product Pathfinder Shoes; show carts
- 關鍵詞推廣底下各計劃的cpm 近五天 拜託惹: in 5d; only scene 关键词推广; by campaign; show cpm
  从高到低排一下: in 5d; only scene 关键词推广; by campaign; top cpm
- 摸鱼中 顺手查下 天幕遮阳棚这个词8月带了多少gmv: in 2026-08; only keyword 天幕遮阳棚; show revenue
  那7月嘞: in 2026-07; only keyword 天幕遮阳棚; show revenue
- 收藏量前三的品 近20天 搞快点搞快点: in 20d; by product; top 3 favorites
  老三卖了多少钱: in 20d; only row 3; show revenue
- 费比超45%的计划有木有 上个月的 有的话列出来: in 2026-08; by campaign; if acos > 0.45
- 多少啊到底 月亮椅的点击绿 上周三: in 09-09; only product 月亮椅; show ctr
- 8月下旬消耗top3的词 野岚旗舰店这个词别算进去: in 08-21..08-31; by keyword; not keyword 野岚旗舰店; top 3 spend
  成交笔数分别多少 这几个: in 08-21..08-31; by keyword; only those; show orders
- 蛋卷桌在各个计划里分别烧了多少 上周 我怀疑重复投了: in 09-07..09-13; only product 蛋卷桌; by campaign; show spend
- 昨天vs前天 成交额差多少: in 09-16; vs 09-15; show revenue
- 睡袋那个宝贝上周加购多少: decline
- 周报要交了救命 上周展现 点击 花费 成交额 一把梭给我: in 09-07..09-13; show impressions, clicks, spend, revenue
