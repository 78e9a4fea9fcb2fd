# The names that exports give their columns; docs/recipes.md explains the entries.
# Each list is in order of preference. A platform's own names come before the common ones.

common:
  date: [Date, Day, 日期, 统计日期, 数据日期, 报表日期, 投放日期, Report date, Stat date, Event date, 时间, 天, 日, dt, ds,
         stat_time_day]
  week: [Week, Week start, Week starting, Week of, 周, 自然周]
  month: [Month, 月, 月份, 自然月]
  start: [Date start, Period start, Start date, 开始日期]
  end: [Date stop, Date end, Period end, End date, 结束日期]
  scene: [Scene, Scene name, 场景名字, 场景名称, 营销场景, 营销场景名称, 场景]
  campaign: [Campaign name, Campaign, Campaigns, Plan name, 计划名字, 计划名称, 推广计划名称, 推广计划, 广告计划名称, 广告计划,
             计划, 广告系列名称, 广告系列, 广告活动名称, 广告活动]
  campaign_id: [Campaign ID, Plan ID, 计划ID, 推广计划ID, 广告计划ID, 广告系列ID, 广告系列编号, 广告活动ID, 广告活动编号]
  ad_group: [Ad group name, Ad group, Ad set name, Ad set, 单元名字, 单元名称, 推广单元名称, 推广单元, 单元, 广告组名称, 广告组]
  ad_group_id: [Ad group ID, Ad set ID, 单元ID, 推广单元ID, 广告组ID, 广告组编号]
  product: [Product name, Product title, Product, Item name, 宝贝名称, 商品名称, 商品标题, 商品, 宝贝]
  product_id: [Product ID, Item ID, 宝贝ID, 商品ID]
  keyword: [Keyword, Search keyword, Keyword text, 关键词, 关键词名称, 关键字]
  search_term: [Search term, Search query, Customer search term, 搜索词, 搜索字词]
  audience: [Audience name, Audience, 人群名字, 人群名称, 人群包名称, 人群]
  audience_id: [Audience ID, 人群ID]
  creative: [Ad name, Creative name, Creative, 创意名字, 创意名称, 创意标题, 创意, 广告名称]
  creative_id: [Ad ID, Creative ID, 创意ID, 广告ID, 广告编号]
  region: [Region, Province, 省, 省份, 地域, 地区, City, 城市, 市, Country, 国家/地区]
  device: [Device, Device type, 设备, 设备类型]
  spend: [Spend, Cost, Amount spent, Ad spend, Total spend, Total cost, Spent, Total spent, Ad cost, Media cost,
          花费, 总花费, 消耗, 总消耗, 消费, 总消费, 费用, 总费用, 广告花费, 推广花费, 广告费, 推广费, 花费金额, 消耗金额]
  impressions: [Impressions, Impr., Impression, Imps, 展现量, 展现数, 展现, 展现次数, 展示次数, 展示量, 展示数, 曝光量, 曝光数,
                曝光次数, 曝光]
  clicks: [Clicks, Link clicks, Website clicks, Click, 点击量, 点击数, 点击次数, 点击]
  orders: [Orders, Purchases, Purchase, Conversions, Total orders, Total conversions, Transactions, Conversion,
           总成交笔数, 成交笔数, 成交订单数, 订单数, 订单量, 订单, 转化数, 转化次数, 转化量]
  revenue: [Revenue, Sales, Conversion value, Conversions value, Conv. value, Purchase value, Total revenue, Total sales,
            GMV, 总成交金额, 成交金额, 成交额, 销售额, 转化价值, 转化金额, 订单金额]
  carts: [Carts, Add to cart, Adds to cart, Add to carts, 总购物车数, 总加购数, 加购数, 加购量, 加购]
  favorites: [Favorites, Favourites, 总收藏数, 收藏数, 收藏量, 收藏]
  currency: [Currency, Currency code, Account currency, 货币, 币种, 货币代码]

# Beside one of these, Start Date and End Date say when a campaign runs, not what the row covers.
campaign_settings: [Budget, Budget amount, Daily budget, Bidding strategy, 预算, 竞价策略]

# A sheet for editing campaigns in bulk repeats the same money for the campaign, its ad groups and their keywords.
bulk_sheets: [[Entity, Operation], [实体层级, 操作], [Record Type, Record ID], [Type, Parent Id, Sync Time]]

# The first platform with a matching mark is taken.
platforms:
  zhitongche:
    label: 直通车
    currency: CNY
    marks: [[花费(分)], [推广计划名称, 展现量]]

  wanxiangtai:
    label: 万相台无界
    currency: CNY
    marks: [[计划名字], [场景名字], [单元名字], [人群名字], [创意名字], [词名字/词包名字], [主体名称, 展现量]]
    columns:
      product: [主体名称]
      product_id: [主体ID]
      keyword: [词名字/词包名字]

  qianchuan:
    label: 巨量千川
    currency: CNY
    marks: [[整体消耗], [整体展示次数], [整体成交金额]]
    columns:
      creative: [素材名称, 素材视频名称]
      creative_id: [素材ID]
      spend: [整体消耗]
      impressions: [整体展示次数, 整体展现次数]
      clicks: [整体点击次数]
      orders: [整体成交订单数]
      revenue: [整体成交金额]

  jingzhuntong:
    label: 京准通
    currency: CNY
    marks: [[总订单行], [总订单金额, 展现数], [点击时间, 展现数], [下单时间, 展现数], [推广计划, 展现数]]
    columns:
      date: [日期, 点击时间, 下单时间]
      product: [商品名称, SKU名称]
      product_id: [SKU ID, 商品SKU, 商品ID]
      orders: [总订单行]
      revenue: [总订单金额]

  baidu:
    label: 百度推广
    currency: CNY
    marks: [[推广计划, 消费], [账户, 展现, 消费]]
    columns:
      keyword: [关键词, 关键词/URL]
      region: [省级地域, 地域]
      device: [推广设备, 投放设备]
      orders: [总转化量]

  microsoft:
    label: Microsoft Advertising
    campaign_dates: true
    marks: [[TimePeriod], [GregorianDate], [CampaignName, Spend], [AdGroupName, Spend], [Impr., Spend]]
    columns:
      date: [TimePeriod, GregorianDate]
      product: [Title]
      product_id: [MerchantProductId]
      creative: [AdTitle, TitlePart1]
      region: [State]
      orders: [Conversions, ConversionsQualified, Conv.]

  google:
    label: Google Ads
    campaign_dates: true
    marks: [[Impr.], [Conv. value], [Cost / conv.], [Avg. CPC, Cost], [Currency code, Cost], [广告系列, 费用],
            [货币代码, 费用], [展示次数, 费用, 转化次数]]
    ignored: [Country]  # of a call ad's phone number
    columns:
      product: [Product title, Title]
      keyword: [搜索关键字, 搜索广告关键字]
      audience: [Audience segment, 细分受众群, 受众群体]
      creative: [Ad, Headline 1, Ad name, Headline, 标题 1, 广告名称]  # search ads have no name
      region: [Region (User location), Region (Matched), Matched location, Location, Targeted location,
               Country/Territory (User location), Country/Territory (Matched), Country/Territory, 地理位置]
      impressions: [展示次数]
      orders: [Conversions, 转化次数]
      revenue: [Conv. value, Total conv. value, 转化价值]

  meta:
    label: Meta Ads
    marks: [[Reporting starts], [Amount spent, Campaign name], [Amount spent, Ad set name], [Amount spent, Ad name],
            [报告开始日期], [已花费金额]]
    subtotal: All
    breakdowns: [Age, Gender, Platform, Placement, Device platform, Impression device, Country, Region, DMA region,
                 Objective, Time of day (ad account time zone), Time of day (viewer's time zone)]
    columns:
      date: [Day, 单日]
      start: [Reporting starts, 报告开始日期]
      end: [Reporting ends, 报告结束日期]
      device: [Impression device, Device platform, 展示设备]
      spend: [Amount spent, 已花费金额, 花费金额]
      clicks: [Link clicks, 链接点击量, Clicks (all), 点击量(全部)]
      orders: [Purchases, Website purchases, 购物次数, 网站购物]
      revenue: [Purchases conversion value, Website purchases conversion value, Purchase conversion value, 购物转化价值,
                网站购物转化价值]
      carts: [Adds to cart, Website adds to cart, 加入购物车次数]
      favorites: [Adds to wishlist]

  amazon:
    label: Amazon Ads
    marks: [[Portfolio name], [Advertised ASIN], [Customer Search Term], [7 Day Total Sales], [14 Day Total Sales],
            [7 Day Total Orders], [14 Day Total Orders], [Click-Thru Rate (CTR)], [广告组合名称], [7天总销售额],
            [14天总销售额], [7天总订单数], [客户搜索词]]
    ignored: [Country, 国家/地区]  # the marketplace, which only newer exports name
    columns:
      product: [Advertised ASIN, 广告ASIN, Advertised SKU, 广告SKU]
      keyword: [Targeting, 投放]
      search_term: [Customer Search Term, 客户搜索词]
      orders: [7 Day Total Orders, 14 Day Total Orders, 7天总订单数, 14天总订单数]
      revenue: [7 Day Total Sales, 14 Day Total Sales, 7天总销售额, 14天总销售额]

  tiktok:
    label: TikTok Ads
    campaign_dates: true
    marks: [[Clicks (destination)], [By Day], [CPC (destination)], [Primary status], [点击量(目标页面)], [推广系列名称]]
    columns:
      date: [By Day, 按天]
      campaign: [Campaign name, 推广系列名称]
      campaign_id: [Campaign ID, 推广系列ID]
      region: [Country/Region]
      spend: [Cost, Spend]
      clicks: [Clicks (destination), 点击量(目标页面), Clicks, Clicks (all)]
      orders: [Conversions, Purchases (Shop), Purchases (website), Complete payment, Orders (SKU), SKU orders]
      revenue: [Purchase value (website), Total purchase value, Total complete payment value, Gross revenue,
                Gross revenue (Shop)]
      carts: [Adds to cart (website)]
