# `width` counts a Chinese or full-width character as two. A limit is `confirmed` if docs/ad-copy.md names a source for it.
# The key of a platform whose reports can be imported is the same here, so an account's own platform is the default.
- key: wanxiangtai
  name: 万相台 / Wanxiangtai
  said: 万相台(?:无界版?)?|wanxiangtai|淘宝|天猫|taobao|tmall
  title: {most: 60, unit: width}
  point: {most: 60, unit: width}
- key: zhitongche
  name: 直通车 / Zhitongche
  said: (?:淘宝)?直通车|zhitongche
  title: {most: 40, unit: width, confirmed: true}
  point: {most: 60, unit: width}
- key: qianchuan
  name: 千川 / Qianchuan
  said: (?:巨量|抖音)?千川|抖音|qianchuan|douyin
  title: {least: 10, most: 110, unit: width}
  point: {least: 12, most: 18, unit: width}
- key: baidu
  name: 百度 / Baidu
  said: 百度|baidu
  title: {least: 8, most: 50, unit: width, confirmed: true}
  point: {least: 8, most: 80, unit: width, confirmed: true}
- key: google
  name: Google
  said: 谷歌|google|adwords
  title: {most: 30, unit: width, confirmed: true}
  point: {most: 90, unit: width, confirmed: true}
- key: meta
  name: Meta
  said: 脸书|meta|facebook|instagram|fb
  title: {most: 40, unit: characters, confirmed: true}
  point: {most: 125, unit: characters, confirmed: true}
- key: amazon
  name: Amazon
  said: 亚马逊|amazon
  title: {most: 50, unit: characters, confirmed: true}
  point: {most: 255, unit: characters}
