# Model-written. Voice: a media buyer (投手) at her desk, typing quick questions in trade jargon, mostly in Chinese.
- 昨天大盘跑了多少消耗: in 09-16; show spend
  前天呢: in 09-15; show spend
  分场景拉一下: in 09-15; by scene; show spend
- 拉下近7天各计划的消耗 ppc 投产: in 7d; by campaign; show spend, cpc, roi
  品牌词防守剔掉: in 7d; by campaign; show spend, cpc, roi; not campaign 品牌词防守
- 上周最烧钱的5个词: in 09-07..09-13; by keyword; top 5 spend
  这几个词投产咋样: in 09-07..09-13; by keyword; only those; show roi
- 爆款加速昨天roi跑到多少了: in 09-16; only campaign 爆款加速; show roi
  秋冬上新那条呢: in 09-16; only campaign 秋冬上新; show roi
- 近14天消耗过500但投产不到2的词筛出来: in 14d; by keyword; if spend > 500; if roi < 2
- 帐篷核心词近半个月ppc分日走势: in 15d; by date; only campaign 帐篷核心词; show cpc
  换ctr看看: in 15d; by date; only campaign 帐篷核心词; show ctr
  时间拉长到近30天: in 30d; by date; only campaign 帐篷核心词; show ctr
- 上周gmv环比掉得最多的3个计划: in 09-07..09-13; vs 08-31..09-06; by campaign; bottom 3 revenue_change
- 8月三个场景的消耗占比: in 2026-08; by scene; share spend
- 本月到现在累计消耗和成交额 对下账: in 09-01..09-17; show spend, revenue
- 近3天ppc最贵的十个词: in 3d; by keyword; top 10 cpc
  留前五就行: in 3d; by keyword; top 5 cpc
  只看炉具那个计划的: in 3d; by keyword; top 5 cpc; only campaign 炉具Top10冲量
- 昨天有点击没出单的词: in 09-16; by keyword; if clicks > 0; if orders = 0
- 月亮椅这个链接上周出了多少单: in 09-07..09-13; only product 月亮椅; show orders
  拆到计划: in 09-07..09-13; by campaign; only product 月亮椅; show orders
- 竞品卡式炉现在出价多少: decline
- 人群推广近30天展点消: in 30d; only scene 人群推广; show impressions, clicks, spend
- 0901-0910全店费比: in 09-01..09-10; show acos
- 上个月投产垫底的三个品: in 2026-08; by product; bottom 3 roi
  第一个花了多少: in 2026-08; only row 1; show spend
- 华东和华南两条拉新计划 近7天cpa分别多少: in 7d; by campaign; only campaign 新客拉新-华东, 新客拉新-华南; show cpa
- 新客拉新那条昨天cpm多少: decline
- 去掉品牌词防守 上周整体roi还剩多少: in 09-07..09-13; not campaign 品牌词防守; show roi
- 618当天消耗和gmv: in 06-18; show spend, revenue
  去年双十一呢: in 2025-11-11; show spend, revenue
- 睡袋长尾词下面的词 近30天按转化率从高到低排: in 30d; by keyword; only campaign 睡袋长尾词; top cvr
- 昨天消耗比前天涨了没: in 09-16; vs 09-15; show spend
  各计划的呢: in 09-16; vs 09-15; by campaign; show spend
- 上周消耗第一的计划里 点击量前3的宝贝是啥: in 09-07..09-13; by campaign; top 1 spend >> in 09-07..09-13; only those; by product; top 3 clicks
- 近30天展现1w以上 点击率低于3%的词: in 30d; by keyword; if impressions >= 10000; if ctr < 0.03
- 写日报用 昨日消耗/点击/成交笔数/ROI: in 09-16; show spend, clicks, orders, roi
- 高点击率测款这周加购收藏各多少: in 09-14..09-17; only campaign 高点击率测款; show carts, favorites
  分宝贝看: in 09-14..09-17; by product; only campaign 高点击率测款; show carts, favorites
  上周的也拉一下: in 09-07..09-13; by product; only campaign 高点击率测款; show carts, favorites
- 昨天分时消耗拉一下 看看几点撞线的: decline
- 今年每个月的投产 画个折线: in 01-01..09-17; by month; show roi
  只要全站推广的: in 01-01..09-17; by month; only scene 货品全站推广; show roi
- 8月ppc环比涨幅top5关键词: in 2026-08; vs 2026-07; by keyword; top 5 cpc_change_rate
- 露营帐篷这个词近7天点击单价和转化率: in 7d; only keyword 露营帐篷; show cpc, cvr
  户外帐篷呢: in 7d; only keyword 户外帐篷; show cpc, cvr
- 上周roi在2到4之间的计划有哪些: in 09-07..09-13; by campaign; if roi >= 2; if roi <= 4
  它们各自消耗多少: in 09-07..09-13; by campaign; only those; show spend
- 昨天总消耗，再给我上周成交额前三的词: in 09-16; show spend && in 09-07..09-13; by keyword; top 3 revenue
- 爆款加速上个月吃掉了全店百分之多少的消耗: in 2026-08; by campaign; only campaign 爆款加速; share spend
- 9月上旬哪天投产最高: in 09-01..09-10; by date; top 1 roi
  最低的呢: in 09-01..09-10; by date; bottom 1 roi
- 预算再加30%明天能出多少单: decline
- lookalike近两周成交成本: in 14d; only campaign Lookalike 3; show cpa
  环比呢: in 14d; vs 08-20..09-02; only campaign Lookalike 3; show cpa
- 8月gmv同比: in 2026-08; vs 2025-08; show revenue
- 8.3到8.30 关键词推广按周看消耗和投产: in 08-03..08-30; by week; only scene 关键词推广; show spend, roi
- 近7天各词质量分: decline
- 鹅绒睡袋近一个月客单多少: in 30d; only product 鹅绒睡袋800FP; show aov
- 上周五加购top5单品: in 09-11; by product; top 5 carts
  不算月亮椅: in 09-11; by product; top 5 carts; not product 月亮椅
- 近30天点击破200的词里 挑投产最高的8个 我要加价: in 30d; by keyword; if clicks > 200; top 8 roi
- 老客召回上周跑得咋样 看下消耗和投产就行: in 09-07..09-13; only campaign 老客召回; show spend, roi
  跟上上周比一下: in 09-07..09-13; vs 08-31..09-06; only campaign 老客召回; show spend, roi
- 云顶那个品昨天点击多少: decline
- 近三天分计划分日消耗: in 3d; by campaign, date; show spend
- 上周点击环比增量最大的5个宝贝: in 09-07..09-13; vs 08-31..09-06; by product; top 5 clicks_change
- 蛋卷桌在老客召回里8月的cvr: in 2026-08; only product 蛋卷桌; only campaign 老客召回; show cvr
- 双11蓄水去年10月15到11月10号攒了多少加购: in 2025-10-15..2025-11-10; only campaign 双11蓄水; show carts
- 本月消耗超8k的计划: in 09-01..09-17; by campaign; if spend > 8000
  门槛改成1.5w: in 09-01..09-17; by campaign; if spend > 15000
- 月亮椅上周是哪些关键词带的成交: decline
- 关键词推广里昨天ctr倒数前二的计划: in 09-16; by campaign; only scene 关键词推广; bottom 2 ctr
- 销量王马灯 近15天曝光: in 15d; only keyword 销量王马灯; show impressions
- yday spend + roas by campaign: in 09-16; by campaign; show spend, roi
  same for last wk: in 09-07..09-13; by campaign; show spend, roi
  excl Lookalike 3: in 09-07..09-13; by campaign; show spend, roi; not campaign Lookalike 3
- top 10 kws by spend MTD: in 09-01..09-17; by keyword; top 10 spend
  cvr on those?: in 09-01..09-17; by keyword; only those; show cvr
- pull daily cpc for generic hiking, last 14d: in 14d; by date; only campaign Generic Hiking Search; show cpc
- kws w/ 100+ clicks and acos over 40% last 30 days: in 30d; by keyword; if clicks >= 100; if acos > 0.4
- last week rev WoW: in 09-07..09-13; vs 08-31..09-06; show revenue
  break out by scene: in 09-07..09-13; vs 08-31..09-06; by scene; show revenue
- whats the cpa on Low CPC Autopilot for aug: in 2026-08; only campaign Low CPC Autopilot; show cpa
  july?: in 2026-07; only campaign Low CPC Autopilot; show cpa
- impression share lost to budget last week: decline
- 3 worst campaigns on roas past 7 days: in 7d; by campaign; bottom 3 roi
  how much did the 2nd one spend: in 7d; only row 2; show spend
- imps and clicks on hiking boots 9/1-9/15: in 09-01..09-15; only keyword hiking boots; show impressions, clicks
  now trail runners: in 09-01..09-15; only keyword trail runners; show impressions, clicks
- top 5 gainers in revenue by product, aug vs jul: in 2026-08; vs 2026-07; by product; top 5 revenue_change
- spend mix by campaign last month, in %: in 2026-08; by campaign; share spend
- ridge roas yesterday: decline
- how much did we burn on summer clearance in june: in 2026-06; only campaign Summer Clearance; show spend
  weekly pls: in 2026-06; by week; only campaign Summer Clearance; show spend
- add to carts for storm shell last 7 days: in 7d; only product Storm Shell Jacket; show carts
- daily spend last 7 days for my top campaign by revenue over the same 7 days: in 7d; by campaign; top 1 revenue >> in 7d; only those; by date; show spend
- blended cpm last week, and top 3 products by conversions yesterday: in 09-07..09-13; show cpm && in 09-16; by product; top 3 orders
- 全站推广昨天的消耗和成交额报一下: in 09-16; only scene 货品全站推广; show spend, revenue
- 近7天单量前五的词 带上cpa: in 7d; by keyword; top 5 orders; show cpa
  除了这几个 剩下的词一共花了多少: in 7d; not those; show spend
- 8月中旬炉具top10冲量的千展成本: in 08-11..08-20; only campaign 炉具Top10冲量; show cpm
  下旬呢: in 08-21..08-31; only campaign 炉具Top10冲量; show cpm
- 上周cpa压在30以内的品有哪些: in 09-07..09-13; by product; if cpa <= 30
- 老板在催 本周一到昨天每天的roi: in 09-14..09-16; by date; show roi
  消耗也加上: in 09-14..09-16; by date; show roi, spend
- 气炉上周gmv占比多少: in 09-07..09-13; by product; only product 分体式气炉; share revenue
- 头灯、氛围灯、串灯这三个词近30天ctr各是多少: in 30d; by keyword; only keyword 头灯, 氛围灯, 串灯; show ctr
  按点击量排个序: in 30d; by keyword; only keyword 头灯, 氛围灯, 串灯; top clicks
- 上周展现环比跌幅最大的5个词: in 09-07..09-13; vs 08-31..09-06; by keyword; bottom 5 impressions_change_rate
- 人群推广下面几条计划昨天各烧了多少: in 09-16; by campaign; only scene 人群推广; show spend
- campaigns w/ cpc under 1.5 L7D: in 7d; by campaign; if cpc < 1.5
  ctr for those: in 7d; by campaign; only those; show ctr
