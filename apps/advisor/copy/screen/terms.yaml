# The restricted words that every organisation starts with, by category. Without `safer`, the advice is to leave them out.
# A `pattern` is matched in place of its group's one name, on text as `spelt` gives it: simplified, in lower case, and
# with spaces only between Latin words. Words inside one of the `exceptions` are let through.
superlative:
  - words: [最…]
    pattern: >-
      (?:全网|全国|全球|全场|全年|全城|史上|世界上?)?最(?![大小高低长短快慢轻重薄远早](?:可|能|达|至|约|仅|只|不超|支持|为|[\d¥]|[一二两三四五六七八九十半当次隔]|[承载负]重|[功速]率|[容排流风音]量|温|水温|转速|时速|速度|续航|待机|尺[寸码]|直径|[高宽长厚深亮]度|电[压流]|扭矩|档|起[订购送]|消费|立?[减省返抵]|优惠\d|折扣|年龄|限度|处))(?:受欢迎|高级|低价|便宜|先进|流行|时尚|安全|专业|舒适|舒服|划算|实惠|畅销|值得|适合|健康|耐用|[一-鿿])
    safer: 很… / 十分…
    exceptions: [最近, 最后, 最终, 最初, 最多, 最少, 最迟, 最晚, 最末, 最亲爱, 最大化, 最小化, 最外层, 最里层, 最内层, 最上层, 最下层, 最底层, 最上面, 最下面, 最起码, 最好不要, 最好别, 最好先, 最好提前, 最好用温水, 最好用清水, 最好冷藏, 最好手洗, 最佳食用, 最佳赏味, 最佳饮用, 最佳使用, 最佳观赏, 最新消息, 最新动态, 最新资讯, 最新版本]
  - words: [最佳]
    safer: 出色
    exceptions: [最佳食用, 最佳赏味, 最佳饮用, 最佳使用, 最佳观赏]
  - {words: [最高级, 顶级, 顶尖, 极品, 至尊, 极致, 终极, 登峰造极, 天花板级, 殿堂级, 宇宙级], safer: 高品质, exceptions: [顶级域名]}
  - {words: [最低价, 全网最低价, 史上最低价, 全网最低, 史上最低, 史低, 全网底价], safer: 优惠价}
  - {words: [国家级, 世界级, 全球级, 国际级, 国宝级, 之最]}
  - words: [第一]
    pattern: '第[一1](?![\d十百千])'
    safer: 广受欢迎
    exceptions: [第一次, 第一天, 第一步, 第一时间, 第一眼, 第一口, 第一层, 第一件, 第一单, 第一杯, 第一双, 第一套, 第一台, 第一辆, 第一本, 第一份, 第一支, 第一只, 第一张, 第一个月, 第一周, 第一年, 第一月, 第一季, 第一期, 第一批, 第一课, 第一节, 第一堂, 第一章, 第一册, 第一集, 第一页, 第一排, 第一代, 第一版, 第一站, 第一晚, 第一夜, 第一餐, 第一缕, 第一场, 第一波, 第一轮, 第一回, 第一阶段, 第一印象, 第一人称, 第一视角, 第一反应, 第一现场, 安全第一, 第1次, 第1天, 第1步, 第1件, 第1周, 第1期, 第1年, 第1代, 第1课]
  - words: [销量第一…]
    pattern: '(?:销量|全网|全国|全球|世界|中国|行业|排名|口碑|品质|人气|类目|同类)(?:第[一1](?![次天批届])|冠军|之冠|榜首|之王)|销冠|第一品牌'
    safer: 广受欢迎
  - words: [全网唯一…]
    pattern: '唯一(?!的?(?:你|爱|编[号码]|识别|序列|防伪|标识))|独一无二|绝无仅有|仅此一家|只此一家'
    safer: 别具特色
  - {words: [首选, 不二之选, 不二选择], safer: 值得一选, exceptions: [首选项]}
  - {words: [全球首创, 全国首创, 世界首创, 国内首创, 行业首创, 全球首款, 全国首家, 全球首个, 全国首个, 国内首家, 国内首款, 全网独家], safer: 全新推出}
  - {words: [遥遥领先, 世界领先, 全球领先, 全国领先, 国际领先, 行业领先, 领导品牌, 领袖品牌, 行业领导者, 王牌, 王者之选, 巅峰之作], safer: 专注于此}
  - {words: [首屈一指, 冠绝, 独步天下, 性价比之王, 王者品质, 空前, 史无前例, 前无古人, 空前绝后, 无与伦比, 无可匹敌, 无人能及, 无可比拟, 天下无双, 举世无双, 无敌, 没有之一], safer: 表现出众, exceptions: [航空前, 太空前, 清空前]}
  - {words: [No.1, Top 1, "#1", number one, number 1], exceptions: [step number one, step number 1]}
  - words: [best]
    safer: great
    exceptions: [best before, best by, best friend, best friends, best wishes, best regards, best man, our best to, do our best, your best, best served, best used, best enjoyed, for best results, works best]
  - {words: [bestselling, bestseller, top rated, top selling, highest rated], safer: popular}
  - {words: [cheapest, lowest price, lowest prices, unbeatable], safer: good value}
  - {words: [finest, greatest, ultimate, world class, top of the line, top quality, highest quality, unrivalled, unrivaled, unmatched, unparalleled, second to none], safer: well made, exceptions: [ultimate frisbee]}
  - words: [the …est]
    pattern: '(?:fast|strong|saf|soft|light|quiet|smart|big|larg|thin|tough|warm|fresh|pur|tast|healthi|comfi|easi|bright|sharp|clean|smooth|cool)(?:i|g|n)?est|most (?:advanced|popular|powerful|trusted|effective|reliable|durable|affordable|comfortable|beautiful|luxurious|efficient)'
    safer: very …
  - words: [world's leading…]
    pattern: '(?:world|nation|china|industry|market)(?: s)? (?:leading|leader|first|only)|leading brand|one and only|national level|state level'
    safer: established
state:
  - words: [国家机关推荐…]
    pattern: '(?:国家|政府|国务院|中央|部委|卫健委|卫生部|教育部|公安部|药监局|质检总局|市场监管总局|领导人|军队|部队|人民大会堂|中南海|国宴)(?:机关|部门|领导人?)?(?:唯一|重点)?(?:推荐|指定|专供|专用|御用|同款|用酒|监制)'
  - {words: [特供, 国家免检, 免检产品, 质量免检, 军供, government recommended, government endorsed, recommended by the government]}
absolute:
  - words: [100%…]
    pattern: '(?:100%|百分之?百)(?:有效|见效|安全|满意|成功|通过|治愈|无害|去除|清除|杀菌|除菌|放心|好评|不[一-鿿]|effective|safe|guaranteed|success|satisfaction|results)'
  - {words: [绝对], safer: 力求, exceptions: [绝对值, 绝对湿度, 拒绝对, 杜绝对, 谢绝对]}
  - words: [永不…]
    pattern: '永久(?!牌|自行车)|永(?:远不会?|不)(?!放弃|言|止步)[一-鿿]{1,2}|终身不[一-鿿]{1,2}'
    safer: 持久 / 不易…
  - {words: [万能], safer: 多用途, exceptions: [万能表, 万能胶, 万能角度尺]}
  - {words: [零风险, 零差评, 零缺陷, 零故障, 万无一失, 立竿见影, 一劳永逸, 彻底消除, 彻底解决, 彻底根除, 无效退款, 保证有效, 保证见效]}
  - words: [几天见效…]
    pattern: '(?:[\d一二两三五七十]+(?:天|日|周|次|秒|分钟|盒|瓶|贴|个?疗程)|立即|立刻|马上|当天|即刻|一[用抹喷贴擦])就?(?:见效|美白|变白|祛斑|祛痘|去皱|瘦|长高|增高)|[月周天](?:狂|暴)?[瘦减][\d一二两三五八十]+(?:斤|公斤|kg)'
  - {words: [guaranteed results, results guaranteed, guaranteed to work, instant results, never fails, never breaks, lasts forever, miracle, permanently removes, completely safe, totally safe]}
medical:
  - {words: [治疗, 治愈, 根治, 医治, 主治, 专治, 包治, 治好, 疗效, 药效, 特效药, 药到病除, 痊愈, 治百病, 断根, 不复发, 有效率, 祖传秘方], safer: 日常护理, exceptions: [治愈系, 治愈心情, 治愈你的, 很治愈, 超治愈, 更有效率, 很有效率]}
  - {words: [抗癌, 防癌, 抗肿瘤, 消炎, 抗炎, 止痛, 止咳, 退烧, 排毒, 壮阳, 补肾, 活血化瘀, 清热解毒, 无副作用, 无毒副作用, 零副作用, 没有副作用, 无任何副作用, 代替药物, 替代药物, 延年益寿, 恢复视力]}
  - words: [预防疾病…]
    pattern: '降低?(?:血[压糖脂]|三高|尿酸|胆固醇)|(?:预防|防治|治|改善|缓解|告别|消除|远离|逆转)(?:癌症?|糖尿病|高血压|心脏病|心脑血管|感冒|新冠|流感|近视|失眠|便秘|鼻炎|关节炎|颈椎病|湿疹|痛风|脚气|抑郁|疾病|风湿|痔疮)'
  - {words: [cure, cures, heals, no side effects, anti cancer, anti inflammatory, lowers blood pressure, lowers blood sugar, lowers cholesterol], safer: everyday care, exceptions: [cure time]}
  - words: [treats illness…]
    pattern: '(?:treats?|prevents?|reverses?|fights?|eliminates?) (?:cancer|diabetes|acne|eczema|arthritis|insomnia|depression|anxiety|covid|flu|diseases?|infections?)'
education:
  - {words: [包过, 保过, 必过, 包录取, 保录取, 保证录取, 保证通过, 包拿证, 包就业, 包分配, 保证提分, 保上名校, 包上岸, 不过退款, 命题人, 命题组, 命题专家, 出题老师, 出题人, 阅卷老师], safer: 系统备考, exceptions: [包过户, 包过年, 不必过, 面包过, 背包过, 质保过, 环保过, 确保过, 包过滤]}
  - words: [保证考上…]
    pattern: '(?:保证|确保|承诺|包你)(?:孩子)?(?:考上|考过|上岸|升学|一次通?过|提[高升]?\d+分)|guaranteed (?:to )?(?:pass|admission|job)|(?:pass|admission) guaranteed'
investment:
  - {words: [保本, 保收益, 稳赚, 包赚, 躺赚, 只赚不赔, 无风险, 保证收益, 收益保证, 保证回本, 包回本, 加盟即赚, 一夜暴富, 只涨不跌, 保值增值, 升值潜力, 升值空间, 坐等升值, 必升值, 保证升值], safer: 投资有风险，请谨慎决定, exceptions: [确保本, 环保本, 质保本]}
  - {words: [guaranteed return, guaranteed returns, guaranteed profit, guaranteed profits, guaranteed income, risk free, zero risk, no risk, double your money, get rich], safer: returns can vary, exceptions: [risk free trial]}
disparaging:
  - words: [碾压同行…]
    pattern: '(?:碾压|吊打|秒杀|完爆|完胜|甩开?)(?:所有|一切|全部|市面上?)?(?:同行|同类|竞品|大牌|对手|其[他它]品牌|别家)|(?:别家|其[他它]品牌|同行|别的牌子)的?[一-鿿]{0,3}(?:垃圾|假货|劣质|骗人|智商税)|(?:other brands|competitors) (?:are|sell) (?:junk|trash|garbage|fake|scams?)|better than (?:all|any|every) other'
superstition:
  - {words: [招财进宝, 旺财, 旺夫, 辟邪, 驱邪, 转运珠, 改运, 开光, 消灾, 化解太岁, 逢凶化吉, 镇宅, 招桃花, 算命, 增强运势, wards off evil], safer: 寓意美好, exceptions: [打开光, 开光灯, 避开光, 展开光]}
breast_milk:
  - words: [替代母乳…]
    pattern: '(?:替代|代替|取代|媲美|胜过|等同于?)母乳|比母乳更?[一-鿿]|(?:replaces?|better than|substitute for) breast ?milk'
alcohol:
  - {words: [不醉不归, 千杯不醉, 一醉方休, 借酒消愁, 一醉解千愁, 喝酒解压, 喝一杯解压, 多喝不醉]}
