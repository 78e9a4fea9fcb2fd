# Claims of fact, by kind, on text as `spelt` gives it.
# Each of `same` is one claim in several wordings: any of them among the facts backs the others.
# What one of `exact` matches must itself be among the facts.
shipping:
  same:
    - 包邮|免邮费?|免运费|free (?:shipping|delivery)|ships? free
    - 次日达|隔日达|next day (?:delivery|shipping)
    - 当[天日]发货?|same day (?:dispatch|shipping|delivery)
    - (?:极速|闪电|快速)发货|fast (?:shipping|delivery)|ships fast
    - 现货|in stock
  exact: [顺丰, 货到付款, 送货上门, 上门安装]
offer:
  same:
    - 打折|折扣|优惠(?!券)|特价|特惠|促销|大促|降价|直降|立减|[\d一二三四五六七八九]折(?![叠伞])|满\d+元?减|on sale|sale|discount(?:s|ed)?|(?<=%)off|(?<=\d)off|deals?(?! with)
    - 半价|half price
    - 优惠券|领券|券后|coupons?|promo code
    - 限时|limited time|today only|最后[一\d]天|ends (?:soon|today|tonight)
    - 限量|库存有限|售完即止|limited (?:edition|stock)|while stocks last
    - 清仓|clearance
    - 买[一1]送[一1]|buy one get one|bogo
    - 赠品|赠送|附赠|加赠|下单[即就]?送|买[就即]送|free gifts?
    - 免费|free (?:trial|quote|sample|consultation)s?|for free
  exact: [秒杀, 免息, "买[二两三四五]送."]
service:
  same:
    - 质保|保修|联保|warranty
    - 无理由|包退|包换|退换|退款|money back|free returns|refunds?
    - 正品|authentic|genuine(?! leather)
    - 官方|旗舰店|official
  exact: [运费险, "假一[赔罚].", 终身|lifetime, "工?厂家?直[销供发]|源头工厂"]
material:
  same:
    - 纯棉|全棉|100%(?:棉|cotton)|pure cotton
    - 棉(?!花糖)|cotton
    - 真皮|牛皮(?![纸筋])|leather
    - 真丝|蚕丝|silk
    - 羊毛|wool
    - 羊绒|cashmere
    - 亚麻|linen
    - '不锈钢|stainless(?: steel)?'
    - 钛|titanium
    - 铝合金|alumini?um
    - 实木|solid wood
    - 陶瓷|ceramic
    - 玻璃|glass
    - 硅胶|silicone
    - 乳胶|latex
    - 竹纤维|竹制|bamboo
    - 碳纤维|carbon fib(?:er|re)
    - 纯银|sterling silver
    - 玻尿酸|透明质酸|hyaluronic
    - 天然|natural
    - 手工|handmade|hand made|handcrafted
    - "[无零0]添加|不添加|no additives|additive free"
    - "[无零0]糖|sugar free|no sugar"
    - 不含(?:bpa|双酚a)|bpa free
  exact: ["红木|橡木|胡桃木|oak|walnut|[鹅鸭]绒|冰丝|莫代尔|足金|烟酰胺|胶原蛋白|头层|[无零0](?:甲醛|酒精|香精|防腐剂|荧光剂|脂肪?)|vegan|gluten free|merino|recycled"]
certificate:
  same:
    - 认证|certified|certification
    - 专利|patent(?:s|ed)?
    - 有机(?!会)|organic
    - 食品级|food grade
    - 医用级?|medical grade
    - 获奖|金奖|大奖|award winning|awards?
    - 临床|clinically
    - (?:专家|医生|医师)推荐|(?:doctor|dermatologist|dentist|expert) (?:recommended|tested|approved)
  exact: ['fda|sgs|rohs|ce|3c|iso\d*|母婴级|军工级|航空级|老字号|非遗|驰名商标|明星同款|央视']
origin:
  same:
    - 进口|imported
    - 德国|germany?
    - 日本|japan(?:ese)?
    - 法国|france|french(?! press| fries)
    - 意大利|italy|italian
    - 瑞士|swiss|switzerland
    - 美国|usa|american
    - 韩国|korean?
    - 澳洲|澳大利亚|australian?
    - 新西兰|new zealand
    - 英国|british|britain
  exact: ["泰国|荷兰|新疆|云南|西藏|宁夏|内蒙古?|五常|景德镇|阳澄湖|西湖|武夷山|长白山|原产地?|产地直[发供]|made in (?:china|canada|spain|europe|the uk)"]
sales:
  same:
    - 热销|畅销|爆款|热卖|爆卖|已售|月销|销量|人气|网红|popular|hot selling|sold
    - 好评|回购|口碑|reviews|rated|trusted by|loved by
    - 新品|新款|上新|全新|new arrivals?|brand new|all new
feature:
  same:
    - 防水|waterproof
    - 防漏|不漏水?|leak ?proof
    - 抗菌|抑菌|antibacterial
    - 防晒|uv protection
    - 防滑|non slip|anti slip
    - 防摔|抗摔|shockproof
    - 静音|低噪音?|silent|quiet
    - 降噪|noise cancel(?:l?ing|lation)
    - 快充|fast charg(?:e|ing)
    - 无线|wireless|cordless
    - 透气|breathable
    - 速干|quick dry(?:ing)?
    - 可?折叠|foldable|folding
    - 可?机洗|machine washable
    - 洗碗机|dishwasher safe
    - 环保|eco friendly
    - 节能|省电|energy (?:saving|efficient)
    - 美白|whitening
    - 保湿|补水|moisturi[sz]ing|hydrating
    - 轻便|轻量|轻盈|超轻|lightweight
    - 耐用|耐磨|durable
  exact: ["不(?:起球|褪色|掉色|缩水|变形|生锈|粘锅?)|hypoallergenic|护眼|防蓝光|大容量|长续航"]
