import pytest

from apps.advisor.keywords.titles import read_title

# A title, phrases that it must give, and text that none of its phrases may hold.
TITLES = [
    ("2025新款法式碎花连衣裙女夏季收腰包邮", "碎花连衣裙,连衣裙女,法式连衣裙", "2025,新款,包邮"),
    ("304不锈钢保温杯男士大容量500ml送杯刷", "不锈钢保温杯,大容量保温杯", "304,ml,刷"),
    ("三只松鼠每日坚果750g孕妇零食大礼包", "三只松鼠坚果,每日坚果", "礼包,750"),
    ("玻尿酸补水面膜敏感肌官方旗舰店正品", "玻尿酸面膜,敏感肌面膜", "旗舰,正品"),
    ("全价猫粮幼猫无谷增肥发腮10斤装", "无谷猫粮,幼猫猫粮", "斤,腮,肥"),
    ("我想推广一款适合油皮的控油洗面奶", "控油洗面奶,油皮洗面奶", "推广,一款,的"),
    ("德国手摇咖啡磨豆机家用", "磨豆机,家用磨豆机", "咖啡豆"),
    ("汽车手机支架车载出风口", "车载手机支架", "出风口"),
    ("純棉圓領T恤", "纯棉T恤,圆领T恤", "圓"),
    ("Stainless Steel Water Bottle 32 oz with Wireless Lid - Black", "stainless steel water bottle", "oz,wireless"),
    ("Men's Waterproof Trail Running Shoes Size 10", "trail running shoes,running shoes for men", "size,10"),
    ("Sony WH-1000XM5 Noise Cancelling Headphones", "sony headphones,noise cancelling headphones", "wh"),
    ("I sell handmade leather wallets for men and women", "leather wallets,wallets for women", "sell, and"),
    ("NEW Best Seller Non-Slip Yoga Mat 6mm Free Shipping", "non slip yoga mat", "new,best,free,mm"),
    ("Set of 3 Bamboo Cutting Boards", "bamboo cutting boards", "set"),
    ("Salt and Pepper Grinder, Stainless Steel", "salt and pepper grinder", ","),
    ("Anker USB C Charger 65W Fast Charging Block", "usb c charger", "block"),
]


@pytest.mark.parametrize(("title", "wanted", "unwanted"), TITLES)
def test_a_title_gives_what_a_shopper_would_type(title, wanted, unwanted):
    phrases = read_title(title).phrases
    assert set(wanted.split(",")) <= set(phrases)
    assert [phrase for phrase in phrases for part in unwanted.split(",") if part and part in phrase] == []


@pytest.mark.parametrize("title", ["", "包邮 特价", "B07XJ8C8F5", "!!!", "500ml", "and for with", "for men"])
def test_a_title_that_names_nothing_gives_nothing(title):
    assert read_title(title).phrases == ()
